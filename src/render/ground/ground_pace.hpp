// How fine the ground can be while it rushes past, and how fast it may be made. No OpenGL.
#pragma once

#include <optional>

#include "render/ground/ground.hpp"
#include "render/scene.hpp"

namespace lander {

class GroundPace {
public:
    /// Call it once a frame. A still picture and a first frame get full detail, except in a browser.
    GroundDetail detail(const Scene& scene, double spread_rad, double elapsed_s);
    /// Call it once a frame too. New ground that is made a little at a time is not shown until it has its shape.
    bool may_show(const GroundInView& in_view);

private:
    int hidden_frames_left_ = 40;
    std::optional<double> last_x_m_;
    double last_step_m_ = 0;
    double pace_m_ = 0;  ///< The distance flown in a frame. It rises at once, and dies away slowly.
};

}  // namespace lander

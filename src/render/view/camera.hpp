// The orbit, overhead, chase and map cameras, which hang from the lander, and the cockpit inside it. No OpenGL.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "render/scene.hpp"
#include "render/view/camera_rig.hpp"

namespace lander {

class Ground;

/// The map is for round worlds. On a flat one it is left out of the cycle, and gives way to the orbit camera.
enum class CameraMode { Orbit, Overhead, Chase, Map, Cockpit };

inline constexpr std::array<std::string_view, 5> kCameraNames{"orbit", "overhead", "chase", "map", "cockpit"};

class Camera {
public:
    explicit Camera(CameraMode mode = CameraMode::Orbit) : mode_(mode) {}

    CameraMode mode() const { return mode_; }
    /// A lander that is in pieces is seen from outside.
    bool is_inside(const Scene& scene) const { return mode_ == CameraMode::Cockpit && !scene.crashed; }
    /// Moves there smoothly.
    void set_mode(CameraMode mode);
    void next_mode();
    /// Swings the camera round the lander: x to the right, y upwards.
    void drag(const glm::dvec2& turn_rad);
    /// Positive steps go closer.
    void zoom(double steps);
    /// The next update jumps to its place, as for a new flight.
    void cut() { rig_.reset(); }

    /// Moves on by `elapsed_s`. The eye is never under the ground, and has no ground between it and the lander.
    Viewpoint update(const Scene& scene, Ground& ground, const glm::dvec2& size_px, double elapsed_s);

    /// Half the height of the picture, at the lander's distance.
    double view_radius_m() const;

private:
    /// Where the present mode wants to be. `follow` is the share of the way that an eased value moves in this frame.
    CameraRig goal(const Scene& scene, double aspect);
    CameraRig map_goal(const Scene& scene, double aspect, double follow);
    CameraRig moved_toward(CameraRig wanted, double elapsed_s, double follow);

    CameraMode mode_;
    bool has_map_ = false;
    std::optional<CameraRig> rig_;  ///< Unset after a cut.
    CameraRig departed_;            ///< Where the last switch of mode began.
    double switch_progress_ = 1;
    glm::dvec2 drag_rad_{0};
    double log_zoom_ = 0;
    double chase_side_ = 1;
    double cockpit_side_ = 1;
    double lift_rad_ = 0;  ///< Added to the elevation, to see over the ground.

    // The map follows its goal with no lag, so these two are eased by themselves.
    double map_log_zoom_ = 0;
    Covered map_covered_;
};

}  // namespace lander

// Drawing with no display, through a surfaceless EGL context.
#pragma once

#include <memory>

#include "app/display.hpp"
#include "app/platform/picture.hpp"

namespace lander {

class Offscreen {
public:
    /// Throws std::runtime_error when there is no OpenGL 3.3.
    explicit Offscreen(const ViewOptions& options);
    Offscreen(const Offscreen&) = delete;
    Offscreen& operator=(const Offscreen&) = delete;
    ~Offscreen();

    /// Waits for the frame to finish. Throws std::runtime_error on an OpenGL error.
    Viewpoint draw(const FlightView& view, double elapsed_s, const std::function<void(const Canvas&)>& overlay = {});
    Picture picture() const;
    Camera& camera();

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace lander

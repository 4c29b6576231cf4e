// Drawing with no display, through a surfaceless EGL context.
#pragma once

#include <memory>

#include "app/display.hpp"
#include "app/platform/picture.hpp"

namespace lander {

/// An OpenGL context, current for as long as this lives, and a framebuffer in it.
class OffscreenTarget {
public:
    /// Throws std::runtime_error when there is no OpenGL 3.3.
    explicit OffscreenTarget(const glm::ivec2& size_px);
    OffscreenTarget(const OffscreenTarget&) = delete;
    OffscreenTarget& operator=(const OffscreenTarget&) = delete;
    ~OffscreenTarget();

    glm::ivec2 size_px() const;
    unsigned framebuffer() const;
    /// Waits for the drawing to finish. Throws std::runtime_error on an OpenGL error.
    static void finish();

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

/// Draws views of a flight, with no game round them.
class Offscreen {
public:
    /// Throws std::runtime_error when there is no OpenGL 3.3.
    explicit Offscreen(const ViewOptions& options)
        : target_(options.size_px), display_(options, nullptr), cameras_(options.camera) {}

    /// Waits for the frame to finish. Throws std::runtime_error on an OpenGL error.
    Viewpoint draw(const FlightView& view, double elapsed_s, const std::function<void(const Canvas&)>& overlay = {});
    Picture picture() const { return read_picture(target_.size_px()); }
    Camera& camera() { return cameras_.each[0]; }

private:
    OffscreenTarget target_;
    Display display_;
    Cameras cameras_;
};

}  // namespace lander

// Draws a scene. It reads the flight's state, and never changes it.
#pragma once

#include <memory>

#include "render/frame.hpp"
#include "render/view/camera.hpp"

namespace lander {

class Renderer {
public:
    /// Needs a current OpenGL 3.3 context for as long as it lives.
    explicit Renderer(Quality quality);
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;
    ~Renderer();

    /// Moves the camera on by `elapsed_s`, draws into the framebuffer, leaves it bound, and returns what was seen.
    Viewpoint draw(const Scene& scene, Camera& camera, double elapsed_s, const Frame& frame);

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace lander

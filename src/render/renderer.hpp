// Draws a scene. It reads the flight's state, and never changes it.
#pragma once

#include <memory>

#include "render/view/camera.hpp"

namespace lander {

/// A plain rectangle in front of everything, such as the back of a panel. The scene behind it costs nothing to shade.
struct Cover {
    glm::vec2 min_px;  ///< From the top left.
    glm::vec2 max_px;
    glm::vec3 color;
};

struct Frame {
    unsigned framebuffer = 0;
    glm::ivec2 size_px{0};
    std::vector<Cover> covers;
    glm::ivec2 origin_px{0};  ///< Of the part of the framebuffer to fill, from the bottom left.
};

class Renderer {
public:
    /// Needs a current OpenGL 3.3 context for as long as it lives. With no quality, low on a software renderer.
    explicit Renderer(std::optional<Quality> quality);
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

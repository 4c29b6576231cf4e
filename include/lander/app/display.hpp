// One whole frame: the scene, the HUD, and whatever goes on top. The window and `lander shot` both draw with this.
#pragma once

#include <functional>

#include "lander/app/flight_view.hpp"
#include "lander/app/ui.hpp"
#include "lander/app/window_options.hpp"
#include "lander/render/renderer.hpp"

namespace lander {

class Display {
public:
    /// Needs a current OpenGL context for as long as it lives. `window` may be null.
    Display(const ViewOptions& options, GLFWwindow* window);

    /// Leaves the framebuffer bound, and returns what was seen.
    Viewpoint draw(const FlightView& view, double elapsed_s, const glm::ivec2& size_px, unsigned framebuffer,
                   const std::function<void(const Canvas&)>& overlay = {});

    Camera& camera() { return camera_; }
    const Camera& camera() const { return camera_; }

private:
    bool hud_;
    Renderer renderer_;
    Camera camera_;
    Ui ui_;
};

}  // namespace lander

#include "lander/app/display.hpp"

#include "lander/app/hud.hpp"

namespace lander {

Display::Display(const ViewOptions& options, GLFWwindow* window)
    : hud_(options.hud), renderer_(options.quality), camera_(options.camera), ui_(window) {}

Viewpoint Display::draw(const FlightView& view, double elapsed_s, const glm::ivec2& size_px, unsigned framebuffer,
                        const std::function<void(const Canvas&)>& overlay) {
    const Viewpoint viewpoint = renderer_.draw(view.scene, camera_, elapsed_s, size_px, framebuffer);
    if (!hud_) return viewpoint;
    const Canvas canvas = ui_.begin_frame(size_px);
    draw_hud(canvas, view, viewpoint);
    if (overlay) overlay(canvas);
    Ui::end_frame();
    return viewpoint;
}

}  // namespace lander

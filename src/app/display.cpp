#include "lander/app/display.hpp"

#include "lander/app/hud.hpp"

namespace lander {

Display::Display(const ViewOptions& options, GLFWwindow* window)
    : hud_(options.hud), renderer_(options.quality), camera_(options.camera), ui_(window) {}

Viewpoint Display::draw(const FlightView& view, double elapsed_s, const glm::ivec2& size_px, unsigned framebuffer,
                        const std::function<void(const Canvas&)>& overlay) {
    Frame frame{framebuffer, size_px, {}};
    if (!hud_) return renderer_.draw(view.scene, camera_, elapsed_s, frame);
    const Canvas canvas = ui_.begin_frame(size_px);
    const ImVec4 color = ImGui::ColorConvertU32ToFloat4(ink::kPanel);
    const float to_px = static_cast<float>(size_px.y) / canvas.size().y;
    for (const Box& panel : hud_panels(canvas)) {
        frame.covers.push_back({panel.min * to_px, panel.max * to_px, {color.x, color.y, color.z}});
    }
    const Viewpoint viewpoint = renderer_.draw(view.scene, camera_, elapsed_s, frame);
    draw_hud(canvas, view, viewpoint);
    if (overlay) overlay(canvas);
    Ui::end_frame();
    return viewpoint;
}

}  // namespace lander

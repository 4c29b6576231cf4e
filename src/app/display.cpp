#include "app/display.hpp"

#include <cmath>

#include "app/hud/cockpit.hpp"
#include "app/hud/hud.hpp"
#include "render/gl.hpp"

namespace lander {
namespace {

void choose_split(const FlightView& view, Cameras& cameras) {
    // Only the orbit camera can frame two landers, but a debrief would hide the upper half of a split.
    const bool split = view.rival && view.scene.covered.top == 0 &&
                       (cameras.each[0].mode() != CameraMode::Orbit || are_far_apart(view.scene, cameras.split));
    if (split && !cameras.split) cameras.each[1].cut();
    cameras.split = split;
}

}  // namespace

Display::Display(const ViewOptions& options, Platform* platform)
    : options_(options),
      governor_(options.first_quality.value_or(gl::is_software_renderer() ? Quality::Low : Quality::High)),
      renderers_{std::make_unique<Renderer>(quality()), nullptr},
      ui_(platform) {}

void Display::set_quality(std::optional<Quality> chosen) {
    const Quality before = quality();
    options_.quality = chosen;
    if (quality() != before) renderers_ = {};
}

bool Display::note_frame(double drawing_s) {
    if (options_.quality || !governor_.note_frame(drawing_s)) return false;
    renderers_ = {};
    return true;
}

Renderer& Display::renderer(std::size_t pane) {
    if (!renderers_[pane]) renderers_[pane] = std::make_unique<Renderer>(quality());
    return *renderers_[pane];
}

Viewpoint Display::draw(const FlightView& view, Cameras& cameras, double elapsed_s, const glm::ivec2& size_px,
                        unsigned framebuffer, const std::function<void(const Canvas&)>& overlay) {
    if (!options_.hud) return renderer(0).draw(view.scene, cameras.each[0], elapsed_s, {framebuffer, size_px, {}});
    const Canvas canvas = ui_.begin_frame(size_px);
    const ImVec4 color = ImGui::ColorConvertU32ToFloat4(ink::kPanel);
    const float to_px = static_cast<float>(size_px.y) / canvas.size().y;
    choose_split(view, cameras);

    // One above the other, which leaves each as wide as the gap between the instruments.
    std::vector<Pane> panes;
    const int count = cameras.split && size_px.y > 1 ? 2 : 1;
    for (int pane = 0; pane < count; ++pane) {
        const auto number = static_cast<std::size_t>(pane);
        const FlightView& shown = pane == 0 ? view : *view.rival;
        const int top_px = size_px.y * pane / count;
        const int bottom_px = size_px.y * (pane + 1) / count;
        const bool has_cockpit = view.shows_hud && !view.rival && cameras.each[0].is_inside(view.scene);
        const int width_px = has_cockpit
                                 ? std::max(static_cast<int>(std::ceil(cockpit_picture_box(canvas).max.x * to_px)), 1)
                                 : size_px.x;
        Frame target{framebuffer, {width_px, bottom_px - top_px}, {}, {0, size_px.y - bottom_px}};
        const Point corner_px(0, top_px);
        for (const Box& panel : has_cockpit ? std::vector<Box>() : hud_panels(canvas, view)) {
            target.covers.push_back(
                {panel.min * to_px - corner_px, panel.max * to_px - corner_px, {color.x, color.y, color.z}});
        }
        Scene scene = shown.scene;
        scene.frames_other = view.rival && !cameras.split;
        scene.has_flying_aids = view.shows_hud;
        // The cameras leave room for one line anyway, so a pause does not move them.
        scene.covered.top += std::max(messages_height(canvas, view) - kMessageLine, 0.0F) / canvas.size().y;
        if (cameras.split) scene.covered = {};
        panes.push_back({&shown,
                         renderer(number).draw(scene, cameras.each[number], elapsed_s, target),
                         {corner_px / to_px, Point(width_px, bottom_px) / to_px}});
    }
    if (view.shows_hud) draw_hud(canvas, view, panes);
    if (overlay) overlay(canvas);
    Ui::end_frame();
    return panes[0].seen;
}

}  // namespace lander

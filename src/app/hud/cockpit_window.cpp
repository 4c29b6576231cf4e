// The window's frame, and the scale that is etched on it.
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

#include "app/hud/cockpit.hpp"
#include "app/hud/hud.hpp"
#include "app/view/callouts.hpp"
#include "lander/sim/target.hpp"
#include "render/view/cockpit_view.hpp"

namespace lander {
namespace {

constexpr float kInstrumentsWidth = 372;
constexpr Color kWall = IM_COL32(58, 62, 66, 255);
constexpr Color kWallShade = IM_COL32(34, 37, 40, 255);
constexpr Color kEtching = IM_COL32(255, 150, 70, 235);

/// Fills all of the box that is outside the convex opening, whose corners go clockwise.
void draw_frame(const Canvas& canvas, const Box& box, const std::vector<Point>& corners) {
    const float far = 4 * (box.size().x + box.size().y);
    canvas.push_clip(box);
    for (const bool is_rim : {false, true}) {
        for (std::size_t i = 0; i < corners.size(); ++i) {
            const Point& from = corners[i];
            const Point& to = corners[(i + 1) % corners.size()];
            const Point along = glm::normalize(to - from);
            const Point out(along.y, -along.x);
            if (!is_rim) {
                canvas.polygon(std::array{from - along * far + out * far, to + along * far + out * far,
                                          to + along * far, from - along * far},
                               kWall);
                continue;
            }
            canvas.line(from + out * 5.0F - along * 4.0F, to + out * 5.0F + along * 4.0F, kWallShade, 12);
            canvas.line(from, to, IM_COL32(120, 126, 130, 255), 1.5F);
            for (int rivet = 1; static_cast<float>(rivet) * 44 < glm::distance(from, to); ++rivet)
                canvas.disc(from + along * (44 * static_cast<float>(rivet)) + out * 20.0F, 2.2F,
                            IM_COL32(92, 97, 102, 255));
        }
    }
    canvas.pop_clip();
}

/// A mark's figure is its angle below the lander's forward axis, so the site lies behind the one that the computer
/// names.
void draw_landing_point_scale(const Canvas& canvas, const Box& box) {
    constexpr int kLowest_deg = 70;
    const auto place = [&](int angle_deg) {
        return box.center() + Point(0, box.size().y / 2 * std::tan(radians(angle_deg) - kCockpitDepression_rad) /
                                           kCockpitTanHalfField);
    };
    for (int angle_deg = 0; angle_deg <= kLowest_deg; angle_deg += 2) {
        const bool is_numbered = angle_deg % 10 == 0;
        const Point at = place(angle_deg);
        for (const float side : {-1.0F, 1.0F})
            canvas.line(at + Point(side * 5, 0), at + Point(side * (is_numbered ? 22.0F : 11.0F), 0), kEtching,
                        is_numbered ? 2 : 1);
        if (is_numbered) canvas.text(at - Point(27, 0), std::to_string(angle_deg), kEtching, Face::Body, Align::Right);
    }
}

/// Its ring is the furthest that the port may be from the hatch's axis.
void draw_docking_sight(const Canvas& canvas, const Pane& pane) {
    const Point middle = pane.box.center();
    const auto radius =
        static_cast<float>(pane.box.size().y / 2 * std::tan(radians(kDockingAngle_deg)) / pane.seen.tan_half_field);
    canvas.ring(middle, radius, kEtching, 1.5F);
    for (const Point way : {Point(1, 0), Point(-1, 0), Point(0, 1), Point(0, -1)})
        canvas.line(middle + way * 12.0F, middle + way * radius, kEtching);
}

}  // namespace

Box cockpit_picture_box(const Canvas& canvas) {
    return {{0, 0}, canvas.size() - Point(kInstrumentsWidth, 0)};
}

void draw_cockpit(const Canvas& canvas, const FlightView& view, const Pane& pane) {
    const Box& box = pane.box;
    const bool is_docking = looks_through_hatch(pane.view->scene);
    const auto at = [&](float across, float down) { return box.min + box.size() * Point(across, down); };
    const Box signs = is_docking ? box.inset(70) : Box{at(0.3F, 0.06F), at(0.7F, 0.95F)};
    canvas.push_clip(box);
    draw_scene_signs(canvas, signs, pane, nullptr);
    canvas.pop_clip();
    if (is_docking) {
        draw_docking_sight(canvas, pane);
        draw_frame(canvas, box, {at(0.08F, 0.06F), at(0.92F, 0.06F), at(0.92F, 0.94F), at(0.08F, 0.94F)});
    } else {
        draw_landing_point_scale(canvas, box);
        draw_frame(canvas, box, {at(-0.08F, 0.03F), at(0.985F, 0.06F), at(0.66F, 0.99F), at(0.4F, 0.99F)});
    }
    const Box panel{{box.max.x, 0}, canvas.size()};
    canvas.fill(panel, kWall);
    canvas.line(panel.min, {panel.min.x, panel.max.y}, kWallShade, 3);
    draw_cockpit_instruments(canvas, panel.inset(10), view, pane);

    Point call = at(0.5F, 0) + Point(0, std::max(messages_height(canvas, view) + 26, 0.11F * box.size().y));
    if (const Callout callout = callout_of(view); callout.number != 0)
        canvas.tag(call, callout.text, ink::kText, Face::Figure);
    call.y += kMessageLine;
    if (!view.cue.text.empty()) canvas.tag(call, view.cue.text, color_of(view.cue.tone), Face::Figure);
    if (view.countdown > 0) canvas.tag(at(0.62F, 0.3F), std::to_string(view.countdown), ink::kText, Face::Banner);
    Point corner = at(0, 1) + Point(110, -64);
    for (const Lamp& lamp : view.lamps) {
        canvas.tag(corner, lamp.text, color_of(lamp.tone), Face::Body);
        corner.y -= 28;
    }
    draw_messages(canvas, box.inset(10), view);
}

}  // namespace lander

// Signs over the scene that belong to one flight: its marks, its cue and its lamps.
#include <glm/geometric.hpp>

#include <algorithm>

#include "app/hud/instruments.hpp"
#include "lander/sim/contact.hpp"
#include "render/stage.hpp"

namespace lander {
namespace {

void draw_mark_shape(const Canvas& canvas, const Point& at, WorldMark::Shape shape, Color color, float width) {
    if (shape == WorldMark::Shape::Ring) return canvas.ring(at, 9, color, width);
    if (shape == WorldMark::Shape::Bar)
        return canvas.path(std::array{at - Point(13, 0), at + Point(13, 0)}, color, width);
    for (const float side : {-7.0F, 7.0F})
        canvas.path(std::array{at + Point(side, -7), at - Point(side, -7)}, color, width);
}

}  // namespace

Color color_of(Tone tone) {
    constexpr std::array kTones{ink::kText, ink::kGood, ink::kCaution, ink::kDanger, ink::kAccent};
    return kTones[static_cast<std::size_t>(tone)];
}

Point Pane::place(const glm::dvec3& point_m) const {
    return box.min + Point(glm::dvec2(seen.project(point_m)) * (box.size().y / seen.size_px.y));
}

float Pane::radius_of(const Scene& scene) const {
    const double radius_m = outline_radius_m(scene.scenario->vehicle) * lander_magnification(scene, seen);
    return glm::distance(place(scene.lander_m()), place(scene.lander_m() + seen.up * radius_m));
}

void draw_flight_marks(const Canvas& canvas, const Box& clear, const Pane& pane, const FlightView& view,
                       const Scene& scene) {
    // A label goes beside its place, on the side away from the other lander if there is room.
    const bool leftwards = !view.player.empty() && scene.livery == Livery::Gold;
    const auto label = [&](const Point& at, float gap, const std::string& text, Color color, Face face) {
        const float half = canvas.text_width(text, face) / 2 + 8;
        const bool goes_left = leftwards ? at.x - gap - 2 * half > clear.min.x : at.x + gap + 2 * half > clear.max.x;
        canvas.tag(at + Point((goes_left ? -1.0F : 1.0F) * (gap + half), 0), text, color, face);
    };
    const Point lander = pane.place(scene.lander_m());
    const float radius = pane.radius_of(scene);
    for (const WorldMark& mark : view.marks) {
        const glm::dvec3 point_m(mark.position_m.x + scene.lap_shift_m, mark.position_m.y, 0);
        Point at = pane.place(point_m);
        if (!pane.seen.sees(point_m) || !clear.holds(at)) continue;
        draw_mark_shape(canvas, at, mark.shape, ink::kPanel, 5);
        draw_mark_shape(canvas, at, mark.shape, color_of(mark.tone), 2.5F);
        const float gap = glm::distance(at, lander) < 1.5F * radius ? 1.1F * radius : 14;
        // Two players' marks are often side by side.
        if (!view.player.empty()) at.y += leftwards ? -12.0F : 12.0F;
        if (!mark.label.empty()) label(at, gap, mark.label, color_of(mark.tone), Face::Body);
    }
    if (!pane.seen.sees(scene.lander_m()) || !clear.holds(lander)) return;
    if (!view.cue.text.empty())
        label(lander - Point(0, 0.5F * radius), radius + 10, view.cue.text, color_of(view.cue.tone), Face::Figure);
    if (view.player.empty()) return;
    const std::size_t player = scene.livery == Livery::Gold ? 0 : 1;
    canvas.tag(lander - Point(0, radius + 14), player == 0 ? "P1" : "P2", ink::kPlayers[player]);
}

void draw_lamp(const Canvas& canvas, const Box& box, const Lamp& lamp) {
    const Color color = color_of(lamp.tone);
    canvas.fill(box, lamp.lit ? color : ink::kPanel, 4);
    canvas.frame(box, ink::kBezel, 4, 2);
    canvas.text(box.center(), lamp.text, lamp.lit ? ink::kSolid : faded(ink::kDim, 0.55F),
                lamp.lit ? Face::Body : Face::Small, Align::Center);
}

}  // namespace lander

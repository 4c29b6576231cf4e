// The gauge round the lander: its tilt, and what the flight director asks for.

#include <algorithm>
#include <array>
#include <cmath>

#include "app/hud/instruments.hpp"
#include "app/hud/scene_signs.hpp"
#include "lander/sim/math.hpp"

namespace lander {
namespace {

constexpr float kLeastGaugeRadius = 30;
constexpr float kReadableRadius = 46;  // a larger lander shows its tilt by itself
constexpr float kNeedleLength = 15;

/// A bar beside the ring: filled to the throttle, with the director's wish as a pointer.
void draw_directed_throttle(const Canvas& canvas, const Box& bar, double throttle, double directed) {
    const auto y_at = [&](double share) { return std::lerp(bar.max.y, bar.min.y, static_cast<float>(share)); };
    canvas.fill(bar.inset(-2), ink::kPanel, 2);
    canvas.fill({{bar.min.x, y_at(throttle)}, bar.max}, ink::kAccent);
    canvas.frame(bar, ink::kDim);
    canvas.line({bar.min.x - 3, y_at(directed)}, {bar.max.x, y_at(directed)}, ink::kDirector, 2);
    canvas.arrowhead({bar.min.x - 1, y_at(directed)}, {1, 0}, 10, ink::kDirector);
}

}  // namespace

std::optional<Box> draw_lander_gauge(const Canvas& canvas, const Box& clear, const Pane& pane, const FlightView& view,
                                     const Scene& scene) {
    const float lander_radius = pane.radius_of(scene);
    const Point middle = pane.place(scene.lander_m());
    if (has_ended(scene.state) || pane.seen.is_inside || !pane.seen.sees(scene.lander_m())) return std::nullopt;
    if (lander_radius > kReadableRadius && !pane.looks_down() && !view.directed) return std::nullopt;

    const float radius = std::max(1.15F * lander_radius, pane.seen.shows_map() ? 14 : kLeastGaugeRadius);
    // Upright is up the screen, except on the map. From behind, left and right change places.
    const double upright_rad = pane.seen.shows_map() ? std::atan2(-pane.seen.right.y, pane.seen.up.y) : 0;
    const double mirror = pane.seen.right.x < 0 && !pane.seen.shows_map() ? -1 : 1;
    const auto way_at = [&](double angle_rad) { return heading(upright_rad + mirror * angle_rad); };
    const auto draw_arc = [&](double half_rad, Color color, float width) {
        std::array<Point, 17> arc{};
        for (std::size_t i = 0; i < arc.size(); ++i)
            arc[i] = middle + way_at(half_rad * (static_cast<double>(i) / 8 - 1)) * radius;
        canvas.path(arc, color, width);
    };
    canvas.ring(middle, radius, faded(ink::kSolid, 0.45F), 5);
    canvas.ring(middle, radius, faded(ink::kText, 0.9F), 2);
    draw_arc(radians(scene.scenario->limits.tilt_deg), ink::kGood, 6);

    const Point nose = way_at(roll_angle_rad(scene.state.attitude));
    canvas.arrowhead(middle + nose * (radius + kNeedleLength + 3), nose, kNeedleLength + 2, ink::kPanel);
    canvas.arrowhead(middle + nose * (radius + kNeedleLength), nose, kNeedleLength - 3, tilt_color(scene));
    canvas.path(std::array{middle - nose * (radius - 4), middle - nose * (radius + 7)}, tilt_color(scene), 2);
    Box taken{middle - radius - kNeedleLength, middle + radius + kNeedleLength};
    if (!view.directed) return taken;

    const Point wanted = way_at(view.directed->desired.angle_rad);
    canvas.arrowhead(middle + wanted * (radius + kNeedleLength + 1), -wanted, 13, ink::kDirector);
    taken = taken.inset(-14);
    // On the left if there is room, except for the second of two players.
    constexpr float kBarRoom = 26;
    const bool is_on_left =
        scene.livery == Livery::Blue ? taken.max.x + kBarRoom > clear.max.x : taken.min.x - kBarRoom > clear.min.x;
    const float right = is_on_left ? taken.min.x - 3 : taken.max.x + kBarRoom - 3;
    draw_directed_throttle(canvas, {{right - 9, middle.y - 40}, {right, middle.y + 40}}, view.command.throttle,
                           view.directed->throttle);
    (is_on_left ? taken.min.x : taken.max.x) += is_on_left ? -kBarRoom : kBarRoom;
    return taken;
}

}  // namespace lander

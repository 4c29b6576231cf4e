// The attitude ball, with the angles and thrusters below it.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "app/hud/instruments.hpp"
#include "lander/sim/faults.hpp"
#include "lander/sim/math.hpp"

namespace lander {
namespace {

constexpr double kPitchAtRim_rad = radians(50);

/// As from outside: the horizon stays level and the lander leans, the same way as in the picture.
void draw_ball(const Canvas& canvas, const Point& center, float radius, const FlightView& view) {
    const AttitudeAngles angles = to_angles(view.scene.state.attitude);
    const Limits& limits = view.scene.scenario->limits;
    canvas.disc(center, radius, IM_COL32(22, 42, 66, 255));
    const auto below = [&](double pitch_rad) {
        return std::clamp((pitch_rad - angles.pitch_rad) / kPitchAtRim_rad, -0.99, 0.99);
    };
    const double half_arc_rad = std::acos(below(0));
    std::array<Point, 25> ground{};
    for (std::size_t i = 0; i < ground.size(); ++i) {
        ground[i] = center - heading(half_arc_rad * (1 - 2.0 * static_cast<double>(i) / (ground.size() - 1))) * radius;
    }
    canvas.polygon(ground, IM_COL32(84, 80, 74, 255));
    canvas.line(ground.front(), ground.back(), ink::kText);
    for (int pitch_deg = -30; pitch_deg <= 30; pitch_deg += 10) {
        const Point rung = center + Point(0, below(radians(pitch_deg)) * radius);
        const Point half(pitch_deg % 20 == 0 ? 14 : 8, 0);
        if (std::abs(rung.y - center.y) < 0.85F * radius) {
            canvas.line(rung - half, rung + half, faded(ink::kText, 0.4F));
        }
    }
    canvas.ring(center, radius, ink::kDim);

    for (int angle_deg = -90; angle_deg <= 90; angle_deg += 15) {
        const Point out = heading(radians(angle_deg));
        canvas.path(std::array{center + out * radius, center + out * (radius + (angle_deg % 45 == 0 ? 8.0F : 4.0F))},
                    ink::kDim);
    }
    std::array<Point, 9> safe{};
    for (std::size_t i = 0; i < safe.size(); ++i) {
        safe[i] = center + heading(radians(limits.tilt_deg) * (static_cast<double>(i) / 4 - 1)) * (radius + 4);
    }
    if (is_landing_near(view.scene)) canvas.path(safe, ink::kGood, 7);
    const Point wanted = heading(view.command.desired.angle_rad);
    canvas.arrowhead(center + wanted * (radius + 6), -wanted, 8, ink::kAccent);
    if (view.directed) {
        const Point directed = heading(view.directed->desired.angle_rad);
        canvas.arrowhead(center + directed * (radius + 2), -directed, 12, ink::kDirector);
    }

    const Color color = tilt_color(view.scene);
    const Point up = heading(angles.angle_rad);
    const auto at = [&](float right, float high) { return center + (Point(-up.y, up.x) * right + up * high) * radius; };
    canvas.arrowhead(center + up * radius, up, 11, color);
    canvas.path(std::array{at(0, 0.3F), at(0, 0.82F)}, color, 1.5F);
    canvas.path(std::array{at(-0.5F, -0.36F), at(-0.36F, -0.36F), at(-0.24F, 0), at(-0.12F, 0.3F), at(0.12F, 0.3F),
                           at(0.24F, 0), at(0.36F, -0.36F), at(0.5F, -0.36F)},
                color, 2.2F);
    canvas.path(std::array{at(-0.28F, -0.12F), at(0.28F, -0.12F)}, color, 2.2F);
}

/// Each is named for the way that it turns the lander. Its level fills its lamp; a faint flicker of a level still
/// lights the frame.
void draw_thruster(const Canvas& canvas, const Box& box, std::string_view name, double level, bool is_faulty) {
    constexpr double kLeastShownLevel = 0.005;  // so that a settled attitude leaves the lamps dark
    const bool firing = level > kLeastShownLevel;
    canvas.fill(box, faded(ink::kSolid, 0.6F), 2);
    if (firing) {
        canvas.fill({box.min, {std::lerp(box.min.x, box.max.x, static_cast<float>(level)), box.max.y}},
                    faded(is_faulty ? ink::kDanger : ink::kAccent, 0.5F), 2);
    }
    canvas.frame(box, is_faulty ? ink::kDanger : (firing ? ink::kAccent : ink::kLine), 2);
    canvas.text(box.center(), name, firing ? ink::kText : ink::kDim, Face::Small, Align::Center);
}

}  // namespace

Point heading(double angle_rad) {
    return {-std::sin(angle_rad), -std::cos(angle_rad)};
}

void draw_attitude(const Canvas& canvas, const Box& box, const FlightView& view) {
    const State& state = view.scene.state;
    const double tilt_deg = degrees(tilt_rad(state.attitude));
    const double limit_deg = view.scene.scenario->limits.tilt_deg;
    canvas.text(box.min + Point(0, 7), "TILT", ink::kDim);
    canvas.text({box.max.x - 16, box.min.y + 7}, fmt::format("{:.1f}°", tilt_deg), tilt_color(view.scene), Face::Figure,
                Align::Right);
    draw_limit_mark(canvas, {box.max.x - 5, box.min.y + 7}, view.scene, tilt_deg, limit_deg);
    constexpr float kRadius = 54;
    draw_ball(canvas, {box.center().x, box.min.y + 30 + kRadius}, kRadius, view);

    struct Axis {
        const char* name;
        double angle_rad;
        std::array<Thruster, 2> pair;
        std::array<const char*, 2> ways;
    };
    const AttitudeAngles angles = to_angles(state.attitude);
    const Faults& faults = view.scene.scenario->faults;
    float y = box.max.y - 50;
    for (const Axis& axis : {Axis{"ROLL", angles.angle_rad, {Thruster::Right, Thruster::Left}, {"left", "right"}},
                             Axis{"PITCH", angles.pitch_rad, {Thruster::Front, Thruster::Back}, {"fwd", "back"}},
                             Axis{"YAW", angles.yaw_rad, {Thruster::YawLeft, Thruster::YawRight}, {"left", "right"}}}) {
        canvas.text({box.min.x, y}, axis.name, ink::kDim);
        canvas.text({box.max.x - 82, y}, signed_text(degrees(axis.angle_rad), 0) + "°", ink::kText, Face::Body,
                    Align::Right);
        for (std::size_t i = 0; i < 2; ++i) {
            const float right = box.max.x - (i == 0 ? 40 : 0);
            draw_thruster(canvas, {{right - 37, y - 8}, {right, y + 9}}, axis.ways[i],
                          level_of(axis.pair[i], state.actuation, faults),
                          axis.pair[i] == faults.stuck_thruster && is_thruster_stuck(faults, state.time_s));
        }
        y += 21;
    }
}

}  // namespace lander

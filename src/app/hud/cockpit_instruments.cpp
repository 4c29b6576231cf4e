#include <fmt/core.h>
#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cmath>

#include "app/hud/cockpit.hpp"
#include "app/hud/instruments.hpp"
#include "app/view/callouts.hpp"
#include "lander/pilots/handling.hpp"
#include "lander/sim/target.hpp"
#include "render/view/cockpit_view.hpp"

namespace lander {
namespace {

constexpr Color kSegments = IM_COL32(130, 255, 150, 255);
constexpr Color kNeedle = IM_COL32(255, 170, 60, 255);

/// What the instruments have in common.
struct Station {
    const FlightView& view;
    const Scenario& scenario;
    const State& state;
    double side;  ///< The way along x that the window faces.
    bool is_docking;
    std::optional<glm::dvec3> site_m;
};

Box plate(const Canvas& canvas, const Box& box, std::string_view name) {
    canvas.fill(box, ink::kSolid, 5);
    canvas.frame(box, ink::kBezel, 5, 2);
    canvas.text({box.center().x, box.min.y + 12}, name, ink::kDim, Face::Small, Align::Center);
    return {box.min + Point(8, 24), box.max - 8.0F};
}

/// As from inside: the wings stay still, and the horizon moves down as the lander leans back.
void draw_inside_ball(const Canvas& canvas, const Box& box, const Station& seat) {
    constexpr double kAtRim_rad = radians(45);
    const AttitudeAngles angles = to_angles(seat.state.attitude);
    const Point middle = box.center();
    const float radius = std::min(box.size().x, box.size().y) / 2;
    const Point up = heading(seat.side * angles.pitch_rad);
    const Point right(-up.y, up.x);
    const auto height_of = [&](double angle_rad) {
        return wrap_angle(angle_rad - seat.side * angles.angle_rad) / kAtRim_rad;
    };
    canvas.disc(middle, radius, IM_COL32(205, 210, 214, 255));
    if (const double horizon = height_of(0); horizon > -1) {
        const double half_rad = std::acos(std::max(-horizon, -1.0));
        std::array<Point, 33> ground{};
        for (std::size_t i = 0; i < ground.size(); ++i)
            ground[i] =
                middle - heading(seat.side * angles.pitch_rad + half_rad * (1 - static_cast<double>(i) / 16)) * radius;
        canvas.polygon(ground, IM_COL32(30, 32, 35, 255));
    }
    for (int angle_deg = -170; angle_deg <= 180; angle_deg += 10) {
        const double height = height_of(radians(angle_deg));
        if (std::abs(height) > 0.8 || angle_deg == 0) continue;
        const Point rung = middle + up * static_cast<float>(height * radius);
        const Color color = angle_deg > 0 ? ink::kSolid : ink::kText;
        canvas.line(rung - right * 16.0F, rung + right * 16.0F, color);
        canvas.text(rung + right * 29.0F, std::to_string(std::abs(angle_deg)), color, Face::Small, Align::Center);
    }
    canvas.ring(middle, radius, ink::kDim, 2);
    if (const std::optional<Command>& directed = seat.view.directed) {
        const Point bar =
            middle +
            up * static_cast<float>(std::clamp(height_of(seat.side * directed->desired.angle_rad), -0.9, 0.9) * radius);
        canvas.line(bar - Point(34, 0), bar + Point(34, 0), ink::kDirector, 3);
    }
    canvas.path(std::array{middle + Point(-44, 0), middle + Point(-12, 0), middle + Point(0, 9), middle + Point(12, 0),
                           middle + Point(44, 0)},
                kNeedle, 3);
}

/// Each needle is on a scale that is fine near the middle.
void draw_cross_pointers(const Canvas& canvas, const Box& box, const Station& seat) {
    struct Needle {
        double value;
        double usual;
        std::string words;
    };
    const double forward_mps = seat.side * seat.state.velocity_mps.x;
    const double ahead_m = seat.site_m ? seat.side * (seat.site_m->x - seat.view.scene.lander_m().x) : 0;
    Needle rising{forward_mps, seat.scenario.limits.horizontal_mps,
                  fmt::format("{} {:.1f} m/s", forward_mps < 0 ? "back" : "fwd", std::abs(forward_mps))};
    Needle across{ahead_m, 2 * seat.scenario.vehicle.foot_span_m,
                  seat.site_m
                      ? fmt::format("site {} {}", distance_text(std::abs(ahead_m)), ahead_m < 0 ? "behind" : "ahead")
                      : ""};
    if (seat.is_docking) {
        const glm::dvec3 own_mps =
            glm::conjugate(seat.state.attitude) * glm::dvec3(-target_from(seat.scenario, seat.state).velocity_mps, 0);
        rising = {own_mps.y, kDockingSpeed_mps, fmt::format("up {} m/s", signed_text(own_mps.y, 2))};
        across = {own_mps.x, kDockingSpeed_mps, fmt::format("right {} m/s", signed_text(own_mps.x, 2))};
    }
    const Point middle = box.center() - Point(0, 15);
    const float half = box.size().y / 2 - 17;
    const auto share_of = [&](const Needle& needle) {
        return static_cast<float>(std::clamp(std::asinh(needle.value / needle.usual) / 4, -1.0, 1.0)) * half;
    };
    const float safe = share_of({1, 1, ""});
    canvas.fill({middle - safe, middle + safe}, faded(ink::kGood, 0.3F));
    canvas.frame({middle - half, middle + half}, ink::kLine);
    canvas.line(middle - Point(half, 0), middle + Point(half, 0), ink::kLine);
    canvas.line(middle - Point(0, half), middle + Point(0, half), ink::kLine);
    canvas.line(middle + Point(-half, -share_of(rising)), middle + Point(half, -share_of(rising)), kNeedle, 2.5F);
    canvas.line(middle + Point(share_of(across), -half), middle + Point(share_of(across), half), ink::kAccent, 2.5F);
    canvas.text({middle.x, box.max.y - 21}, rising.words, kNeedle, Face::Body, Align::Center);
    canvas.text({middle.x, box.max.y - 4}, across.words, ink::kAccent, Face::Small, Align::Center);
}

std::array<Readout, 3> registers_of(const Station& seat) {
    const State& state = seat.state;
    if (seat.is_docking) {
        const std::vector<Readout> target = target_readouts(seat.view.scene);
        return {target[0], target[1], target[2]};
    }
    const Readout rate{"RATE m/s", signed_text(state.velocity_mps.y, 1)};
    const Readout height{"HEIGHT m", signed_text(altitude_m(seat.scenario, state), 0)};
    if (state.has_staged && seat.scenario.world.is_round()) return {orbit_readouts(seat.view.scene)[0], rate, height};
    if (seat.view.phase == "P64" && seat.site_m) {
        const Curvature world{seat.scenario.world.radius_m, seat.view.scene.lander_m().x};
        return {Readout{"SCALE °", signed_text(degrees(landing_point_angle_rad(
                                                   state, world.bent(*seat.site_m) - seat.view.scene.lander_m())),
                                               0)},
                rate, height};
    }
    return {Readout{"FORWARD m/s", signed_text(seat.side * state.velocity_mps.x, 1)}, rate, height};
}

void draw_computer(const Canvas& canvas, const Box& box, const Station& seat) {
    const std::string& phase = seat.view.phase;
    const bool is_program = phase.size() == 3 && phase[0] == 'P';
    canvas.text(box.min + Point(0, 14), "PROG", ink::kDim);
    canvas.text({box.max.x, box.min.y + 14}, is_program ? phase.substr(1) : "00", kSegments, Face::Title, Align::Right);
    float y = box.min.y + 34;
    for (const Readout& each : registers_of(seat)) {
        canvas.line({box.min.x, y}, {box.max.x, y}, faded(kSegments, 0.4F));
        canvas.text({box.min.x, y + 10}, each.name, ink::kDim);
        canvas.text({box.max.x, y + 33}, each.value, kSegments, Face::Title, Align::Right);
        y += 52;
    }
}

void draw_engine_and_light(const Canvas& canvas, const Box& box, const Station& seat) {
    const State& state = seat.state;
    const Vehicle& vehicle = seat.scenario.vehicle;
    const bool is_lit = is_contact_lit(seat.scenario, state);
    const Point light(box.max.x - 28, box.min.y + 22);
    canvas.disc(light, 20, is_lit ? IM_COL32(70, 150, 255, 255) : IM_COL32(20, 34, 58, 255));
    canvas.ring(light, 20, ink::kDim, 2);
    canvas.text(light + Point(0, 32), "CONTACT", is_lit ? ink::kText : ink::kDim, Face::Small, Align::Center);
    const Handling handling(seat.scenario, state);
    const double hover_s = handling.delta_v_mps / handling.gravity_mps2;
    float y = box.min.y + 8;
    const auto draw_bar = [&](std::string_view name, const std::string& value, double share, Color color) {
        const Box bar{{box.min.x, y + 10}, {box.max.x - 72, y + 18}};
        canvas.text({bar.min.x, y}, name, ink::kDim);
        canvas.text({bar.max.x, y}, value, ink::kText, Face::Body, Align::Right);
        canvas.fill(
            {bar.min, {std::lerp(bar.min.x, bar.max.x, static_cast<float>(std::clamp(share, 0.0, 1.0))), bar.max.y}},
            color);
        canvas.frame(bar, ink::kLine);
        y += 32;
        return bar;
    };
    const Box thrust = draw_bar("THRUST", fmt::format("{:.0f}%", 100 * state.actuation.throttle),
                                state.actuation.throttle, ink::kAccent);
    if (seat.view.directed) {
        const float x = std::lerp(thrust.min.x, thrust.max.x, static_cast<float>(seat.view.directed->throttle));
        canvas.fill({{x - 2, thrust.min.y - 3}, {x + 2, thrust.max.y + 3}}, ink::kDirector);
    }
    const std::string hover = hover_s < 1000 && !state.has_staged ? fmt::format(", {:.0f} s", hover_s) : "";
    draw_bar("FUEL", vehicle.unlimited_fuel ? "unlimited" : fmt::format("{:.0f} kg{}", state.fuel_kg, hover),
             state.fuel_kg / vehicle.fuel_kg, hover_s < 60 && !state.has_staged ? ink::kDanger : ink::kGood);
}

}  // namespace

void draw_cockpit_instruments(const Canvas& canvas, const Box& box, const FlightView& view, const Pane& pane) {
    const Scene& scene = view.scene;
    const glm::dvec3 forward = glm::conjugate(pane.view->scene.state.attitude) * pane.seen.forward;
    Station seat{
        view,        *scene.scenario, scene.state, forward.x < -0.5 ? -1.0 : 1.0, looks_through_hatch(pane.view->scene),
        std::nullopt};
    if (scene.target_pad) seat.site_m = scene.pad_m(*scene.target_pad);
    if (view.site_m) seat.site_m = glm::dvec3(*view.site_m, 0);

    const float middle = box.center().x;
    const auto left = [&](float top, float bottom) {
        return Box{{box.min.x, box.min.y + top}, {middle - 4, box.min.y + bottom}};
    };
    const auto right = [&](float top, float bottom) {
        return Box{{middle + 4, box.min.y + top}, {box.max.x, box.min.y + bottom}};
    };
    draw_inside_ball(canvas,
                     plate(canvas, left(0, 196), fmt::format("TILT {:.1f}°", degrees(tilt_rad(scene.state.attitude)))),
                     seat);
    draw_cross_pointers(canvas, plate(canvas, right(0, 196), "CROSS-POINTERS"), seat);
    const Box tapes =
        plate(canvas, left(204, 432), is_altitude_in_km(scene) ? "HEIGHT km     RATE m/s" : "HEIGHT m     RATE m/s");
    draw_altitude_tape(canvas, {tapes.min, {tapes.center().x - 2, tapes.max.y}}, scene);
    draw_vertical_speed_tape(canvas, {{tapes.center().x + 2, tapes.min.y}, tapes.max}, scene);
    draw_computer(canvas, plate(canvas, right(204, 432), "COMPUTER"), seat);
    draw_engine_and_light(canvas, plate(canvas, {left(440, 540).min, right(440, 540).max}, "ENGINE"), seat);
    const Box map =
        plate(canvas, {left(548, 0).min, box.max},
              fmt::format("{}  ·  {}", clock_text(scene.state.time_s), view.title.empty() ? view.phase : view.title));
    draw_map(canvas, map, scene, view.reach);
}

}  // namespace lander

// The instruments of a round world: the orbit's figures, and the way to the target.
#include <fmt/core.h>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

#include "app/hud/instruments.hpp"
#include "lander/sim/orbit.hpp"
#include "lander/sim/target.hpp"

namespace lander {

std::vector<Readout> orbit_readouts(const Scene& scene) {
    const Scenario& scenario = *scene.scenario;
    const State& state = scene.state;
    if (!scenario.world.is_round()) return {};
    const bool is_flying = !state.on_start_pad && !has_ended_on_ground(state) && !state.gear.is_settling;
    if (!is_flying) return {{"HIGH POINT", "-"}, {"LOW POINT", "-"}, {"ONE LAP", "-"}, {"IMPACT", "-"}};
    const Orbit orbit(scenario.world, state.position_m, state.velocity_mps);
    const auto height_text = [&](double radius_m) { return distance_text(radius_m - scenario.world.radius_m); };
    const std::optional<double> apoapsis_m = orbit.apoapsis_m();
    const std::optional<double> period_s = orbit.period_s();
    const std::optional<OrbitImpact> impact = coast_impact(scenario, state);
    constexpr double kLongestPeriod_s = 1e7;  // a longer time would not fit its line
    return {
        {"HIGH POINT", apoapsis_m ? height_text(*apoapsis_m) : "escape"},
        {"LOW POINT", impact ? "the ground" : height_text(orbit.periapsis_m()), impact ? Tone::Caution : Tone::Plain},
        {"ONE LAP", period_s && !impact && *period_s < kLongestPeriod_s ? clock_text(*period_s) : "-"},
        impact ? Readout{"IMPACT IN", clock_text(std::min(impact->time_s, kLongestPeriod_s)), Tone::Caution}
               : Readout{"IMPACT", "none", Tone::Good}};
}

std::vector<Readout> target_readouts(const Scene& scene) {
    if (!has_target(*scene.scenario)) return {};
    const RelativeMotion target = target_from(*scene.scenario, scene.state);
    const double closing_mps = target.closing_mps();
    const double across_mps =
        std::sqrt(std::max(0.0, target.speed_mps() * target.speed_mps() - closing_mps * closing_mps));
    const auto speed_text = [](double speed_mps) {
        return fmt::format("{:.{}f} m/s", speed_mps, std::abs(speed_mps) < 10 ? 2 : 1);
    };
    constexpr double kTurnAndBrake_s = 15;  // about the time that it takes
    const bool is_safe = target.speed_mps() < kDockingSpeed_mps;
    const bool is_urgent = !is_safe && target.range_m() < kTurnAndBrake_s * closing_mps;
    return {
        {"RANGE", target.range_m() < 100 ? fmt::format("{:.1f} m", target.range_m()) : distance_text(target.range_m()),
         Tone::Accent},
        {is_urgent ? "CLOSING FAST" : "CLOSING", speed_text(closing_mps),
         is_safe ? Tone::Good : (is_urgent ? Tone::Caution : Tone::Plain)},
        {"ACROSS", speed_text(across_mps)}};
}

void draw_docking_dial(const Canvas& canvas, const Box& box, const Scene& scene) {
    const RelativeMotion target = target_from(*scene.scenario, scene.state);
    const float radius = box.size().y / 2 - 4;
    const Point middle(box.min.x + radius + 4, box.center().y);
    const auto way_of = [](const glm::dvec2& vector) {
        return Point(glm::dvec2(vector.x, -vector.y) / (glm::length(vector) + 1e-12));
    };
    const auto draw_target = [&](const Point& at) { canvas.fill({at - 4.5F, at + 4.5F}, ink::kAccent); };
    const auto draw_drift = [&](const Point& at) { canvas.ring(at, 7, ink::kGood, 2); };
    const auto draw_brake = [&](const Point& at) {
        for (const float side : {-5.0F, 5.0F})
            canvas.path(std::array{at + Point(side, -5), at - Point(side, -5)}, ink::kCaution, 2);
    };
    canvas.ring(middle, radius, ink::kLine, 1.5F);
    const Point nose = way_of(thrust_axis(scene.state.attitude));
    canvas.path(std::array{middle, middle + nose * (radius - 14)}, ink::kText, 2);
    canvas.arrowhead(middle + nose * (radius - 8), nose, 10, ink::kText);
    draw_target(middle + way_of(target.position_m) * radius);
    if (target.speed_mps() > 0.01) {
        draw_drift(middle - way_of(target.velocity_mps) * radius);
        draw_brake(middle + way_of(target.velocity_mps) * radius);
    }

    const Point key(middle.x + radius + 22, middle.y);
    draw_target(key - Point(0, 22));
    draw_drift(key);
    draw_brake(key + Point(0, 22));
    canvas.text(key + Point(13, -22), "target", ink::kDim);
    canvas.text(key + Point(13, 0), "going", ink::kDim);
    canvas.text(key + Point(13, 22), "brake", ink::kDim);
}

}  // namespace lander

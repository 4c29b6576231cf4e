#include "io/scenario/usual_start.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "lander/sim/contact.hpp"
#include "lander/sim/tick.hpp"

namespace lander {
namespace {

/// Whether holding one command stops the lander's drift, or lifts it over the peaks, before it hits anything.
bool escapes_by(const Scenario& scenario, State state, const Command& command) {
    constexpr double kTimeEnough_s = 20;  // with this long in hand, a pilot has many more choices than are tried here
    const double first_vx_mps = state.velocity_mps.x;
    const double clear_m = scenario.terrain->peak_m() + outline_radius_m(scenario.vehicle);
    while (!has_ended(state) && state.time_s < kTimeEnough_s) {
        if (state.velocity_mps.x * first_vx_mps <= 0 || state.position_m.y > clear_m) return true;
        state = step(scenario, state, command);
    }
    return !has_ended(state);
}

/// By a full burn at some lean, or by falling clear.
bool can_escape(const Scenario& scenario, const State& start) {
    if (overlap(*scenario.terrain, scenario.vehicle, pose_of(start)) != Contact::None) return false;
    const auto escapes_at = [&](double lean_deg) {
        Command burn;
        burn.throttle = 1;
        burn.desired.angle_rad = std::copysign(radians(lean_deg), start.velocity_mps.x);
        return escapes_by(scenario, start, burn);
    };
    return std::ranges::any_of(std::array{60.0, 0.0, 20.0, 40.0, 90.0}, escapes_at) || escapes_by(scenario, start, {});
}

}  // namespace

bool places_start(const Settings& settings) {
    return std::ranges::any_of(settings, [](const Setting& setting) {
        const std::string& key = setting.key;
        return key == "start.x_m" || key == "start.y_m" || key == "start.altitude_m" || key == "start.above_peak_m";
    });
}

void raise_if_doomed(Scenario& scenario) {
    constexpr double kRoomToBrake_m = 100;
    constexpr double kNearby_m = 1000;
    constexpr double kGentleBraking_mps2 = 1;
    const State start = initial_state(scenario);
    const Terrain& terrain = *scenario.terrain;
    if (start.position_m.y > terrain.peak_m() + outline_radius_m(scenario.vehicle)) return;
    if (can_escape(briefing_of(scenario), start)) return;
    const double reach_m =
        std::min(kNearby_m + square(start.velocity_mps.x) / (2 * kGentleBraking_mps2), terrain.width_m() / 2);
    const double raised_m = terrain.highest_m(start.position_m.x - reach_m, start.position_m.x + reach_m) +
                            scenario.vehicle.center_height_m + kRoomToBrake_m;
    // Otherwise it is the fall that dooms it, and no wall.
    if (raised_m - kRoomToBrake_m < start.position_m.y) return;
    scenario.start.height_m = raised_m;
    scenario.start.datum = HeightDatum::Zero;
}

}  // namespace lander

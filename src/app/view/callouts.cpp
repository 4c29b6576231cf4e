#include "app/view/callouts.hpp"

#include <fmt/core.h>

#include <array>
#include <cmath>

#include "lander/pilots/handling.hpp"

namespace lander {
namespace {

constexpr double kContactProbe_m = 1.7;  // the length of Apollo's
constexpr double kShown_s = 2.5;
constexpr std::array kHeights_m{5,   10,  15,  20,  30,  40,   50,   75,   100,  125,
                                150, 200, 300, 500, 750, 1000, 1500, 2000, 3000, 5000};
constexpr std::array kFuelTimes_s{15, 30, 60, 90};

}  // namespace

bool is_contact_lit(const Scenario& scenario, const State& state) {
    return !state.on_start_pad && !state.has_staged && height_over_ground_m(scenario, state) <= kContactProbe_m;
}

Callout callout_of(const FlightView& view) {
    const Scenario& scenario = *view.scene.scenario;
    const State& state = view.known_state();
    if (view.summary || state.on_start_pad || state.has_staged) return {};
    if (state.gear.is_settling) return {-1, "Engine stop"};
    if (is_contact_lit(scenario, view.scene.state)) return {-2, "Contact light"};
    const Handling handling(scenario, state);
    for (const int time_s : kFuelTimes_s) {
        const double past_s = time_s - handling.delta_v_mps / handling.gravity_mps2;
        if (state.actuation.throttle > 0 && past_s >= 0 && past_s < kShown_s)
            return {-time_s, fmt::format("{} seconds of fuel", time_s)};
    }
    const double height_m = altitude_m(scenario, state);
    const double sink_mps = -state.velocity_mps.y;
    for (const int mark_m : kHeights_m) {
        if (height_m > mark_m) continue;
        if (mark_m - height_m > kShown_s * sink_mps) break;
        const auto speed = [](double mps) { return fmt::format("{:.{}f}", mps, mps < 3 ? 1 : 0); };
        return {mark_m, fmt::format("{} metres, down {}, drift {}", mark_m, speed(sink_mps),
                                    speed(std::abs(state.velocity_mps.x)))};
    }
    return {};
}

}  // namespace lander

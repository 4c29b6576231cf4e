#include "lander/app/pacing.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>

#include "lander/flight/flight.hpp"
#include "lander/pilots/forecast.hpp"
#include "lander/pilots/handling.hpp"
#include "lander/sim/math.hpp"

namespace lander {

void Pacer::advance(double wall_s, double speed, double step_s, const std::function<bool()>& tick) {
    using Clock = std::chrono::steady_clock;
    constexpr auto kTickingPerFrame = std::chrono::milliseconds(30);
    const double usable_s = std::min(wall_s, kLongestFrame_s);
    wall_s_ += wall_s;
    speed_ = speed;
    owed_s_ += usable_s * speed;

    const Clock::time_point deadline = Clock::now() + kTickingPerFrame;
    for (double ticked_s = step_s; owed_s_ >= step_s && tick(); ticked_s += step_s) {
        owed_s_ -= step_s;
        if (owed_s_ >= step_s && Clock::now() > deadline) {
            owed_s_ = std::fmod(owed_s_, step_s);
            speed_ = std::max(std::min(speed, 1.0), ticked_s / usable_s);
        }
    }
    share_ = std::min(owed_s_ / step_s, 1.0);
}

Outlook outlook_of(const Flight& flight) {
    Outlook outlook;
    if (flight.ended()) return outlook;
    const Scenario& scenario = flight.scenario();
    const State& state = flight.state();
    // The ground below, as if the lander could not climb; then whatever its path runs into.
    const Handling handling(scenario, state);
    const double sink_mps = -state.velocity_mps.y;
    const double height_m = std::max(0.0, height_over_ground_m(scenario, state));
    const double lift_mps2 = handling.thrust_mps2 * state.actuation.throttle * thrust_axis(state.attitude).y;
    const double pull_mps2 = std::max(handling.gravity_mps2 - lift_mps2, 1e-3);
    outlook.ground_s = (std::sqrt(square(sink_mps) + 2 * pull_mps2 * height_m) - sink_mps) / pull_mps2;
    const Forecast ahead = forecast(scenario, state, flight.command());
    if (ahead.hits_ground()) outlook.ground_s = std::min(outlook.ground_s, ahead.duration_s());
    outlook.burn_s =
        time_to_ignition_s(scenario, ahead, flight.command(), flight.pilot().status()).value_or(outlook.burn_s);
    // This one may light its engine as soon as a climb ends.
    if (flight.pilot().name() == "vertical" && sink_mps < 0)
        outlook.burn_s = std::min(outlook.burn_s, -sink_mps / pull_mps2);
    return outlook;
}

Warp time_warp(double view_radius_m, const Outlook& outlook, double turbo) {
    constexpr double kRadiusPerWarp_m = 12;
    constexpr double kLeastWarp = 4;
    constexpr double kWarning_s = 2;  // of wall time
    const double wanted = std::max(view_radius_m / kRadiusPerWarp_m, kLeastWarp);
    const double allowed = std::min(outlook.ground_s, outlook.burn_s) / (kWarning_s * std::max(turbo, 1.0));
    if (allowed >= wanted) return {wanted};
    return {std::max(allowed, 1.0), outlook.burn_s < outlook.ground_s ? "burn ahead" : "ground ahead"};
}

}  // namespace lander

#include "app/session/pacing.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>

#include "lander/flight/flight.hpp"
#include "lander/pilots/forecast.hpp"
#include "lander/pilots/handling.hpp"
#include "lander/pilots/roster.hpp"
#include "lander/sim/math.hpp"
#include "lander/sim/orbit.hpp"
#include "lander/sim/target.hpp"

namespace lander {
namespace {

// More would allow a faster warp, at a lower frame rate.
constexpr auto kTickingPerFrame = std::chrono::milliseconds(30);
// With this many ticks owed, reading the clock after each would be a good part of the work.
constexpr double kRacingTicks = 1000;
constexpr int kTicksPerClockReading = 16;

// The warp is in proportion to the view, so that the lander crosses the picture at the same pace at any zoom. These
// numbers are chosen by feel.
constexpr double kRadiusPerWarp_m = 12;
constexpr double kLeastWarp = 4;
constexpr double kPeriapsisWarp = 5;      // slow enough to time a burn by, and still gets past
constexpr double kLifeSpeedBefore_s = 2;  // time to let go of the key and take the controls
constexpr double kFarEvent_s = 200;       // an event that is further off is closed on faster

/// The warp at which an event `ahead_s` away stays a fixed wall time away, so that the warp falls smoothly as it nears.
double warp_allowed_before(double ahead_s, double turbo) {
    // Never less than two of the longest frames, so that one frame cannot pass the event.
    const double wall_s = std::clamp(kLifeSpeedBefore_s * kFarEvent_s / std::max(ahead_s, kFarEvent_s),
                                     2 * kLongestFrame_s, kLifeSpeedBefore_s);
    return ahead_s / std::max(turbo, 1.0) / wall_s;
}

/// The ground is where the conic meets it, however the Moon curves away meanwhile.
void add_orbit(const Scenario& scenario, const State& state, Outlook& outlook) {
    constexpr double kNearlyCircular = 0.003;  // a rounder orbit has no periapsis to speak of
    if (state.on_start_pad) return;
    const std::optional<OrbitImpact> impact = coast_impact(scenario, state);
    const double height_m = std::max(0.0, height_over_ground_m(scenario, state));
    if (state.actuation.throttle == 0) {
        outlook.ground_s = impact ? impact->time_s : Outlook().ground_s;
    } else if (impact) {
        // A burn moves the conic, and may be pointing down.
        outlook.ground_s = std::min(
            outlook.ground_s, std::sqrt(2 * height_m / Handling(scenario, state).thrust_mps2) + impact->time_s / 2);
    }
    const Orbit orbit(scenario.world, state.position_m, state.velocity_mps);
    if (!impact && orbit.eccentricity() > kNearlyCircular) {
        const double until_s = orbit.at(orbit.periapsis_anomaly()).time_s;
        // Just past it counts too, so that the warp picks up as gently as it slowed.
        outlook.periapsis_s = std::min(std::abs(until_s), orbit.period_s().value_or(outlook.periapsis_s) - until_s);
    }
    if (!has_target(scenario)) return;
    const RelativeMotion target = target_from(scenario, state);
    outlook.target_s = (target.range_m() - kDockingRange_m) / (target.speed_mps() + 1e-9);
}

}  // namespace

void Pacer::advance(double wall_s, double speed, double step_s, const std::function<bool()>& tick) {
    using Clock = std::chrono::steady_clock;
    const double usable_s = std::min(wall_s, kLongestFrame_s);
    wall_s_ += wall_s;
    speed_ = speed;
    owed_s_ = std::min(owed_s_ + usable_s * speed, kLongestFrame_s * speed + step_s);

    const Clock::time_point deadline = Clock::now() + kTickingPerFrame;
    const bool is_racing = owed_s_ > kRacingTicks * step_s;
    for (std::int64_t ticks = 1; owed_s_ >= step_s && tick(); ++ticks) {
        owed_s_ -= step_s;
        if (owed_s_ >= step_s && (!is_racing || ticks % kTicksPerClockReading == 0) && Clock::now() > deadline) {
            const double ticked_s = static_cast<double>(ticks) * step_s;
            owed_s_ = std::fmod(owed_s_, step_s);
            if (usable_s > 0) speed_ = std::max(std::min(speed, 1.0), ticked_s / usable_s);
        }
    }
    share_ = std::min(owed_s_ / step_s, 1.0);
}

Outlook outlook_of(const Flight& flight, const PilotStatus& status) {
    Outlook outlook;
    if (flight.ended()) return outlook;
    const Scenario& scenario = flight.scenario();
    const State& state = flight.state();
    // The ground below, as if the lander could not climb; then whatever its path runs into.
    const Handling handling(scenario, state);
    const double sink_mps = -state.velocity_mps.y;
    const double height_m = std::max(0.0, height_over_ground_m(scenario, state));
    const double lift_mps2 = handling.thrust_mps2 * state.actuation.throttle * thrust_axis(state.attitude).y;
    constexpr double kLeastPull_mps2 = 1e-3;  // gives a hover a finite time to fall
    const double pull_mps2 = std::max(handling.gravity_mps2 - lift_mps2, kLeastPull_mps2);
    // The positive root of height = sink t + pull t^2 / 2.
    outlook.ground_s = (std::sqrt(square(sink_mps) + 2 * pull_mps2 * height_m) - sink_mps) / pull_mps2;
    const Forecast ahead = forecast(scenario, state, flight.command());
    if (scenario.world.is_round()) add_orbit(scenario, state, outlook);
    if (ahead.hits_ground()) outlook.ground_s = std::min(outlook.ground_s, ahead.duration_s());
    outlook.burn_s =
        time_to_ignition_s(scenario, ahead, flight.command(), status.ignition_s ? status : flight.pilot().status())
            .value_or(outlook.burn_s);
    if (traits_of(flight.pilot().name()).ignites_after_climb && sink_mps < 0)
        outlook.burn_s = std::min(outlook.burn_s, -sink_mps / pull_mps2);
    return outlook;
}

Warp time_warp(double view_radius_m, const Outlook& outlook, double turbo) {
    const auto allowed = [&](double ahead_s) { return warp_allowed_before(ahead_s, turbo); };
    Warp warp{std::max(view_radius_m / kRadiusPerWarp_m, kLeastWarp)};
    for (const Warp& cap :
         {Warp{allowed(outlook.ground_s), "ground ahead"}, Warp{allowed(outlook.burn_s), "burn ahead"},
          Warp{allowed(outlook.target_s), "target ahead"},
          Warp{std::max(allowed(outlook.periapsis_s), kPeriapsisWarp), "low point"}}) {
        if (cap.factor < warp.factor) warp = cap;
    }
    warp.factor = std::max(warp.factor, 1.0);
    return warp;
}

}  // namespace lander

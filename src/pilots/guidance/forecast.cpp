#include "lander/pilots/forecast.hpp"

#include <algorithm>
#include <cmath>

#include "lander/pilots/descent.hpp"
#include "lander/pilots/handling.hpp"
#include "lander/pilots/manual_pilot.hpp"
#include "lander/sim/math.hpp"
#include "lander/sim/tick.hpp"

namespace lander {
namespace {

// Each stride is a little longer than the last, so that the near path is fine and the far one cheap.
constexpr double kFirstStride_s = 0.1;
constexpr double kStrideGrowth = 1.025;
constexpr std::size_t kMostStrides = 200;        // nine minutes
constexpr double kReaction_s = 0.3;              // a person's, from seeing the cue to pressing the key
constexpr double kUsefulTilt_rad = radians(20);  // 94% of the thrust is lift

/// How far the lander sinks before a person who reacts now has stopped it.
double sink_before_stop_m(const Scenario& scenario, const State& state) {
    // First it sinks as it is while the person reacts and turns, then while the throttle opens, then at full thrust.
    constexpr double kSlice_s = 0.05;
    const Handling handling(scenario, state);
    const double turn_s = std::max(0.0, tilt_rad(state.attitude) - kUsefulTilt_rad) / handling.turn_rate_radps;
    const double delay_s = kReaction_s + handling.engine_lag_s + turn_s;
    double throttle = state.actuation.throttle;
    double sink_mps = -state.velocity_mps.y;
    const double pull_mps2 = handling.gravity_mps2 - handling.thrust_mps2 * throttle * thrust_axis(state.attitude).y;
    double sunk_m = (sink_mps + pull_mps2 * delay_s / 2) * delay_s;
    sink_mps += pull_mps2 * delay_s;
    while (throttle < 1 && sink_mps > 0) {
        sunk_m += sink_mps * kSlice_s;
        sink_mps += (handling.gravity_mps2 - handling.thrust_mps2 * throttle) * kSlice_s;
        throttle += kThrottleRate_ps * kSlice_s;
    }
    return sunk_m + square(std::max(sink_mps, 0.0)) / (2 * handling.climb_mps2());
}

}  // namespace

Forecast forecast(const Scenario& scenario, State state, Command command, std::optional<double> held_rate_mps) {
    // The ideal model with no turn rate holds the attitude, and is stable at any stride.
    Scenario coarse = with_plain_attitude_law(briefing_of(scenario));
    coarse.attitude.model = AttitudeModel::Ideal;
    coarse.vehicle.turn_rate_radps = 0;
    coarse.world.step_s = kFirstStride_s;
    Forecast ahead{{state}};
    while (!has_ended(state) && ahead.states.size() <= kMostStrides) {
        const double end_s = state.time_s + coarse.world.step_s;
        if (held_rate_mps) command.throttle = throttle_for_rate(coarse, state, *held_rate_mps);
        state = step(coarse, state, command);
        if (!has_ended(state)) state.time_s = end_s;
        ahead.states.push_back(state);
        coarse.world.step_s *= kStrideGrowth;
    }
    return ahead;
}

std::optional<State> last_chance_to_burn(const Scenario& scenario, const Forecast& ahead) {
    const State& impact = ahead.states.back();
    if (!ahead.hits_ground() || -impact.velocity_mps.y <= scenario.limits.vertical_mps) return std::nullopt;
    const Scenario briefing = briefing_of(scenario);
    double last_spare_m = 0;
    for (std::size_t i = 0; i < ahead.states.size(); ++i) {
        const State& state = ahead.states[i];
        const double spare_m = state.position_m.y - impact.position_m.y - sink_before_stop_m(briefing, state);
        if (spare_m <= 0 && state.velocity_mps.y < 0) {
            if (i == 0) return state;
            State last = ahead.states[i - 1];
            const double share = last_spare_m > 0 ? last_spare_m / (last_spare_m - spare_m) : 0;
            last.time_s += (state.time_s - last.time_s) * share;
            last.downrange_m += (state.downrange_m - last.downrange_m) * share;
            last.position_m.y += (state.position_m.y - last.position_m.y) * share;
            return last;
        }
        last_spare_m = spare_m;
    }
    return std::nullopt;
}

std::optional<double> time_to_ignition_s(const Scenario& scenario, const Forecast& ahead, const Command& command,
                                         const PilotStatus& status) {
    const State& now = ahead.states.front();
    if (status.ignition_s) return std::max(0.0, *status.ignition_s - now.time_s);
    if (command.throttle > 0) return std::nullopt;
    if (status.phase == Phase::Turn) {
        return std::abs(wrap_angle(command.desired.angle_rad - roll_angle_rad(now.attitude))) /
               scenario.vehicle.turn_rate_radps;
    }
    if (status.phase != Phase::Fall && status.phase != Phase::Straighten) return std::nullopt;
    // The descent's own rule for lighting the engine, applied along the fall.
    const Scenario briefing = briefing_of(scenario);
    double waited_s = 0;
    for (const State& state : ahead.states) {
        const double needed_mps2 = Handling(briefing, state)
                                       .needed_deceleration_mps2(height_over_ground_m(briefing, state),
                                                                 state.velocity_mps.y, touchdown_goal_mps(briefing));
        if (needed_mps2 >= ignition_deceleration_mps2(briefing, state)) break;
        waited_s = state.time_s - now.time_s;
    }
    return waited_s;
}

}  // namespace lander

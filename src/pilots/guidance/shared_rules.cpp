#include "pilots/guidance/shared_rules.hpp"

#include <algorithm>

#include "lander/pilots/handling.hpp"

namespace lander {

bool is_tank_empty(const Scenario& model, const State& state) {
    return Handling(model, state).delta_v_mps <= 0;
}

double rate_hold_throttle(const Scenario& model, const State& state, double rate_mps, double response_s) {
    constexpr double kLeastLiftShare = 0.2;  // past 78° of tilt, the engine would do little but push it sideways
    const Handling handling(model, state);
    const double lift_share = thrust_axis(state.attitude).y;
    if (lift_share < kLeastLiftShare || handling.thrust_mps2 <= 0) return 0;
    const double hover = handling.gravity_mps2 / (handling.thrust_mps2 * lift_share);
    const double gain = 1 / ((response_s + 2 * handling.engine_lag_s) * handling.thrust_mps2 * lift_share);
    const double error_mps = rate_mps - state.velocity_mps.y;
    // An engine that cannot throttle down to a hover can sink only by going off.
    if (hover < model.vehicle.min_throttle && error_mps < 0) return 0;
    return std::clamp(hover + gain * error_mps, 0.0, 1.0);
}

}  // namespace lander

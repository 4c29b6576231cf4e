#include "lander/analysis/tuning.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "lander/io/text.hpp"
#include "lander/pilots/nelder_mead.hpp"
#include "lander/sim/attitude_control.hpp"
#include "lander/sim/math.hpp"
#include "lander/sim/tick.hpp"

namespace lander {
namespace {

constexpr double kShortestStep_s = 0.005;  // a finer tick only makes the search slow
constexpr double kLongestTrial_s = 120;

/// Weightless, and far from the ground.
Scenario on_bench(Scenario scenario) {
    scenario.world.gravity_mps2 = 0;
    scenario.world.step_s = std::max(scenario.world.step_s, kShortestStep_s);
    scenario.vehicle.restartable = scenario.vehicle.unlimited_fuel = true;
    scenario.start = {.height_m = 1e4, .datum = HeightDatum::Peak, .fuel_fraction = scenario.start.fuel_fraction};
    return scenario;
}

/// To four figures, so that the gains printed are the gains that were tried.
double rounded(double gain) {
    return parse_number(fmt::format("{:.3e}", gain)).value_or(0);
}

void tune_pair(const Scenario& scenario, const TuningGoal& goal, const std::vector<int>& axes, double PdGains::*kp,
               double PdGains::*kd, PdGains& gains) {
    const auto cost_of = [&](const PdGains& tried) {
        double sum = 0;
        for (const int axis : axes) sum += try_gains(scenario, tried, axis, goal).cost;
        return sum;
    };
    // In logarithms of frequency and damping ratio, where the valley is round and the gains stay positive.
    const double inertia_kgm2 =
        scenario.vehicle.inertia_with_fuel_kgm2(scenario.start.fuel_fraction * scenario.vehicle.fuel_kg)[axes[0]];
    const auto gains_at = [&](const SearchPoint& point) {
        // Half the Kd at which the sampled loop goes unstable with an empty tank.
        const double most_kd = scenario.vehicle.inertia_with_fuel_kgm2(0)[axes[0]] / scenario.world.step_s;
        PdGains tried = gains;
        tried.*kp = rounded(std::min(inertia_kgm2 * std::exp(2 * point[0]), most_kd / scenario.world.step_s));
        tried.*kd = rounded(std::min(inertia_kgm2 * 2 * std::exp(point[0] + point[1]), most_kd));
        return tried;
    };
    const double fitted_radps = std::sqrt(fitted_gains(scenario.vehicle).*kp / scenario.vehicle.inertia_kgm2[axes[0]]);
    double best_cost = cost_of(gains);
    // Settling time jumps as each swing enters the band, which makes local minima; hence several starts.
    for (const double share : {0.3, 1.0, 2.5}) {
        const SearchResult result = nelder_mead([&](const SearchPoint& point) { return cost_of(gains_at(point)); },
                                                {std::log(share * fitted_radps), 0}, {0.4, -0.2}, {1e-4, 0, 150, {}});
        if (result.cost >= best_cost) continue;
        best_cost = result.cost;
        gains = gains_at(result.point);
    }
}

}  // namespace

LoopShape loop_shape(double kp, double kd, double inertia_kgm2, double damping_ps) {
    const double frequency_radps = std::sqrt(kp / inertia_kgm2);
    return {frequency_radps, kp > 0 ? (kd / inertia_kgm2 + damping_ps) / (2 * frequency_radps) : 0};
}

AxisTrial try_gains(const Scenario& scenario, const PdGains& gains, int axis, const TuningGoal& goal) {
    const Scenario bench = on_bench(scenario);
    const Vehicle& vehicle = bench.vehicle;
    const double step_rad = radians(goal.step_deg);
    Command command;
    command.gains = gains;
    command.desired = {axis == 2 ? step_rad : 0, axis == 0 ? step_rad : 0, axis == 1 ? step_rad : 0};
    State state = initial_state(bench);
    const double inertia_kgm2 = vehicle.inertia_with_fuel_kgm2(state.fuel_kg)[axis];
    const double quickest_s =
        step_rad / vehicle.turn_rate_radps + 2 * std::sqrt(step_rad * inertia_kgm2 / vehicle.max_torque_nm()[axis]);
    const double duration_s = std::min(8 + 4 * quickest_s, kLongestTrial_s);

    Line response{{0, 0}};
    while (state.time_s < duration_s) {
        state = step(bench, state, command);
        response.emplace_back(
            state.time_s,
            2 * arctan2(glm::dvec3(state.attitude.x, state.attitude.y, state.attitude.z)[axis], state.attitude.w) /
                step_rad);
    }
    AxisTrial trial{loop_shape(axis == 1 ? gains.kp_yaw : gains.kp, axis == 1 ? gains.kd_yaw : gains.kd, inertia_kgm2,
                               bench.attitude.damping_ps),
                    measure_step(response), state.fuel_used_kg};
    // One that never settles costs the whole trial, and more the further off it ends, which gives the search a slope.
    trial.cost = trial.metrics.settling_s.value_or(duration_s * (1 + std::abs(response.back().y - 1))) +
                 goal.overshoot_weight * 100 * trial.metrics.overshoot +
                 goal.fuel_weight * trial.fuel_kg * vehicle.rcs_exhaust_mps / vehicle.rcs_thrust_n;
    return trial;
}

PdGains tune_gains(const Scenario& scenario, const TuningGoal& goal) {
    PdGains gains = scenario.attitude.gains;
    tune_pair(scenario, goal, {2, 0}, &PdGains::kp, &PdGains::kd, gains);
    tune_pair(scenario, goal, {1}, &PdGains::kp_yaw, &PdGains::kd_yaw, gains);
    return gains;
}

}  // namespace lander

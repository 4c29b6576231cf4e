#include "lander/analysis/tuning.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "lander/io/text.hpp"
#include "lander/pilots/nelder_mead.hpp"
#include "lander/sim/attitude_control.hpp"
#include "lander/sim/math.hpp"
#include "lander/sim/tick.hpp"

namespace lander {
namespace {

constexpr int kPitchAxis = 0;
constexpr int kYawAxis = 1;
constexpr int kRollAxis = 2;

constexpr double kShortestStep_s = 0.005;  // a finer tick only makes the search slow

/// Weightless, and with nothing to touch. Contact would stop the clock, and the trial would never end. Nothing is
/// broken or disturbed, since a step would then never settle.
Scenario on_bench(Scenario scenario) {
    scenario.world.gravity_mps2 = 0;
    scenario.target = {};
    scenario.errors = {};
    scenario.faults = {};
    scenario.world.step_s = std::max(scenario.world.step_s, kShortestStep_s);
    scenario.vehicle.restartable = scenario.vehicle.unlimited_fuel = true;
    scenario.start = {.height_m = 1e4, .datum = HeightDatum::Peak, .fuel_fraction = scenario.start.fuel_fraction};
    return scenario;
}

/// To four figures, so that the gains printed are the gains that were tried.
double rounded(double gain) {
    return parse_number(fmt::format("{:.3e}", gain)).value_or(0);
}

/// Long enough for any good gains to settle. The quickest turn is bounded by the turn rate and by the torque.
double trial_duration_s(const Vehicle& vehicle, int axis, double step_rad, double inertia_kgm2) {
    constexpr double kShortestTrial_s = 8;
    constexpr double kLongestTrial_s = 120;  // bounds the search's time for a very weak vehicle
    constexpr double kTurnsPerTrial = 4;
    const double quickest_s =
        step_rad / vehicle.turn_rate_radps + 2 * std::sqrt(step_rad * inertia_kgm2 / vehicle.max_torque_nm()[axis]);
    return std::min(kShortestTrial_s + kTurnsPerTrial * quickest_s, kLongestTrial_s);
}

/// For a turn about that axis alone, whose quaternion holds the sine and cosine of half the angle.
double turned_rad(const State& state, int axis) {
    const glm::dvec3 sines(state.attitude.x, state.attitude.y, state.attitude.z);
    return 2 * arctan2(sines[axis], state.attitude.w);
}

/// Searches for one pair of `gains`, by the summed cost of steps about `axes`.
void tune_pair(const Scenario& scenario, const TuningGoal& goal, const std::vector<int>& axes, double PdGains::*kp,
               double PdGains::*kd, PdGains& gains) {
    const auto cost_of = [&](const PdGains& tried) {
        double sum = 0;
        for (const int axis : axes) sum += try_gains(scenario, tried, axis, goal).cost;
        return sum;
    };
    const Vehicle& vehicle = scenario.vehicle;
    const double inertia_kgm2 = vehicle.inertia_with_fuel_kgm2(scenario.start.fuel_fraction * vehicle.fuel_kg)[axes[0]];
    // A tick multiplies the rate by 1 - kd·step / I, so the loop goes unstable at kd = 2·I / step. This is half of
    // that, with an empty tank.
    const double most_kd = vehicle.inertia_with_fuel_kgm2(0)[axes[0]] / scenario.world.step_s;
    const double most_kp = most_kd / scenario.world.step_s;
    // A point is the logarithms of the frequency ω and the damping ratio ζ, with kp = I·ω² and kd = 2·I·ζ·ω. In those
    // terms the valley is round, and the gains stay positive.
    const auto gains_at = [&](const SearchPoint& point) {
        PdGains tried = gains;
        tried.*kp = rounded(std::min(inertia_kgm2 * std::exp(2 * point[0]), most_kp));
        tried.*kd = rounded(std::min(inertia_kgm2 * 2 * std::exp(point[0] + point[1]), most_kd));
        return tried;
    };
    // Settling time jumps as each swing enters the band, which makes local minima. So it starts from critical damping
    // at three frequencies: below, at and above that of the vehicle's own gains.
    constexpr std::array kStartingShares{0.3, 1.0, 2.5};
    const SearchPoint first_steps{0.4, -0.2};  // half as fast again, and a little less damped
    // The tolerance is about that of the four figures that the gains are rounded to.
    const SearchLimits limits{
        .point_tolerance = 1e-4, .good_enough_cost = 0, .max_evaluations = 150, .out_of_budget = {}};
    const double fitted_radps = std::sqrt(fitted_gains(vehicle).*kp / vehicle.inertia_kgm2[axes[0]]);
    double best_cost = cost_of(gains);
    for (const double share : kStartingShares) {
        const SearchResult result = nelder_mead([&](const SearchPoint& point) { return cost_of(gains_at(point)); },
                                                {std::log(share * fitted_radps), 0}, first_steps, limits);
        if (result.cost >= best_cost) continue;
        best_cost = result.cost;
        gains = gains_at(result.point);
    }
}

}  // namespace

// The loop is I·θ'' + (kd + I·damping)·θ' + kp·θ = 0. In the standard form, θ'' + 2ζω·θ' + ω²·θ = 0.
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
    command.desired = {axis == kRollAxis ? step_rad : 0, axis == kPitchAxis ? step_rad : 0,
                       axis == kYawAxis ? step_rad : 0};
    State state = initial_state(bench);
    const double inertia_kgm2 = vehicle.inertia_with_fuel_kgm2(state.fuel_kg)[axis];
    const double duration_s = trial_duration_s(vehicle, axis, step_rad, inertia_kgm2);

    Line response{{0, 0}};
    while (state.time_s < duration_s) {
        state = step(bench, state, command);
        response.emplace_back(state.time_s, turned_rad(state, axis) / step_rad);
    }
    const bool is_yaw = axis == kYawAxis;
    const LoopShape shape = loop_shape(is_yaw ? gains.kp_yaw : gains.kp, is_yaw ? gains.kd_yaw : gains.kd, inertia_kgm2,
                                       bench.attitude.damping_ps);
    AxisTrial trial{shape, measure_step(response), state.fuel_used_kg};
    // One that never settles costs the whole trial, and more the further off it ends, which gives the search a slope.
    trial.cost = trial.metrics.settling_s.value_or(duration_s * (1 + std::abs(response.back().y - 1))) +
                 goal.overshoot_weight * 100 * trial.metrics.overshoot +
                 goal.fuel_weight * trial.fuel_kg * vehicle.rcs_exhaust_mps / vehicle.rcs_thrust_n;
    return trial;
}

PdGains tune_gains(const Scenario& scenario, const TuningGoal& goal) {
    PdGains gains = scenario.attitude.gains;
    tune_pair(scenario, goal, {kRollAxis, kPitchAxis}, &PdGains::kp, &PdGains::kd, gains);
    tune_pair(scenario, goal, {kYawAxis}, &PdGains::kp_yaw, &PdGains::kd_yaw, gains);
    return gains;
}

}  // namespace lander

// Three estimators work together.
//
// - The engine's lag and flow are read off exactly, since the throttle and the fuel gauge have no noise.
// - A Kalman filter has the state (vx, vy, strength). In a tick the velocity gains what gravity gives, plus `strength`
//   times what the briefed engine would give. So a velocity that keeps outrunning its prediction raises the strength.
// - The position is dead-reckoned from that velocity, and pulled gently towards what is measured.
#include "lander/pilots/navigator.hpp"

#include <glm/matrix.hpp>

#include <algorithm>
#include <utility>

#include "lander/pilots/handling.hpp"
#include "lander/pilots/planner/problem.hpp"
#include "lander/sim/math.hpp"
#include "lander/sim/tick.hpp"

namespace lander {
namespace {

// A pilot is not told how good its sensors and engine are, so the filter assumes these. Each is one sigma.
constexpr double kVelocityNoise_mps = 0.05;
constexpr double kStrengthDoubt = 0.04;
// How far each may wander in a second. Without them the filter would grow so sure that it stopped listening.
constexpr double kVelocityWalk_mps = 0.002;
constexpr double kStrengthWalk = 0.001;

// The doubt at which the engine counts as measured. A burn of 0.1 s leaves several times this, and can mislead.
constexpr double kMeasuredStrengthDoubt = 0.004;
// The strength is kept in this range, because guidance divides by it.
constexpr double kLeastStrength = 0.01;
constexpr double kMostStrength = 100;
// A longer memory would smooth the position more, and let an error in the velocity build up for longer.
constexpr double kPositionMemory_s = 3;

constexpr int kStrengthIndex = 2;

/// How the position and velocity change with the engine off.
planner::Motion<double> coasting_rates(const Scenario& briefing, double y_m, const glm::dvec2& velocity_mps) {
    return planner::rates_of<double>(planner::dynamics_of(briefing), {0, y_m, velocity_mps.x, velocity_mps.y}, 0, 0);
}

}  // namespace

void EngineEstimate::apply_to(Scenario& model) const {
    model.errors.exhaust_scale = strength;
    model.vehicle.burn_rate_kgps = burn_rate_kgps;
    model.vehicle.throttle_lag_s = lag_s;
}

Navigator::Navigator(const Scenario& briefing) : briefing_(briefing_of(briefing)) {
    estimate_.engine.burn_rate_kgps = briefing.vehicle.burn_rate_kgps;
    estimate_.engine.lag_s = briefing.vehicle.throttle_lag_s;
    covariance_[kStrengthIndex][kStrengthIndex] = square(kStrengthDoubt);
}

const Estimate& Navigator::update(const Measurement& measurement) {
    const State& seen = measurement.seen;
    const State before = std::exchange(estimate_.state, seen);
    if (samples_ > 0) learn_lag_and_flow(before, seen);
    // The pad holds a lander up, which the filter does not know of. So it starts afresh at lift-off.
    samples_ = before.on_start_pad ? 1 : samples_ + 1;
    if (samples_ == 1) {
        covariance_[0][0] = covariance_[1][1] = square(kVelocityNoise_mps);
    } else {
        filter_velocity(before, seen);
        filter_position(before, seen);
    }
    return estimate_;
}

void Navigator::learn_lag_and_flow(const State& before, const State& seen) {
    // Smaller figures than these would be mostly rounding.
    constexpr double kLeastThrottleChange = 1e-5;
    constexpr double kLeastLagChange_s = 1e-6;
    constexpr double kLeastThrottle = 0.01;
    constexpr double kLeastFlowChange = 1e-4;

    EngineEstimate& engine = estimate_.engine;
    const double step_s = briefing_.world.step_s;
    const double throttle = seen.actuation.throttle;
    if (const double change = throttle - before.actuation.throttle; std::abs(change) > kLeastThrottleChange) {
        // A first-order lag obeys lag · rate of change = goal - throttle.
        const double lag_s = step_s * (settled_throttle(briefing_.vehicle, commanded_throttle_) - throttle) / change;
        if (lag_s > engine.lag_s + kLeastLagChange_s) engine.lag_s = lag_s;
    }
    if (throttle > kLeastThrottle && has_fuel(briefing_.vehicle, seen) && !seen.actuation.afterburner) {
        const double flow_kgps = (seen.fuel_used_kg - before.fuel_used_kg) / step_s - seen.actuation.turning_flow_kgps;
        const double burn_rate_kgps = flow_kgps / throttle;
        if (std::abs(burn_rate_kgps / engine.burn_rate_kgps - 1) > kLeastFlowChange) {
            engine.burn_rate_kgps = burn_rate_kgps;
        }
    }
}

void Navigator::filter_velocity(const State& before, const State& seen) {
    const Vehicle& vehicle = briefing_.vehicle;
    EngineEstimate& engine = estimate_.engine;
    const double step_s = briefing_.world.step_s;

    // Predict.
    const double thrust_n =
        has_fuel(vehicle, seen) ? seen.actuation.throttle * (engine.burn_rate_kgps * vehicle.exhaust_mps) : 0;
    const glm::dvec2 nominal_mps = glm::dvec2(thrust_axis(before.attitude) + thrust_axis(seen.attitude)) *
                                   (0.5 * step_s * thrust_n / vehicle.mass_kg((before.fuel_kg + seen.fuel_kg) / 2));
    const auto falling = coasting_rates(briefing_, before.position_m.y, before.velocity_mps);
    glm::dvec3 belief(
        before.velocity_mps + nominal_mps * engine.strength + glm::dvec2(falling.vx_mps, falling.vy_mps) * step_s,
        engine.strength);

    // P becomes F·P·Fᵀ + Q. F is the identity, but for the velocity gaining nominal_mps for each unit of strength.
    const glm::dvec3 coupling(nominal_mps, 0);
    const glm::dvec3 with_strength = covariance_[kStrengthIndex];
    covariance_ += glm::outerProduct(coupling, with_strength + coupling * with_strength.z) +
                   glm::outerProduct(with_strength, coupling);
    covariance_[0][0] += square(kVelocityWalk_mps) * step_s;
    covariance_[1][1] += square(kVelocityWalk_mps) * step_s;
    double& strength_variance = covariance_[kStrengthIndex][kStrengthIndex];
    if (strength_variance < square(kMeasuredStrengthDoubt) && thrust_n > 0) {
        strength_variance += square(kStrengthWalk) * step_s;
    }

    // Correct. The two axes have independent noise, so they are taken one at a time, and no matrix is inverted.
    for (const int axis : {0, 1}) {
        const glm::dvec3 shared = covariance_[axis];
        const glm::dvec3 gain = shared * (1 / (shared[axis] + square(kVelocityNoise_mps)));
        belief += gain * (seen.velocity_mps[axis] - belief[axis]);
        covariance_ -= glm::outerProduct(gain, shared);
    }
    estimate_.state.velocity_mps = belief;
    engine.strength = std::clamp(belief.z, kLeastStrength, kMostStrength);
    engine.is_measured = strength_variance < square(kMeasuredStrengthDoubt);
}

void Navigator::filter_position(const State& before, const State& seen) {
    const Terrain& terrain = *briefing_.terrain;
    State& state = estimate_.state;
    const double step_s = briefing_.world.step_s;
    const auto moving =
        coasting_rates(briefing_, before.position_m.y, (before.velocity_mps + state.velocity_mps) * 0.5);
    const glm::dvec2 expected_m = before.position_m + glm::dvec2(moving.x_m, moving.y_m) * step_s;
    const glm::dvec2 surprise_m(terrain.offset_m(expected_m.x, seen.position_m.x), seen.position_m.y - expected_m.y);
    // A plain average at first, until there are enough samples to fill the memory.
    const double gain = std::max(1 / samples_, step_s / (kPositionMemory_s + step_s));
    state.position_m = seen.position_m - surprise_m * (1 - gain);
    state.position_m.x = wrap_positive(state.position_m.x, terrain.width_m());
}

}  // namespace lander

#include "lander/pilots/estimator.hpp"

#include <glm/matrix.hpp>

#include <algorithm>
#include <utility>

#include "lander/pilots/planner/problem.hpp"
#include "lander/sim/math.hpp"
#include "lander/sim/tick.hpp"

namespace lander {
namespace {

// The pilot is not told how good its sensors and engine are, so it assumes these, each one sigma.
constexpr double kVelocityNoise_mps = 0.05;
constexpr double kStrengthDoubt = 0.04;
constexpr double kKnownStrength = 0.004;     // a burn of a tenth of a second leaves several times this, and may mislead
constexpr double kVelocityWalk_mps = 0.002;  // in a second, as is the next
constexpr double kStrengthWalk = 0.001;
constexpr double kPositionMemory_s = 3;

}  // namespace

Estimator::Estimator(Scenario briefing) : model_(std::move(briefing)) {
    covariance_[2][2] = square(kStrengthDoubt);
}

bool Estimator::knows_engine() const {
    return covariance_[2][2] < square(kKnownStrength);
}

void Estimator::learn_lag_and_flow(const State& before, const State& seen) {
    constexpr double kTellingChange = 1e-5;
    constexpr double kTellingThrottle = 0.01;
    Vehicle& vehicle = model_.vehicle;
    const double step_s = model_.world.step_s;
    const double throttle = seen.actuation.throttle;
    if (const double change = throttle - before.actuation.throttle; std::abs(change) > kTellingChange) {
        const double lag_s = step_s * (settled_throttle(vehicle, command_.throttle) - throttle) / change;
        if (lag_s > vehicle.throttle_lag_s + 1e-6) vehicle.throttle_lag_s = lag_s;
    }
    if (throttle > kTellingThrottle && seen.fuel_kg > 0 && !seen.actuation.afterburner) {
        const double flow_kgps = (seen.fuel_used_kg - before.fuel_used_kg) / step_s - seen.actuation.turning_flow_kgps;
        if (std::abs(flow_kgps / throttle / vehicle.burn_rate_kgps - 1) > 1e-4)
            vehicle.burn_rate_kgps = flow_kgps / throttle;
    }
}

void Estimator::correct(int axis, double measured_mps, glm::dvec3& belief) {
    const glm::dvec3 shared = covariance_[axis];
    const glm::dvec3 gain = shared * (1 / (shared[axis] + square(kVelocityNoise_mps)));
    belief += gain * (measured_mps - belief[axis]);
    covariance_ -= glm::outerProduct(gain, shared);
}

const State& Estimator::update(const State& seen) {
    const State before = std::exchange(estimate_, seen);
    if (samples_ > 0) learn_lag_and_flow(before, seen);
    samples_ = before.on_start_pad ? 1 : samples_ + 1;
    if (samples_ == 1) {
        covariance_[0][0] = covariance_[1][1] = square(kVelocityNoise_mps);
        return estimate_;
    }

    const Vehicle& vehicle = model_.vehicle;
    const double step_s = model_.world.step_s;
    const double thrust_n = seen.fuel_kg > 0 ? seen.actuation.throttle * vehicle.full_thrust_n() : 0;
    const glm::dvec2 nominal_mps = glm::dvec2(thrust_axis(before.attitude) + thrust_axis(seen.attitude)) *
                                   (0.5 * step_s * thrust_n / vehicle.mass_kg((before.fuel_kg + seen.fuel_kg) / 2));
    double& strength = model_.errors.exhaust_scale;
    const planner::Dynamics dynamics = planner::dynamics_of(model_);
    const auto free_rates = [&](const glm::dvec2& velocity_mps) {
        return planner::rates_of<double>(dynamics, {0, before.position_m.y, velocity_mps.x, velocity_mps.y}, 0, 0);
    };
    const auto falling = free_rates(before.velocity_mps);
    const glm::dvec2 expected_mps =
        before.velocity_mps + nominal_mps * strength + glm::dvec2(falling.vx_mps, falling.vy_mps) * step_s;

    // The velocity gains nominal_mps for each unit of strength, and so shares in its doubt.
    const glm::dvec3 coupling(nominal_mps, 0);
    const glm::dvec3 with_strength = covariance_[2];
    covariance_ += glm::outerProduct(coupling, with_strength + coupling * with_strength.z) +
                   glm::outerProduct(with_strength, coupling);
    covariance_[0][0] += square(kVelocityWalk_mps) * step_s;
    covariance_[1][1] += square(kVelocityWalk_mps) * step_s;
    if (knows_engine() && thrust_n > 0) covariance_[2][2] += square(kStrengthWalk) * step_s;
    glm::dvec3 belief(expected_mps, strength);
    for (const int axis : {0, 1}) correct(axis, seen.velocity_mps[axis], belief);
    estimate_.velocity_mps = belief;
    strength = std::clamp(belief.z, 0.01, 100.0);

    const auto moving = free_rates((before.velocity_mps + estimate_.velocity_mps) * 0.5);
    const glm::dvec2 expected_m = before.position_m + glm::dvec2(moving.x_m, moving.y_m) * step_s;
    const glm::dvec2 surprise_m(model_.terrain->offset_m(expected_m.x, seen.position_m.x),
                                seen.position_m.y - expected_m.y);
    // A plain average until there are enough samples to fill the memory.
    estimate_.position_m -= surprise_m * (1 - std::max(1 / samples_, step_s / (kPositionMemory_s + step_s)));
    estimate_.position_m.x = wrap_positive(estimate_.position_m.x, model_.terrain->width_m());
    return estimate_;
}

}  // namespace lander

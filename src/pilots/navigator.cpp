#include "lander/pilots/navigator.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <utility>

#include "lander/sim/math.hpp"
#include "lander/sim/tick.hpp"

namespace lander {
namespace {

// How long the filter takes to believe its sensors over its model.
constexpr double kVelocityMemory_s = 0.3;
constexpr double kPositionMemory_s = 0.8;
constexpr double kThrustMemory_s = 2;
constexpr double kTellingThrust_mps2 = 0.5;  // less says little about the engine

}  // namespace

Navigator::Navigator(Scenario briefing) : model_(std::move(briefing)) {}

void Navigator::learn_lag(double throttle_before, double throttle) {
    constexpr double kTellingChange = 1e-5;
    const double change = throttle - throttle_before;
    if (std::abs(change) < kTellingChange) return;
    const double lag_s =
        model_.world.step_s * (settled_throttle(model_.vehicle, command_.throttle) - throttle) / change;
    if (lag_s > model_.vehicle.throttle_lag_s + 1e-6) model_.vehicle.throttle_lag_s = lag_s;
}

const State& Navigator::update(const State& seen) {
    const State before = std::exchange(estimate_, seen);
    samples_ = before.on_start_pad ? 1 : samples_ + 1;
    if (samples_ == 1) return estimate_;

    learn_lag(before.actuation.throttle, seen.actuation.throttle);
    const Vehicle& vehicle = model_.vehicle;
    const double step_s = model_.world.step_s;
    const double thrust_n =
        seen.fuel_kg > 0 ? seen.actuation.throttle * vehicle.burn_rate_kgps * vehicle.exhaust_mps : 0;
    const glm::dvec2 nominal_mps2 = glm::dvec2(thrust_axis(before.attitude) + thrust_axis(seen.attitude)) *
                                    (0.5 * thrust_n / vehicle.mass_kg((before.fuel_kg + seen.fuel_kg) / 2));
    double& strength = model_.errors.exhaust_scale;
    const glm::dvec2 expected_mps =
        before.velocity_mps + (nominal_mps2 * strength - glm::dvec2(0, model_.world.gravity_mps2)) * step_s;
    const glm::dvec2 expected_m = before.position_m + (before.velocity_mps + expected_mps) * (step_s / 2);

    const glm::dvec2 surprise_mps = seen.velocity_mps - expected_mps;
    const glm::dvec2 surprise_m(model_.terrain->offset_m(expected_m.x, seen.position_m.x),
                                seen.position_m.y - expected_m.y);
    // A plain average until there are enough samples to fill the memory.
    const auto gain = [&](double memory_s) { return std::max(1 / samples_, step_s / (memory_s + step_s)); };
    estimate_.velocity_mps -= surprise_mps * (1 - gain(kVelocityMemory_s));
    estimate_.position_m -= surprise_m * (1 - gain(kPositionMemory_s));
    estimate_.position_m.x = wrap_positive(estimate_.position_m.x, model_.terrain->width_m());

    const double evidence_s =
        glm::dot(surprise_mps, nominal_mps2) / (glm::dot(nominal_mps2, nominal_mps2) + square(kTellingThrust_mps2));
    strength = std::clamp(strength + evidence_s / kVelocityMemory_s * (step_s / kThrustMemory_s), 0.1, 10.0);
    return estimate_;
}

}  // namespace lander

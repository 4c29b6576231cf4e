// Four estimators work together.
//
// - The engine's lag and flow are read off exactly, since the throttle and the fuel gauge have no noise.
// - A Kalman filter has the state (vx, vy, strength). In a tick the velocity gains what gravity gives, plus `strength`
//   times what the briefed engine would give. So a velocity that keeps outrunning its prediction raises the strength.
// - The position is dead-reckoned from that velocity, and pulled gently towards what is measured.
// - The disturbance is the torque that would explain how the body's rates differ from their prediction, smoothed.
//
// With inertial sensors the state has been filtered already, and the accelerometer shows the strength.
#include "lander/pilots/navigator.hpp"

#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <utility>

#include "lander/pilots/handling.hpp"
#include "lander/pilots/planner/motion.hpp"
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

/// How the position and velocity change with the engine off.
planner::Motion<double> coasting_rates(const Scenario& briefing, double y_m, const glm::dvec2& velocity_mps) {
    const World& world = briefing.world;
    const planner::Dynamics falling{world.gravity_mps2, world.is_round() ? 1 / world.radius_m : 0};
    return planner::rates_of<double>(falling, {0, y_m, velocity_mps.x, velocity_mps.y}, 0, 0);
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
    covariance_.ss = square(kStrengthDoubt);
}

[[gnu::flatten]] const Estimate& Navigator::update(const Measurement& measurement) {
    const State& seen = measurement.seen;
    const State before = std::exchange(estimate_.state, seen);
    if (samples_ > 0) learn_lag_and_flow(before, seen);
    // Few flights are disturbed, so until one proves to be it is only sampled.
    constexpr std::int64_t kTicksPerSample = 16;
    if (samples_ > 0 && (is_disturbed_ || seen.tick % kTicksPerSample == 0)) learn_disturbance(before, seen);
    // The pad holds a lander up, which the filter does not know of. So it starts afresh at lift-off.
    samples_ = before.on_start_pad || seen.on_start_pad ? 1 : samples_ + 1;
    if (samples_ == 1) {
        covariance_.xx = covariance_.yy = square(kVelocityNoise_mps);
    } else if (measurement.thrust_mps2) {
        learn_strength(before, seen, *measurement.thrust_mps2);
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
    constexpr double kLeastFaintFlowChange = 0.06;  // under that throttle, only a fault is believed

    EngineEstimate& engine = estimate_.engine;
    const double step_s = briefing_.world.step_s;
    const double throttle = seen.actuation.throttle;
    if (const double change = throttle - before.actuation.throttle; std::abs(change) > kLeastThrottleChange) {
        // A first-order lag obeys lag · rate of change = goal - throttle.
        const double lag_s = step_s * (settled_throttle(briefing_.vehicle, command_.throttle) - throttle) / change;
        if (lag_s > engine.lag_s + kLeastLagChange_s) engine.lag_s = lag_s;
    }
    if (throttle > kLeastThrottleChange && has_fuel(briefing_.vehicle, seen) && !seen.actuation.afterburner) {
        const double flow_kgps = (seen.fuel_used_kg - before.fuel_used_kg) / step_s - seen.actuation.turning_flow_kgps;
        const double burn_rate_kgps = flow_kgps / throttle;
        const double least_change = throttle > kLeastThrottle ? kLeastFlowChange : kLeastFaintFlowChange;
        if (std::abs(burn_rate_kgps / engine.burn_rate_kgps - 1) > least_change) engine.burn_rate_kgps = burn_rate_kgps;
    }
}

[[gnu::noinline]] void Navigator::learn_disturbance(const State& before, const State& seen) {
    constexpr double kTellingShare = 1e-4;  // of a thruster's torque, and far above rounding
    constexpr double kMemory_s = 0.15;      // quicker than the attitude, and long enough to smooth a gyro's noise
    if (briefing_.attitude.model != AttitudeModel::Rcs || before.on_start_pad || seen.tick != before.tick + 1) return;
    // The protocol's observations do not have the levels, so they are worked out.
    const glm::dvec3 level = seen.actuation.turning_flow_kgps > 0
                                 ? seen.actuation.rcs_level
                                 : actuate(briefing_, before, sanitized(command_)).rcs_level;
    const double step_s = briefing_.world.step_s;
    const glm::dvec3 most_nm = briefing_.vehicle.max_torque_nm();
    const glm::dvec3 inertia_kgm2 = briefing_.inertia_kgm2((before.fuel_kg + seen.fuel_kg) / 2);
    const Rotation expected = rotate({before.attitude, before.body_rate_radps}, level * most_nm, inertia_kgm2,
                                     briefing_.attitude.damping_ps, step_s);
    const glm::dvec3 unexplained_nm = (seen.body_rate_radps - expected.body_rate_radps) * inertia_kgm2 / step_s;
    is_disturbed_ = is_disturbed_ || glm::length(unexplained_nm / most_nm) > kTellingShare;
    if (!is_disturbed_) return;
    glm::dvec3& disturbance_nm = estimate_.disturbance_nm;
    disturbance_nm += (unexplained_nm - disturbance_nm) * (step_s / (kMemory_s + step_s));
    learn_turning_share(before, level.z);
    if (glm::length(disturbance_nm / most_nm) < square(kTellingShare)) {
        disturbance_nm = glm::dvec3(0);
        is_disturbed_ = false;
    }
}

/// A disturbance takes its torque from the thruster that fights it. If the other does not answer, the disturbance is
/// all that there is to turn that way with.
void Navigator::learn_turning_share(const State& before, double roll_level) {
    constexpr double kTellingChange = 0.8;
    constexpr double kLeastShare = 0.04;
    constexpr double kTellingLevel = 0.5;
    constexpr double kSettling_s = 0.45;  // for the disturbance to be known
    const double disturbing_share = estimate_.disturbance_nm.z / briefing_.vehicle.max_torque_nm().z;
    double share = 1 - std::abs(disturbing_share);
    if (roll_level != 0) {
        unanswered_s_ = 0;
    } else if (const double asked = actuate(briefing_, before, sanitized(command_)).rcs_level.z;
               std::abs(asked) > kTellingLevel) {
        unanswered_s_ += briefing_.world.step_s;
        if (unanswered_s_ > kSettling_s) share = std::min(share, std::copysign(1.0, asked) * disturbing_share);
    }
    if (share < kTellingChange * estimate_.turning_share) estimate_.turning_share = std::max(share, kLeastShare);
}

void Navigator::learn_strength(const State& before, const State& seen, double felt_mps2) {
    // The accelerometer's bias does not average away, so it is counted as several times as much noise.
    constexpr double kBiasRepeats = 25;
    constexpr double kLeastNoise_mps2 = 0.01;
    const Vehicle& vehicle = briefing_.vehicle;
    const SensorSettings& sensors = briefing_.sensors;
    EngineEstimate& engine = estimate_.engine;
    if (!has_fuel(vehicle, seen) || seen.actuation.throttle == 0) return;
    // Thrust out of the plane moves nothing, and so is not felt.
    const double nominal_mps2 = seen.actuation.throttle * engine.burn_rate_kgps * vehicle.exhaust_mps /
                                vehicle.mass_kg((before.fuel_kg + seen.fuel_kg) / 2) *
                                (1 - square(thrust_axis(seen.attitude).z));
    const double noise = square(kLeastNoise_mps2) + square(sensors.accel_noise_mps2) +
                         kBiasRepeats * square(sensors.accel_bias_sigma_mps2);
    double& doubt = covariance_.ss;
    doubt += square(kStrengthWalk) * briefing_.world.step_s;
    const double gain = doubt * nominal_mps2 / (doubt * square(nominal_mps2) + noise);
    doubt -= gain * nominal_mps2 * doubt;
    engine.strength = std::clamp(engine.strength + gain * (felt_mps2 - engine.strength * nominal_mps2), kLeastStrength,
                                 kMostStrength);
    engine.is_measured = doubt < square(kMeasuredStrengthDoubt);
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
    glm::dvec2 expected_mps =
        before.velocity_mps + nominal_mps * engine.strength + glm::dvec2(falling.vx_mps, falling.vy_mps) * step_s;
    if (briefing_.limits.translation && has_fuel(vehicle, seen)) {
        expected_mps += glm::dvec2(seen.attitude * glm::dvec3(translation_levels(briefing_, command_), 0)) *
                        (vehicle.rcs_thrust_n * step_s / vehicle.mass_kg(seen.fuel_kg));
    }

    // P becomes F·P·Fᵀ + Q. F is the identity, but for the velocity gaining nominal_mps for each unit of strength.
    Covariance p = covariance_;
    const double xs = p.xs + nominal_mps.x * p.ss;
    const double ys = p.ys + nominal_mps.y * p.ss;
    p.xx += nominal_mps.x * (p.xs + xs) + square(kVelocityWalk_mps) * step_s;
    p.yy += nominal_mps.y * (p.ys + ys) + square(kVelocityWalk_mps) * step_s;
    p.xy += nominal_mps.x * p.ys + nominal_mps.y * xs;
    if (p.ss < square(kMeasuredStrengthDoubt) && thrust_n > 0) p.ss += square(kStrengthWalk) * step_s;

    // Correct. With a noise variance r, and S the velocity's own covariance plus r, the velocity's gain is 1 − r·S⁻¹.
    constexpr double kNoise = square(kVelocityNoise_mps);
    const double per_determinant = 1 / ((p.xx + kNoise) * (p.yy + kNoise) - square(p.xy));
    const auto over_s = [&](double x, double y) {
        return glm::dvec2((p.yy + kNoise) * x - p.xy * y, (p.xx + kNoise) * y - p.xy * x) * per_determinant;
    };
    const glm::dvec2 surprise = over_s(seen.velocity_mps.x - expected_mps.x, seen.velocity_mps.y - expected_mps.y);
    const glm::dvec2 of_x = over_s(p.xx, p.xy);
    const glm::dvec2 of_y = over_s(p.xy, p.yy);
    const glm::dvec2 of_strength = over_s(xs, ys);
    covariance_ = {kNoise * of_x.x,        kNoise * of_y.y,        kNoise * of_x.y,
                   kNoise * of_strength.x, kNoise * of_strength.y, p.ss - xs * of_strength.x - ys * of_strength.y};
    estimate_.state.velocity_mps = seen.velocity_mps - surprise * kNoise;
    engine.strength = std::clamp(engine.strength + xs * surprise.x + ys * surprise.y, kLeastStrength, kMostStrength);
    engine.is_measured = covariance_.ss < square(kMeasuredStrengthDoubt);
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

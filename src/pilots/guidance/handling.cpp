#include "lander/pilots/handling.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "lander/sim/math.hpp"
#include "lander/sim/orbit.hpp"
#include "pilots/guidance/shared_rules.hpp"

namespace lander {
namespace {

constexpr double kLeastAcceleration_mps2 = 1e-3;  // so that it can divide
constexpr double kUsualLean_rad = 0.5;            // about 29°: the size of turn that the rules of thumb are made for
constexpr double kInfinity = std::numeric_limits<double>::infinity();

/// A turn of θ from rest to rest, at the angular acceleration a, peaks at √(θ·a). With weak thrusters that is less than
/// the vehicle's turn rate.
double usable_turn_rate_of(const Scenario& model) {
    const Vehicle& vehicle = model.vehicle;
    if (model.attitude.model != AttitudeModel::Rcs) return vehicle.turn_rate_radps;
    return std::min(vehicle.turn_rate_radps,
                    std::sqrt(kUsualLean_rad * vehicle.max_torque_nm().z / vehicle.inertia_kgm2.z));
}

double gravity_at(const World& world, double y_m) {
    return world.is_round() ? world.gravity_mps2 * square(world.radius_m / (world.radius_m + y_m)) : world.gravity_mps2;
}

/// Under the PD law, a steady turn needs Kp·error = Kd·rate, so the attitude trails its command by Kd/Kp seconds.
double attitude_lag_of(const Scenario& model) {
    const PdGains& gains = model.attitude.gains;
    constexpr double kLeast_s = 0.3;  // keeps the outer loops gentle when the attitude is instant
    constexpr double kMost_s = 5;     // keeps them moving when the gains are hopeless
    if (model.attitude.model != AttitudeModel::Rcs) return kLeast_s;
    return gains.kp > 0 ? std::clamp(gains.kd / gains.kp, kLeast_s, kMost_s) : kMost_s;
}

/// Whether even an instant, upright burn would meet the ground that it drifts over at more than the limit. The lander
/// gets lighter, so its braking a grows steadily, by j each second.
bool falls_too_fast(const Scenario& model, const State& state, const Handling& handling) {
    constexpr int kSamples = 8;
    const Vehicle& vehicle = model.vehicle;
    const double sink_mps = -state.velocity_mps.y;
    const double excess_mps = sink_mps - model.limits.vertical_mps;
    if (excess_mps <= 0) return false;
    const double a = handling.climb_mps2();
    const double j =
        vehicle.unlimited_fuel ? 0 : handling.thrust_mps2 * vehicle.burn_rate_kgps / vehicle.mass_kg(state.fuel_kg);
    const double slowing_s = 2 * excess_mps / (a + std::sqrt(square(a) + 2 * j * excess_mps));
    State later = state;
    for (int i = 1; i <= kSamples; ++i) {
        const double t = slowing_s * i / kSamples;
        later.position_m = state.position_m + glm::dvec2(state.velocity_mps.x, -sink_mps + (a / 2 + j * t / 6) * t) * t;
        if (later.position_m.y < state.position_m.y - height_over_ground_m(model, state) &&
            height_over_ground_m(model, later) < 0)
            return true;
    }
    return false;
}

}  // namespace

Handling::Handling(const Scenario& model, const State& state)
    : gravity_mps2(gravity_at(model.world, state.position_m.y)),
      thrust_mps2(model.vehicle.full_thrust_n() * model.errors.exhaust_scale / model.vehicle.mass_kg(state.fuel_kg)),
      delta_v_mps(model.vehicle.unlimited_fuel
                      ? kInfinity
                      : model.vehicle.exhaust_mps * model.errors.exhaust_scale *
                            natural_log(model.vehicle.mass_kg(state.fuel_kg) / model.vehicle.dry_mass_kg)),
      engine_lag_s(model.vehicle.throttle_lag_s),
      turn_rate_radps(usable_turn_rate_of(model)),
      attitude_lag_s(attitude_lag_of(model)),
      idle_mps2(thrust_mps2 * model.vehicle.idle_throttle()) {}

double Handling::climb_mps2() const {
    return std::max(thrust_mps2 - gravity_mps2, kLeastAcceleration_mps2);
}

double Handling::sideways_mps2() const {
    constexpr double kUsableShare = 0.9;  // the rest is for holding the height
    const double spare_mps2 = std::sqrt(std::max(0.0, square(thrust_mps2) - square(gravity_mps2)));
    return std::max(kUsableShare * std::min(gravity_mps2 * kSteepestLeanTangent, spare_mps2), kLeastAcceleration_mps2);
}

double Handling::turn_time_s(double turn_rad) const {
    return std::abs(turn_rad) / turn_rate_radps + 2 * attitude_lag_s;
}

double Handling::stopping_distance_m(double vx_mps) const {
    return vx_mps *
           (turn_time_s(kUsualLean_rad) + std::abs(vx_mps) / (2 * kComfortableSidewaysShare * sideways_mps2()));
}

double Handling::needed_deceleration_mps2(double height_m, double vy_mps, double touchdown_mps) const {
    const double sink_mps = gravity_mps2 * engine_lag_s - vy_mps;
    if (vy_mps >= 0 || sink_mps <= touchdown_mps) return 0;
    const double room_m = height_m - sink_mps * engine_lag_s;
    return room_m > 0 ? (square(sink_mps) - square(touchdown_mps)) / (2 * room_m) : kInfinity;
}

double Handling::descent_delta_v_mps(double height_m, double vy_mps, double deceleration_mps2) const {
    const double fall_mps2 = gravity_mps2 - idle_mps2;
    if (idle_mps2 > 0 && fall_mps2 <= 0) return kInfinity;
    const double impact_squared = square(vy_mps) + 2 * fall_mps2 * std::max(height_m, 0.0);
    const double ignition_mps = std::sqrt(impact_squared * deceleration_mps2 / (fall_mps2 + deceleration_mps2));
    const double idling_mps = idle_mps2 > 0 ? idle_mps2 * std::max(0.0, ignition_mps + vy_mps) / fall_mps2 : 0;
    return idling_mps + ignition_mps * (gravity_mps2 + deceleration_mps2) / deceleration_mps2;
}

double touchdown_goal_mps(const Scenario& model) {
    constexpr double kSlowest_mps = 1e-3;      // a flight ends only by coming down
    constexpr double kMostOfLimitShare = 0.9;  // leaves room to arrive a little fast
    return std::min(std::max(model.pilot.touchdown_mps, kSlowest_mps), kMostOfLimitShare * model.limits.vertical_mps);
}

double height_over_ground_m(const Scenario& model, const State& state) {
    const double half_span_m = model.vehicle.foot_span_m / 2;
    return state.position_m.y - model.vehicle.center_height_m -
           model.terrain->highest_m(state.position_m.x - half_span_m, state.position_m.x + half_span_m);
}

bool is_near_orbital_speed(const Scenario& model, const State& state) {
    constexpr double kOrbitalShare = 0.5;  // at this share of the speed, the curve bears a quarter of the weight
    return model.world.is_round() &&
           std::abs(state.velocity_mps.x) > kOrbitalShare * circular_speed_mps(model.world, state.position_m.y);
}

std::string flat_ground_trouble(const Scenario& model, const State& state) {
    if (is_near_orbital_speed(model, state)) return troubles::kOrbitalSpeed;
    return physical_trouble(model, state);
}

std::string physical_trouble(const Scenario& model, const State& state) {
    if (is_tank_empty(model, state)) return troubles::kEmptyTank;
    const Handling handling(model, state);
    // From orbit, the weight need not be borne until much of the fuel has gone.
    const bool is_orbital = is_near_orbital_speed(model, state);
    const double lightening = is_orbital && !model.vehicle.unlimited_fuel
                                  ? model.vehicle.mass_kg(state.fuel_kg) / model.vehicle.dry_mass_kg
                                  : 1;
    if (lightening * handling.thrust_mps2 <= handling.gravity_mps2) return troubles::kWeakEngine;
    const double sink_mps = std::max(0.0, -state.velocity_mps.y);
    const double idle_climb_mps2 = handling.idle_mps2 - handling.gravity_mps2;
    if (!is_orbital && idle_climb_mps2 >= 0 &&
        square(sink_mps) <= 2 * idle_climb_mps2 * height_over_ground_m(model, state)) {
        return troubles::kStrongIdle;
    }
    if (!can_steer(model) && degrees(tilt_rad(state.attitude)) > model.limits.tilt_deg) {
        return std::string(troubles::kThrustersOff) + ", so it cannot turn upright";
    }
    return !is_orbital && falls_too_fast(model, state, handling) ? troubles::kFallingFast : "";
}

double closing_rate(double gap, double gain_ps, double deceleration) {
    const double linear_gap = deceleration / square(gain_ps);
    if (std::abs(gap) <= linear_gap) return gain_ps * gap;
    return std::copysign(std::sqrt(2 * deceleration * (std::abs(gap) - linear_gap / 2)), gap);
}

}  // namespace lander

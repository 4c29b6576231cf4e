#include "lander/pilots/planner/problem.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

#include "lander/sim/contact.hpp"

namespace lander::planner {
namespace {

// The rest of the turn rate and torque is for following the plan.
constexpr double kTurnRateShare = 0.95;
constexpr double kTorqueShare = 0.85;
constexpr double kSpareClearanceRadii = 0.3;
constexpr double kClearance_s = 0.02;  // times the speed: a fast pass needs room whatever the lander's size

}  // namespace

Dynamics dynamics_of(const Scenario& model) {
    const Vehicle& vehicle = model.vehicle;
    return {model.world.gravity_mps2,
            model.world.radius_m > 0 ? 1 / model.world.radius_m : 0,
            vehicle.full_thrust_n() * model.errors.exhaust_scale,
            vehicle.burn_rate_kgps,
            vehicle.unlimited_fuel ? 0 : vehicle.burn_rate_kgps,
            vehicle.dry_mass_kg / 2};
}

PathPoint lead_point(const Scenario& model, const State& state) {
    const Dynamics dynamics = dynamics_of(model);
    const double lag_s = model.vehicle.throttle_lag_s;
    const double mass_kg = model.vehicle.mass_kg(state.fuel_kg);
    const glm::dvec3 push_mps2 = thrust_axis(state.attitude) * (state.actuation.throttle * dynamics.thrust_n / mass_kg);
    const Motion<double> rates =
        rates_of<double>(dynamics, {state.position_m.x, state.position_m.y, state.velocity_mps.x, state.velocity_mps.y},
                         push_mps2.x, push_mps2.y);
    const double frame_radps = model.attitude.model == AttitudeModel::Ideal ? 0 : rates.x_m * dynamics.curvature_pm;
    const double rate_radps = (state.attitude * state.body_rate_radps).z + frame_radps;
    return {state.position_m + glm::dvec2(rates.x_m, rates.y_m) * lag_s,
            state.velocity_mps + glm::dvec2(rates.vx_mps, rates.vy_mps) * lag_s,
            mass_kg - state.actuation.throttle * dynamics.mass_flow_kgps * lag_s,
            roll_angle_rad(state.attitude) + rate_radps * lag_s, rate_radps};
}

Problem::Problem(const Scenario& model, const State& state, const Caution& caution)
    : dynamics(dynamics_of(model)),
      lag_s(model.vehicle.throttle_lag_s),
      start_s(state.time_s + lag_s),
      start(lead_point(model, state)),
      idle_throttle(model.vehicle.idle_throttle()),
      full_throttle(std::max(1 - caution.thrust_margin, idle_throttle)),
      turn_rate_radps(kTurnRateShare * model.vehicle.turn_rate_radps),
      turn_acceleration_radps2(std::numeric_limits<double>::infinity()),
      touchdown_mps(caution.touchdown_mps),
      // A lagging engine rounds off the end of the burn, which takes this much more height.
      flare_m(0.5 * climb_mps2() * square(model.vehicle.throttle_lag_s)),
      clearance_m(std::max((1 + kSpareClearanceRadii) * outline_radius_m(model.vehicle) - model.vehicle.center_height_m,
                           kClearance_s * glm::length(start.velocity_mps))),
      taper_share(std::min(0.25, 0.05 + 8 * caution.thrust_margin)),
      half_span_m(model.vehicle.foot_span_m / 2) {
    const Vehicle& vehicle = model.vehicle;
    if (model.attitude.model == AttitudeModel::Ideal) {
        turning_kg_per_rad = vehicle.turn_fuel_kgprad;
    } else {
        const double inertia_kgm2 = vehicle.inertia_with_fuel_kgm2(state.fuel_kg).z;
        turn_acceleration_radps2 = kTorqueShare * vehicle.max_torque_nm().z / inertia_kgm2;
        turning_kg_per_radps = inertia_kgm2 / (vehicle.rcs_arm_m.z * vehicle.rcs_exhaust_mps);
    }
    start.rate_radps = std::clamp(start.rate_radps, -turn_rate_radps, turn_rate_radps);
}

double Problem::climb_mps2() const {
    return std::max(full_throttle * thrust_mps2() - dynamics.gravity_mps2, 0.02 * thrust_mps2());
}

double Problem::stopping_distance_m() const {
    const double vx_mps = start.velocity_mps.x;
    const double sideways_mps2 = std::sqrt(climb_mps2() * (climb_mps2() + 2 * dynamics.gravity_mps2));
    return vx_mps * (1 / turn_rate_radps + std::abs(vx_mps) / (2 * sideways_mps2));
}

void Problem::aim_at(const Scenario& model, const Goal& new_goal) {
    goal = new_goal;
    const double overrun_m = 3 * std::abs(stopping_distance_m()) + std::abs(start.position_m.y - goal.y_m) +
                             20 * outline_radius_m(model.vehicle);
    floor = std::make_shared<const Floor>(model, goal, start.position_m, overrun_m);
}

}  // namespace lander::planner

#include "lander/pilots/planner/problem.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

#include "lander/sim/contact.hpp"

namespace lander::planner {
namespace {

// A plan uses these shares of the turn rate and the torque. The rest is for correcting errors while it is flown.
constexpr double kTurnRateShare = 0.95;
constexpr double kTorqueShare = 0.85;

// The centre keeps the outline's radius from the terrain, so that any tilt is safe, and this many more for errors.
constexpr double kSpareClearanceRadii = 0.3;
// The clearance is at least the distance that the lander covers in this time: a fast pass needs room whatever its size.
constexpr double kClearance_s = 0.02;

// Near touchdown, the clearance is a share of the height that a straight descent would have. A larger share makes the
// approach steeper and safer, and costs fuel, so it grows with the caution that the thrust margin shows. The default
// margin gives the largest. Any share under 1 leaves the straight descent itself open.
constexpr double kLeastTaperShare = 0.05;
constexpr double kMostTaperShare = 0.25;
constexpr double kTaperPerMargin = 8;

// A lander that cannot bear its own weight is taken to climb with this share of its thrust, so that times stay finite.
constexpr double kLeastClimbShare = 0.02;

// The floor must reach as far as any sensible path strays beyond the start or the goal. These are generous, because
// its cells widen with distance, and more length adds few points.
constexpr double kOverrunStoppingDistances = 3;
constexpr double kOverrunRadii = 20;

}  // namespace

Dynamics dynamics_of(const Scenario& model) {
    const Vehicle& vehicle = model.vehicle;
    return {model.world.gravity_mps2,
            model.world.radius_m > 0 ? 1 / model.world.radius_m : 0,
            vehicle.full_thrust_n() * model.errors.exhaust_scale,
            vehicle.burn_rate_kgps,
            vehicle.unlimited_fuel ? 0 : vehicle.burn_rate_kgps,
            vehicle.dry_mass_kg / 2};  // lighter than any real flight, so that only wild trials meet it
}

PathPoint lead_point(const Scenario& model, const State& state) {
    const Dynamics dynamics = dynamics_of(model);
    const double lag_s = model.vehicle.throttle_lag_s;
    const double mass_kg = model.vehicle.mass_kg(state.fuel_kg);
    const glm::dvec3 push_mps2 = thrust_axis(state.attitude) * (state.actuation.throttle * dynamics.thrust_n / mass_kg);
    const Motion<double> rates =
        rates_of<double>(dynamics, {state.position_m.x, state.position_m.y, state.velocity_mps.x, state.velocity_mps.y},
                         push_mps2.x, push_mps2.y);
    // Body rates are inertial, but the angle is from the local vertical, which turns on a round world.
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
      // A real lag rounds off the end of the burn, where a pure delay would cut it sharply. With a climb a and a lag t,
      // the two differ by a height of a·t²/2.
      flare_m(0.5 * climb_mps2() * square(model.vehicle.throttle_lag_s)),
      clearance_m(std::max((1 + kSpareClearanceRadii) * outline_radius_m(model.vehicle) - model.vehicle.center_height_m,
                           kClearance_s * glm::length(start.velocity_mps))),
      taper_share(std::min(kMostTaperShare, kLeastTaperShare + kTaperPerMargin * caution.thrust_margin)),
      half_span_m(model.vehicle.foot_span_m / 2) {
    const Vehicle& vehicle = model.vehicle;
    if (model.attitude.model == AttitudeModel::Ideal) {
        turning_kg_per_rad = vehicle.turn_fuel_kgprad;
    } else {
        const double inertia_kgm2 = vehicle.inertia_with_fuel_kgm2(state.fuel_kg).z;
        turn_acceleration_radps2 = kTorqueShare * vehicle.max_torque_nm().z / inertia_kgm2;
        // A change of rate takes an impulse of inertia · change / arm, and each kilogram gives its exhaust speed.
        turning_kg_per_radps = inertia_kgm2 / (vehicle.rcs_arm_m.z * vehicle.rcs_exhaust_mps);
    }
    start.rate_radps = std::clamp(start.rate_radps, -turn_rate_radps, turn_rate_radps);
}

double Problem::climb_mps2() const {
    return std::max(full_throttle * thrust_mps2() - dynamics.gravity_mps2, kLeastClimbShare * thrust_mps2());
}

/// It coasts while it turns a radian, and then brakes while holding its height. Of a thrust climb + g, that leaves
/// √((climb + g)² − g²) to push sideways.
double Problem::stopping_distance_m() const {
    const double vx_mps = start.velocity_mps.x;
    const double sideways_mps2 = std::sqrt(climb_mps2() * (climb_mps2() + 2 * dynamics.gravity_mps2));
    return vx_mps * (1 / turn_rate_radps + std::abs(vx_mps) / (2 * sideways_mps2));
}

void Problem::aim_at(const Scenario& model, const Goal& new_goal) {
    goal = new_goal;
    const double overrun_m = kOverrunStoppingDistances * std::abs(stopping_distance_m()) +
                             std::abs(start.position_m.y - goal.y_m) + kOverrunRadii * outline_radius_m(model.vehicle);
    floor = std::make_shared<const Floor>(model, goal, start.position_m, overrun_m);
}

}  // namespace lander::planner

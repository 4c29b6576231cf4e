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

// If the engine is cut at touchdown, its lag may take off this share of the touchdown speed, and no more. So a lander
// that arrives a little high still comes down, and does not bounce away on an engine that will not stop.
constexpr double kTailLossShare = 0.6;

/// By the rocket equation, with no allowance for gravity.
double mass_after_stopping_kg(const Scenario& model, const State& state) {
    const Vehicle& vehicle = model.vehicle;
    const double mass_kg = vehicle.mass_kg(state.fuel_kg);
    if (vehicle.unlimited_fuel) return mass_kg;
    return std::max(vehicle.dry_mass_kg, mass_kg * exponential(-glm::length(state.velocity_mps) / vehicle.exhaust_mps));
}

/// A lander with little thrust to spare keeps only part of its margin, which would otherwise be most of what it has to
/// brake with. Its burns are long, so it knows its engine early, and has time to correct with less.
double margin_share(const Scenario& model, const State& state) {
    constexpr double kAmpleSpareThrust = 0.2;  // of the thrust
    constexpr double kLeastShare = 1.0 / 3;
    const double weight_share =
        model.world.gravity_mps2 * mass_after_stopping_kg(model, state) / dynamics_of(model).thrust_n;
    return std::clamp((1 - weight_share) / kAmpleSpareThrust, kLeastShare, 1.0);
}

/// Let s be the sink with the engine idling, and a the braking at the cut. The braking then falls as
/// (s + a)·exp(−t/lag) − s, and takes off about lag·a²/(2·s + 4·a/3) before it is gone. This solves that for a.
double gentle_end_throttle(const Problem& problem, double lag_s) {
    constexpr double kNoLimit = 2;
    const double thrust_mps2 = problem.dynamics.thrust_n / problem.landing_mass_kg;
    const double sink_mps2 = problem.dynamics.gravity_mps2 - problem.idle_throttle * thrust_mps2;
    if (lag_s == 0 || !(sink_mps2 > 0)) return kNoLimit;
    const double loss_mps2 = kTailLossShare * problem.touchdown_mps / lag_s;
    const double braking_mps2 = loss_mps2 * 2 / 3 + std::sqrt(square(loss_mps2 * 2 / 3) + 2 * sink_mps2 * loss_mps2);
    return std::min((problem.dynamics.gravity_mps2 + braking_mps2) / thrust_mps2, kNoLimit);
}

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

PathPoint present_point(const Scenario& model, const State& state) {
    // Body rates are inertial, but the angle is from the local vertical, which turns on a round world.
    const bool frame_turns = model.world.is_round() && model.attitude.model != AttitudeModel::Ideal;
    const double frame_radps = frame_turns ? state.velocity_mps.x / (model.world.radius_m + state.position_m.y) : 0;
    return {state.position_m,
            state.velocity_mps,
            model.vehicle.mass_kg(state.fuel_kg),
            roll_angle_rad(state.attitude),
            (state.attitude * state.body_rate_radps).z + frame_radps,
            state.actuation.throttle};
}

PathPoint lead_point(const Scenario& model, const State& state) {
    const Dynamics dynamics = dynamics_of(model);
    const double lag_s = model.vehicle.throttle_lag_s;
    PathPoint point = present_point(model, state);
    const glm::dvec3 push_mps2 = thrust_axis(state.attitude) * (point.throttle * dynamics.thrust_n / point.mass_kg);
    const Motion<double> rates =
        rates_of<double>(dynamics, {state.position_m.x, state.position_m.y, state.velocity_mps.x, state.velocity_mps.y},
                         push_mps2.x, push_mps2.y);
    point.position_m += glm::dvec2(rates.x_m, rates.y_m) * lag_s;
    point.velocity_mps += glm::dvec2(rates.vx_mps, rates.vy_mps) * lag_s;
    point.mass_kg -= point.throttle * dynamics.mass_flow_kgps * lag_s;
    point.angle_rad += point.rate_radps * lag_s;
    return point;
}

Problem::Problem(const Scenario& model, const State& state, const Caution& caution)
    : dynamics(dynamics_of(model)),
      start_s(state.time_s),
      start(present_point(model, state)),
      idle_throttle(model.vehicle.idle_throttle()),
      full_throttle(std::max(1 - caution.thrust_margin * margin_share(model, state), idle_throttle)),
      turn_rate_radps(kTurnRateShare * model.vehicle.turn_rate_radps),
      turn_acceleration_radps2(std::numeric_limits<double>::infinity()),
      touchdown_mps(caution.touchdown_mps),
      clearance_m(std::max((1 + kSpareClearanceRadii) * outline_radius_m(model.vehicle) - model.vehicle.center_height_m,
                           kClearance_s * glm::length(start.velocity_mps))),
      taper_share(std::min(kMostTaperShare, kLeastTaperShare + kTaperPerMargin * caution.thrust_margin)),
      half_span_m(model.vehicle.foot_span_m / 2),
      landing_mass_kg(mass_after_stopping_kg(model, state)),
      most_end_throttle(gentle_end_throttle(*this, model.vehicle.throttle_lag_s)) {
    const Vehicle& vehicle = model.vehicle;
    dynamics.lag_s = vehicle.throttle_lag_s;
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
    return std::max(full_throttle * dynamics.thrust_n / landing_mass_kg - dynamics.gravity_mps2,
                    kLeastClimbShare * thrust_mps2());
}

double Problem::tail_s() const {
    if (dynamics.lag_s == 0 || most_end_throttle >= full_throttle) return 0;
    return dynamics.lag_s * natural_log((full_throttle - idle_throttle) / (most_end_throttle - idle_throttle));
}

/// It coasts while it turns a radian, and then brakes while holding its height. Of a thrust climb + g, that leaves
/// √((climb + g)² − g²) to push sideways.
double Problem::stopping_distance_m() const {
    const double vx_mps = start.velocity_mps.x;
    const double sideways_mps2 = std::sqrt(climb_mps2() * (climb_mps2() + 2 * dynamics.gravity_mps2));
    return vx_mps * (std::max(1 / turn_rate_radps, dynamics.lag_s) + std::abs(vx_mps) / (2 * sideways_mps2));
}

void Problem::aim_at(const Scenario& model, const Goal& new_goal) {
    goal = new_goal;
    const double overrun_m = kOverrunStoppingDistances * std::abs(stopping_distance_m()) +
                             std::abs(start.position_m.y - goal.y_m) + kOverrunRadii * outline_radius_m(model.vehicle);
    floor = std::make_shared<const Floor>(model, goal, start.position_m, overrun_m);
}

}  // namespace lander::planner

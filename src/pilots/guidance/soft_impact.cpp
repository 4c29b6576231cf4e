#include "lander/pilots/soft_impact.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

#include "lander/pilots/handling.hpp"
#include "lander/pilots/planner/problem.hpp"
#include "lander/sim/contact.hpp"

namespace lander {
namespace {

constexpr double kUprightBelow_mps = 1;         // added to the sink rate, so that the tilt goes to zero with the speed
constexpr double kNearlyTurned_rad = 0.5;       // thrust is 88% useful from here, so the rest of the turn costs no time
constexpr double kWorthBurning_rad = 1.2;       // further off than this, only a third of it is
constexpr double kStoppingTimeAllowance = 1.5;  // a trial burn lasts this many times what stopping should take
constexpr double kBerthRadii = 1.2;             // so that a ledge that it would only just miss counts too
constexpr double kGentleImpactFactor = 2;       // times the touchdown speed: this slow, meeting the ground is no harm

/// Whether a burn at this angle, after a wait, meets the ground before it has stopped the fall or emptied the tank.
bool hits_while_burning(const Scenario& model, const State& state, double angle_rad, double wait_s) {
    constexpr int kSteps = 40;
    const Vehicle& vehicle = model.vehicle;
    const planner::Dynamics dynamics = planner::dynamics_of(model);
    const planner::PathPoint start = planner::lead_point(model, state);
    const Handling handling(model, state);
    const double stop_s = kStoppingTimeAllowance * (glm::length(start.velocity_mps) + handling.gravity_mps2 * wait_s) /
                          handling.climb_mps2();
    const double burn_s = vehicle.unlimited_fuel ? stop_s : std::min(stop_s, state.fuel_kg / vehicle.burn_rate_kgps);

    planner::Motion<double> at{start.position_m.x, start.position_m.y, start.velocity_mps.x, start.velocity_mps.y};
    double mass_kg = start.mass_kg;
    const double half_span_m = kBerthRadii * outline_radius_m(vehicle);
    for (int i = 0; i <= kSteps; ++i) {  // step 0 is the wait
        const double throttle = i == 0 ? vehicle.idle_throttle() : 1;
        const double duration_s = i == 0 ? wait_s : burn_s / kSteps;
        const double from_x_m = at.x_m;
        at = planner::fly_leg<double>(dynamics, at, {mass_kg, angle_rad, angle_rad, angle_rad, throttle, duration_s});
        mass_kg -= throttle * duration_s * dynamics.mass_flow_kgps;
        const double ground_m = model.terrain->highest_m(std::min(from_x_m, at.x_m) - half_span_m,
                                                         std::max(from_x_m, at.x_m) + half_span_m);
        const bool is_slow =
            glm::length(glm::dvec2(at.vx_mps, at.vy_mps)) <= kGentleImpactFactor * touchdown_goal_mps(model);
        if (at.y_m - vehicle.center_height_m <= ground_m) return !is_slow;
        if (i > 0 && (is_slow || at.vy_mps * start.velocity_mps.y < 0) && at.vy_mps > -touchdown_goal_mps(model))
            return false;
    }
    return false;
}

}  // namespace

Command soften_impact(const Scenario& model, const State& state, double period_s) {
    const double height_m = std::max(0.0, height_over_ground_m(model, state));
    const double sink_mps = std::sqrt(square(state.velocity_mps.y) + 2 * model.world.gravity_mps2 * height_m);
    Command command;
    command.desired.angle_rad = arctan2(state.velocity_mps.x, sink_mps + kUprightBelow_mps);

    const double turn_rad = std::abs(wrap_angle(command.desired.angle_rad - roll_angle_rad(state.attitude)));
    const double wait_s = period_s + std::max(0.0, turn_rad - kNearlyTurned_rad) / model.vehicle.turn_rate_radps;
    if (turn_rad < kWorthBurning_rad && hits_while_burning(model, state, command.desired.angle_rad, wait_s))
        command.throttle = 1;
    return command;
}

}  // namespace lander

#include "pilots/guidance/plan_watch.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

#include "lander/pilots/plan_follower.hpp"
#include "lander/sim/contact.hpp"

namespace lander {
namespace {

// Changes that are worth a new plan, as opposed to noise.
constexpr double kTellingThrustChange = 0.007;  // nearly twice the navigator's doubt about a measured engine
constexpr double kTellingLagChange_s = 0.01;
constexpr double kReshapingLagChange_s = 0.4;

/// As a share of the thrust that was planned for.
double thrust_change(const LandingPlan& plan, const Scenario& model) {
    return model.vehicle.full_thrust_n() * model.errors.exhaust_scale / plan.problem.dynamics.thrust_n - 1;
}

/// The share of the thrust that it leaves unused.
double margin_of(const LandingPlan& plan) {
    return 1 - plan.problem.full_throttle * (1 + plan.path.boost);
}

double lag_change_s(const LandingPlan& plan, const Scenario& model) {
    return model.vehicle.throttle_lag_s - plan.problem.dynamics.lag_s;
}

/// The thrusters have proved weaker than the plan counts on.
bool turns_too_fast(const LandingPlan& plan, const Scenario& model) {
    return plan.problem.turn_rate_radps > model.vehicle.turn_rate_radps;
}

/// Whether the miss at touchdown is within some room, and what a share of the thrust could make up by then.
bool misses_by_less(const LandingPlan& plan, const Scenario& model, const State& state, double room_m,
                    double thrust_share) {
    const PlanError error = error_from(plan, model, state);
    const double to_go_s = std::max(0.0, plan.path.end_s() - state.time_s);
    return glm::length(error.position_m + error.velocity_mps * to_go_s) <
           room_m + thrust_share * plan.problem.thrust_mps2() * square(to_go_s) / 2;
}

}  // namespace

bool has_engine_changed(const LandingPlan& plan, const Scenario& model) {
    return std::abs(thrust_change(plan, model)) > kTellingThrustChange ||
           lag_change_s(plan, model) > kTellingLagChange_s || turns_too_fast(plan, model);
}

bool needs_other_burns(const LandingPlan& plan, const Scenario& model) {
    return lag_change_s(plan, model) > kReshapingLagChange_s;
}

bool still_fits(const LandingPlan& plan, const Scenario& model, const State& state) {
    constexpr double kOutgrownShare = 0.25;
    constexpr double kMissRadii = 0.04;
    constexpr double kMissMarginShare = 0.03;
    constexpr double kSmallShare = 0.1;  // of the room on the pad, the thrust in hand, and the fuel to spare
    const double margin = margin_of(plan);
    const double room_m =
        std::min(kMissRadii * outline_radius_m(model.vehicle), kSmallShare * plan.problem.goal.room_m);
    // A search ends within a share of the flight's scale from its goal, which from orbit is a metre or so.
    const planner::PathPoint& end = plan.path.knots.back();
    const double to_go_share = (plan.path.end_s() - state.time_s) / plan.path.duration_s();
    const double end_miss_m = std::abs(end.position_m.y - plan.problem.goal.y_m);
    if (turns_too_fast(plan, model)) return false;
    if (to_go_share < kOutgrownShare && end_miss_m > kSmallShare * room_m) return false;
    const double extra_kg = plan.path.point_at(state.time_s).mass_kg - model.vehicle.mass_kg(state.fuel_kg);
    return std::abs(thrust_change(plan, model)) < kSmallShare * margin &&
           lag_change_s(plan, model) < kTellingLagChange_s && extra_kg <= kSmallShare * plan.spare_kg &&
           misses_by_less(plan, model, state, room_m, kMissMarginShare * margin);
}

bool is_on_course(const LandingPlan& plan, const Scenario& model, const State& state) {
    constexpr double kHarmlessMissRadii = 0.3;  // the clearance that a plan keeps to spare
    constexpr double kMendingThrustShare = 0.006;
    constexpr double kHarmlessLagChange_s = 0.05;
    constexpr double kLeastGrip = 0.1;
    // With no thrust in hand an error only grows, so next to none is harmless.
    const double grip = std::clamp(margin_of(plan) / kMendingThrustShare, kLeastGrip, 1.0);
    return lag_change_s(plan, model) < kHarmlessLagChange_s &&
           -thrust_change(plan, model) < std::max(kTellingThrustChange, model.pilot.thrust_margin / 2) &&
           misses_by_less(plan, model, state, grip * kHarmlessMissRadii * outline_radius_m(model.vehicle),
                          square(grip) * kMendingThrustShare);
}

}  // namespace lander

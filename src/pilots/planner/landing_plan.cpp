#include "lander/pilots/landing_plan.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

#include "lander/pilots/aim.hpp"
#include "lander/pilots/attitude_servo.hpp"
#include "lander/pilots/handling.hpp"
#include "lander/pilots/planner/goal_search.hpp"
#include "lander/pilots/planner/goals.hpp"
#include "lander/sim/contact.hpp"
#include "lander/sim/tick.hpp"
#include "pilots/guidance/shared_rules.hpp"
#include "pilots/planner/pad_choice.hpp"

namespace lander {
namespace {

using namespace planner;

// A revision starts next to its answer, so it stops as soon as it arrives. A high price holds it to the constraints.
constexpr Effort kRevisionEffort{.most_iterations = 10, .tolerance = 10, .price = 100};
// If it is too late to steer back to the very spot, it may move the touchdown by this share of the room on the pad.
constexpr double kRevisedRoomShare = 0.3;
constexpr double kMostVerticalLean_rad = radians(0.5);

std::string kilograms(double mass_kg) {
    const auto tenths = std::llround(10 * std::min(mass_kg, 1e15));
    std::string text = std::to_string(tenths / 10);
    if (tenths < 1000) text.append(".").append(std::to_string(tenths % 10));
    return text + " kg";
}

/// Pads in groups, the most wanted group first. No pad is in two, so none is planned twice.
using PadGroups = std::vector<std::vector<int>>;

/// To the first group that has a pad in reach.
Planning plan_in_turn(const Scenario& model, const State& state, const PadGroups& groups, const Caution& caution) {
    std::optional<LandingPlan> nearest_miss;
    std::vector<int> tried;
    bool is_blocked = false;
    for (const std::vector<int>& pads : groups) {
        if (pads.empty()) continue;
        tried.insert(tried.end(), pads.begin(), pads.end());
        auto [plan, has_blocked_goal] = best_plan_among(model, state, pads, caution);
        is_blocked = is_blocked || has_blocked_goal;
        if (plan && plan->spare_kg >= 0) return {std::move(plan), {}};
        if (plan && (!nearest_miss || plan->fuel_kg < nearest_miss->fuel_kg)) nearest_miss = std::move(plan);
    }
    if (!nearest_miss) {
        const std::string where = tried.size() == 1 ? "pad " + std::to_string(tried[0]) : "any pad";
        return {std::nullopt, troubles::kNoWay + where + " that clears the terrain", false, is_blocked};
    }
    return {std::nullopt,
            std::string(troubles::kLittleFuel) + ": pad " + std::to_string(nearest_miss->pad()) + " takes " +
                kilograms(nearest_miss->fuel_kg) + ", and there is " + kilograms(state.fuel_kg),
            true, is_blocked};
}

Caution usual_caution(const Scenario& model) {
    return {model.pilot.thrust_margin, touchdown_goal_mps(model)};
}

/// A harder touchdown and a thinner margin both save fuel and height. Some of each is kept for the follower's errors.
Caution last_resort_caution(const Scenario& model) {
    constexpr double kMarginShare = 0.25;
    constexpr double kSpeedLimitShare = 0.8;
    return {kMarginShare * model.pilot.thrust_margin,
            std::max(touchdown_goal_mps(model), kSpeedLimitShare * model.limits.vertical_mps)};
}

/// With height in hand, steering is a better way out than a hard landing.
bool is_short_of_height(const Scenario& model, const State& state) {
    constexpr double kSteerableThrustShare = 0.7;  // of the spare thrust: about what steering will use to stop
    const Handling handling(model, state);
    return handling.needed_deceleration_mps2(height_over_ground_m(model, state), -glm::length(state.velocity_mps), 0) >
           kSteerableThrustShare * handling.climb_mps2();
}

bool fits_on(const Scenario& model, int pad) {
    return model.terrain->pad(pad).width_m() > model.vehicle.foot_span_m;
}

/// Calls `plan` with the state that a plan can start from, which for a lander on its pad is after lift-off. Adds the
/// fuel to get there, and gives a failure its plainest cause.
template <class Plan>
Planning after_lift_off(const Scenario& model, const State& state, const Plan& plan) {
    constexpr int kLongestLiftTicks = 10'000;  // an engine that has not lifted it by then will not
    if (!can_steer(model)) return {std::nullopt, cannot_steer_trouble()};
    State aloft = state;
    if (state.on_start_pad) {
        for (int tick = 0; tick < kLongestLiftTicks && is_lifting_off(model, aloft); ++tick)
            aloft = step(model, aloft, {1, {}, false, {}});
    }
    Planning planning = aloft.on_start_pad || is_tank_empty(model, aloft) ? Planning{} : plan(aloft);
    if (planning.plan) {
        planning.plan->fuel_kg += aloft.fuel_used_kg - state.fuel_used_kg;
    } else if (std::string trouble = physical_trouble(model, aloft); !trouble.empty() && !planning.lacks_fuel) {
        planning.trouble = trouble;
    }
    return planning;
}

}  // namespace

bool is_lifting_off(const Scenario& model, const State& state) {
    constexpr double kRoomToTurnRadii = 0.25;  // so that a foot does not dip into the pad as it starts to lean
    return state.on_start_pad || (state.velocity_mps.y > 0 && height_over_ground_m(model, state) <
                                                                  kRoomToTurnRadii * outline_radius_m(model.vehicle));
}

Planning plan_landing(const Scenario& model, const State& state, int pad) {
    if (!fits_on(model, pad))
        return {std::nullopt, "pad " + std::to_string(pad) + " is narrower than" + troubles::kNarrowPad};
    return after_lift_off(model, state, [&](const State& aloft) {
        return plan_in_turn(model, aloft, {std::vector{pad}}, usual_caution(model));
    });
}

Planning plan_best_landing(const Scenario& model, const State& state, std::optional<int> wanted) {
    const std::vector<int> likely = likely_pads(model, state);
    if (likely.empty()) return {std::nullopt, no_aim_trouble(model)};
    // To come straight back down on the pad that it started from is no flight, so that one is tried last.
    const std::optional<int> start_pad =
        state.on_start_pad ? model.terrain->pad_under(state.position_m.x, state.position_m.x) : std::nullopt;
    std::vector<int> first;
    std::vector<int> others;
    std::vector<int> last;
    if (wanted && fits_on(model, *wanted)) first.push_back(*wanted);
    for (const int pad : likely) {
        if (pad != wanted) (pad == start_pad ? last : others).push_back(pad);
    }
    return after_lift_off(model, state, [&](const State& aloft) {
        Planning planning = plan_in_turn(model, aloft, {first, others, last}, usual_caution(model));
        if (planning.plan || !(planning.lacks_fuel || is_short_of_height(model, aloft))) return planning;
        planning = plan_in_turn(model, aloft, {likely}, last_resort_caution(model));
        if (planning.plan) planning.plan->is_last_resort = true;
        return planning;
    });
}

std::optional<LandingPlan> revise_plan(const Scenario& model, const State& state, const LandingPlan& plan) {
    Problem problem(model, state, plan.is_last_resort ? last_resort_caution(model) : usual_caution(model));
    problem.goal = plan.problem.goal;
    problem.floor = plan.problem.floor;
    problem.path_limits = plan.problem.path_limits;
    if (plan.time_fit != TimeFit::Late) problem.latest_end_s = std::max(deadline_s(model, state), plan.path.end_s());
    // The state's x and angle are wrapped, and the plan's are not, so the start is moved to the plan's own lap and
    // turn.
    PathPoint& start = problem.start;
    const PathPoint planned = plan.path.point_at(state.time_s);
    start.position_m.x = planned.position_m.x + model.terrain->offset_m(planned.position_m.x, start.position_m.x);
    start.angle_rad = planned.angle_rad + wrap_angle(start.angle_rad - planned.angle_rad);

    Trajectory rest = remainder_of(plan.path, state.time_s);
    mark_tail(rest, problem.tail_s());
    if (problem.path_limits.vertical_from_m > 0 && !rest.legs.back().is_upright)
        problem.most_lean_rad = kMostVerticalLean_rad;
    Optimised result = optimise(problem, rest, kRevisionEffort);
    if (!is_flyable(model, problem, result)) {
        problem.goal.left_m -= kRevisedRoomShare * problem.goal.room_m;
        problem.goal.right_m += kRevisedRoomShare * problem.goal.room_m;
        result = optimise(problem, rest, kRevisionEffort);
        if (!is_flyable(model, problem, result)) return std::nullopt;
        problem.goal = plan.problem.goal;
    }
    LandingPlan revised = plan_of(model, state, problem, std::move(result));
    revised.is_last_resort = plan.is_last_resort;
    revised.time_fit = plan.time_fit;
    revised.keeps_path_limits = plan.keeps_path_limits;
    return revised;
}

Planning first_plan(Scenario scenario, std::optional<int> pad) {
    const State start = initial_state(scenario);
    scenario = with_plain_attitude_law(briefing_of(std::move(scenario)));
    return pad ? plan_landing(scenario, start, *pad) : plan_best_landing(scenario, start, std::nullopt);
}

}  // namespace lander

#include "lander/pilots/landing_plan.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

#include "lander/pilots/aim.hpp"
#include "lander/pilots/handling.hpp"
#include "lander/pilots/planner/goal_search.hpp"
#include "lander/pilots/planner/goals.hpp"
#include "lander/sim/contact.hpp"
#include "lander/sim/tick.hpp"
#include "pilots/guidance/shared_rules.hpp"

namespace lander {
namespace {

using namespace planner;

// A revision starts next to its answer, so it gets few steps, and a high price that holds it to the constraints.
constexpr Effort kRevisionEffort{.most_iterations = 10, .tolerance = 2e-3, .price = 100};
// For one choice among pads, about 15 ms. It is not a time, so that a pilot decides the same on every machine.
constexpr int kIterationBudget = 200;

LandingPlan plan_of(const Scenario& model, const State& state, const Problem& problem, Optimised result) {
    const double lag_kg = state.actuation.throttle * problem.dynamics.flow_kgps * model.vehicle.throttle_lag_s;
    const double fuel_kg = result.fuel_kg + lag_kg;
    return {problem, std::move(result.trajectory), fuel_kg, spare_kg(model, state, fuel_kg)};
}

std::string kilograms(double mass_kg) {
    const auto tenths = std::llround(10 * std::min(mass_kg, 1e15));
    return std::to_string(tenths / 10) + (tenths < 1000 ? "." + std::to_string(tenths % 10) : "") + " kg";
}

/// The share of its score that a landing is worth, given how near the edge it is.
double comfort_of(const Scenario& model, const Problem& problem, const Optimised& landing) {
    // One that has dipped into its thrust margin or its clearance loses to a safe one on a pad worth half as much.
    constexpr double kNoticeableBoost = 1e-3;
    constexpr double kNoticeableCrowdingShare = 0.3;
    constexpr double kStrainedComfort = 0.4;
    // One that may run out of time loses to almost any other.
    constexpr double kLatestTimeShare = 0.99;
    constexpr double kLateComfort = 0.01;
    const Trajectory& path = landing.trajectory;
    const bool is_strained =
        path.boost > kNoticeableBoost || landing.crowding_m > kNoticeableCrowdingShare * problem.clearance_m;
    const bool is_late = model.limits.time_s && path.end_s() > kLatestTimeShare * *model.limits.time_s;
    return (is_strained ? kStrainedComfort : 1) * (is_late ? kLateComfort : 1);
}

/// Solves for the most promising goals in turn, until none of the rest could do better. The tank may not hold enough
/// for the result.
std::optional<LandingPlan> best_plan_among(const Scenario& model, const State& state, const std::vector<int>& pads,
                                           const Caution& caution) {
    Problem problem(model, state, caution);
    std::optional<std::pair<Problem, Optimised>> best;
    double best_score = 0;
    int iterations_left = kIterationBudget;
    for (const Candidate& candidate : ranked_goals(model, state, problem, pads)) {
        if ((best && candidate.best_score <= best_score) || iterations_left <= 0) break;
        problem.aim_at(model, candidate.goal);
        std::optional<Optimised> result = first_landing(model, problem, iterations_left);
        if (!result) continue;
        double score = expected_score(model, state, candidate.goal, result->fuel_kg);
        if (score > 0) score *= comfort_of(model, problem, *result);
        if (!best || score > best_score) {
            best.emplace(problem, std::move(*result));
            best_score = score;
        }
    }
    if (!best) return std::nullopt;
    return plan_of(model, state, best->first, sharp_landing(model, best->first, std::move(best->second)));
}

/// Pads in groups, the most wanted group first. No pad is in two, so none is planned twice.
using PadGroups = std::vector<std::vector<int>>;

/// To the first group that has a pad in reach.
Planning plan_in_turn(const Scenario& model, const State& state, const PadGroups& groups, const Caution& caution) {
    std::optional<LandingPlan> nearest_miss;
    std::vector<int> tried;
    for (const std::vector<int>& pads : groups) {
        if (pads.empty()) continue;
        tried.insert(tried.end(), pads.begin(), pads.end());
        std::optional<LandingPlan> plan = best_plan_among(model, state, pads, caution);
        if (plan && plan->spare_kg >= 0) return {std::move(plan), {}};
        if (plan && (!nearest_miss || plan->fuel_kg < nearest_miss->fuel_kg)) nearest_miss = std::move(plan);
    }
    if (!nearest_miss) {
        const std::string where = tried.size() == 1 ? "pad " + std::to_string(tried[0]) : "any pad";
        return {std::nullopt, "found no way to " + where + " that clears the terrain"};
    }
    return {std::nullopt,
            "too little fuel: pad " + std::to_string(nearest_miss->pad()) + " takes " +
                kilograms(nearest_miss->fuel_kg) + ", and there is " + kilograms(state.fuel_kg),
            true};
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
    if (!can_steer(model)) return {std::nullopt, kCannotSteer};
    State aloft = state;
    if (state.on_start_pad) {
        for (int tick = 0; tick < kLongestLiftTicks && is_lifting_off(model, aloft); ++tick)
            aloft = step(model, aloft, {1, {}, false, {}});
    }
    Planning planning = aloft.on_start_pad || is_tank_empty(model, aloft) ? Planning{} : plan(aloft);
    if (planning.plan) {
        planning.plan->fuel_kg += aloft.fuel_used_kg - state.fuel_used_kg;
    } else if (std::string trouble = physical_trouble(model, aloft); !trouble.empty()) {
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
        return {std::nullopt, "pad " + std::to_string(pad) + " is narrower than the lander's feet"};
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
    // The state's x and angle are wrapped, and the plan's are not, so the start is moved to the plan's own lap and
    // turn. During the engine's lag, the lander goes on turning as planned.
    PathPoint& start = problem.start;
    const double planned_x_m = plan.path.point_at(problem.start_s).position_m.x;
    start.position_m.x = planned_x_m + model.terrain->offset_m(planned_x_m, start.position_m.x);
    const Turning now = plan.path.turning_at(state.time_s);
    const Turning then = plan.path.turning_at(problem.start_s);
    start.angle_rad = then.angle_rad + wrap_angle(roll_angle_rad(state.attitude) - now.angle_rad);
    start.rate_radps = std::clamp(start.rate_radps + then.rate_radps - now.rate_radps, -problem.turn_rate_radps,
                                  problem.turn_rate_radps);

    // A lag that has only now come to light has delayed the burns, and not used them up.
    Trajectory rest = remainder_of(plan.path, state.time_s + plan.problem.lag_s);
    rest.start_s = problem.start_s;
    Optimised result = optimise(problem, rest, kRevisionEffort);
    if (!is_flyable(model, problem, result)) return std::nullopt;
    LandingPlan revised = plan_of(model, state, problem, std::move(result));
    revised.is_last_resort = plan.is_last_resort;
    return revised;
}

Planning first_plan(Scenario scenario, std::optional<int> pad) {
    scenario = briefing_of(std::move(scenario));
    const State start = initial_state(scenario);
    return pad ? plan_landing(scenario, start, *pad) : plan_best_landing(scenario, start, std::nullopt);
}

}  // namespace lander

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

namespace lander {
namespace {

using namespace planner;

constexpr Effort kRevisionEffort{10, 2e-3, 100};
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

/// Solves for the most promising goals in turn, until none of the rest could do better.
Planning plan_among(const Scenario& model, const State& state, const std::vector<int>& pads, const Caution& caution) {
    Problem problem(model, state, caution);
    std::optional<std::pair<Problem, Optimised>> best;
    double best_score = 0;
    int iterations_left = kIterationBudget;
    for (const Candidate& candidate : ranked_goals(model, state, problem, pads)) {
        if ((best && candidate.best_score <= best_score) || iterations_left <= 0) break;
        problem.aim_at(model, candidate.goal);
        std::optional<Optimised> result = first_landing(model, problem, iterations_left);
        if (!result) continue;
        // A plan that has had to use up its margins is worth less than its score, and one that ends too late, little.
        double comfort = result->trajectory.boost > 1e-3 || result->crowding_m > 0.3 * problem.clearance_m ? 0.4 : 1;
        if (model.limits.time_s && result->trajectory.end_s() > 0.99 * *model.limits.time_s) comfort *= 0.01;
        double score = expected_score(model, state, candidate.goal, result->fuel_kg);
        if (score > 0) score *= comfort;
        if (!best || score > best_score) {
            best.emplace(problem, std::move(*result));
            best_score = score;
        }
    }
    const std::string where = pads.size() == 1 ? "pad " + std::to_string(pads[0]) : "any pad";
    if (!best) return {std::nullopt, "found no way to " + where + " that clears the terrain"};
    LandingPlan plan = plan_of(model, state, best->first, sharp_landing(model, best->first, std::move(best->second)));
    if (plan.spare_kg >= 0) return {std::move(plan), {}};
    return {std::nullopt,
            "too little fuel: pad " + std::to_string(plan.pad()) + " takes " + kilograms(plan.fuel_kg) +
                ", and there is " + kilograms(state.fuel_kg),
            true};
}

Caution usual_caution(const Scenario& model) {
    return {model.pilot.thrust_margin, touchdown_goal_mps(model)};
}

Caution last_resort_caution(const Scenario& model) {
    return {model.pilot.thrust_margin / 4, std::max(touchdown_goal_mps(model), 0.8 * model.limits.vertical_mps)};
}

/// Why no search is worth making.
std::string hopeless_because(const Scenario& model, const State& state) {
    if (model.attitude.model == AttitudeModel::Free) return "the thrusters are off, so it cannot steer";
    if (state.fuel_kg <= 0 && !model.vehicle.unlimited_fuel) return "the tank is empty";
    return {};
}

/// The state from which a plan can start, and the plan with the fuel to get there.
template <class Plan>
Planning after_lift_off(const Scenario& model, const State& state, const Plan& plan) {
    constexpr int kLongestLiftTicks = 10'000;
    State aloft = state;
    if (state.on_start_pad) {
        for (int tick = 0; tick < kLongestLiftTicks && is_lifting_off(model, aloft); ++tick)
            aloft = step(model, aloft, {1, {}, false, {}});
    }
    if (std::string trouble = hopeless_because(model, aloft); !trouble.empty()) return {std::nullopt, trouble};
    Planning planning = aloft.on_start_pad ? Planning{} : plan(aloft);
    if (planning.plan) {
        planning.plan->fuel_kg += aloft.fuel_used_kg - state.fuel_used_kg;
    } else if (std::string trouble = physical_trouble(model, aloft); !trouble.empty()) {
        planning.trouble = trouble;
    }
    return planning;
}

}  // namespace

bool is_lifting_off(const Scenario& model, const State& state) {
    return state.on_start_pad ||
           (state.velocity_mps.y > 0 && height_over_ground_m(model, state) < 0.25 * outline_radius_m(model.vehicle));
}

Planning plan_landing(const Scenario& model, const State& state, int pad) {
    if (model.terrain->pad(pad).width_m() <= model.vehicle.foot_span_m) {
        return {std::nullopt, "pad " + std::to_string(pad) + " is narrower than the lander's feet"};
    }
    return after_lift_off(model, state,
                          [&](const State& aloft) { return plan_among(model, aloft, {pad}, usual_caution(model)); });
}

Planning plan_best_landing(const Scenario& model, const State& state, std::optional<int> wanted) {
    if (wanted) {
        if (Planning planning = plan_landing(model, state, *wanted); planning.plan) return planning;
    }
    std::vector<int> pads = likely_pads(model, state);
    if (pads.empty()) return {std::nullopt, no_aim_trouble(model)};
    return after_lift_off(model, state, [&](const State& aloft) {
        Planning planning;
        // To come straight back down on the pad that it started from is no flight, so that one is tried last.
        std::vector<int> others = pads;
        if (state.on_start_pad) std::erase(others, model.terrain->pad_under(state.position_m.x, state.position_m.x));
        if (!others.empty()) planning = plan_among(model, aloft, others, usual_caution(model));
        if (!planning.plan && others != pads) planning = plan_among(model, aloft, pads, usual_caution(model));
        // With fuel and height in hand, the pilot's fallback is a better way out than a hard landing.
        const Handling handling(model, aloft);
        const double needed_mps2 =
            handling.needed_deceleration_mps2(height_over_ground_m(model, aloft), -glm::length(aloft.velocity_mps), 0);
        if (planning.plan || !(planning.lacks_fuel || needed_mps2 > 0.7 * handling.climb_mps2())) return planning;
        Planning last = plan_among(model, aloft, pads, last_resort_caution(model));
        if (last.plan) last.plan->is_last_resort = true;
        return last;
    });
}

std::optional<LandingPlan> revise_plan(const Scenario& model, const State& state, const LandingPlan& plan) {
    Problem problem(model, state, plan.is_last_resort ? last_resort_caution(model) : usual_caution(model));
    problem.goal = plan.problem.goal;
    problem.floor = plan.problem.floor;
    // The start is put on the plan's own lap of the world and turn of the angle. It goes on turning as planned.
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
    scenario.errors = {};
    const State start = initial_state(scenario);
    return pad ? plan_landing(scenario, start, *pad) : plan_best_landing(scenario, start, std::nullopt);
}

}  // namespace lander

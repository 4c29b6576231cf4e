// Which of several pads to land on, and the plan for it.
#pragma once

#include <optional>
#include <vector>

#include "lander/pilots/landing_plan.hpp"
#include "lander/pilots/planner/optimiser.hpp"

namespace lander::planner {

struct Choice {
    std::optional<LandingPlan> plan;  ///< The tank may not hold enough for it.
    bool is_blocked = false;          ///< No way was found to some goal that the fuel might have reached.
};

/// Solves for the most promising goals in turn, until none of the rest could do better.
Choice best_plan_among(const Scenario& model, const State& state, const std::vector<int>& pads, const Caution& caution);

LandingPlan plan_of(const Scenario& model, const State& state, const Problem& problem, Optimised result);

/// When a plan that is made now must end, to be sure of the time limit. Infinite if there is none.
double deadline_s(const Scenario& model, const State& state);

}  // namespace lander::planner

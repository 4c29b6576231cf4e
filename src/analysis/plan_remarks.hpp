// What there is to say of a plan: its figures, the time limit, and the constraints on the path.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "lander/pilots/landing_plan.hpp"

namespace lander {

/// A sentence for each way in which the plan is not simply the best, or not what was asked for.
std::vector<std::string> remarks_on(const Scenario& scenario, const LandingPlan& plan);

struct ConstraintCost {
    std::string key;
    double value = 0;
    std::optional<double> fuel_kg;  ///< Over the plan to the same pad without it, if there is such a plan.
};

/// For each constraint that is set. If there are several, a last one with the key "all" is for all of them together.
std::vector<ConstraintCost> constraint_costs(const Scenario& scenario, const LandingPlan& plan);

/// On one line.
std::string plan_json(const Scenario& scenario, const Planning& planning, double solve_ms);

}  // namespace lander

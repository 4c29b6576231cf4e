// The user's constraints on the path: a glide slope, a vertical descent, and a clearance over the terrain.
#pragma once

#include <optional>

#include "lander/pilots/planner/optimiser.hpp"

namespace lander::planner {

/// A problem, and the flight that solves it.
struct Landing {
    Problem problem;
    Optimised result;
};

/// As the scenario gives them, with the slope held all the way.
PathLimits wanted_limits(const Scenario& model);

/// A landing on the same goal as `free`, which has no limits, that keeps to the wanted ones. If the slope cannot be
/// held all the way on this much fuel, it is held for the last part.
std::optional<Landing> landing_within_limits(const Scenario& model, const Landing& free, double fuel_kg,
                                             int& iterations_left);

}  // namespace lander::planner

// From a problem with one goal to a landing that can be flown: which guesses to try, and whether a result will do.
#pragma once

#include <optional>

#include "lander/pilots/planner/optimiser.hpp"

namespace lander::planner {

/// The best of the guesses that suit the goal, searched; its throttles may not yet be bang-bang.
std::optional<Optimised> first_landing(const Scenario& model, const Problem& problem, int& iterations_left);

/// The same as sharp burns, unless skimming the terrain really does need part throttle.
Optimised sharp_landing(const Scenario& model, const Problem& problem, Optimised smooth);

/// It arrives, and the real lander would touch nothing on the way.
bool is_flyable(const Scenario& model, const Problem& problem, const Optimised& result);

}  // namespace lander::planner

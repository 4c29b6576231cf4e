// From a problem with one goal to a landing that can be flown: which guesses to try, and whether a result will do.
#pragma once

#include <optional>

#include "lander/pilots/planner/optimiser.hpp"

namespace lander::planner {

/// Searches from each guess that suits the goal, and gives the best landing. It may have legs at part throttle. The
/// iterations that it takes are subtracted from `iterations_left`.
std::optional<Optimised> first_landing(const Scenario& model, const Problem& problem, int& iterations_left);

/// The same from one given guess.
std::optional<Optimised> landing_from(const Scenario& model, const Problem& problem, const Trajectory& guess,
                                      int& iterations_left);

/// That landing made into full burns and coasts. It is returned as it is if it really does need part throttle.
Optimised sharp_landing(const Scenario& model, const Problem& problem, Optimised smooth);

/// For choosing between two plans: the fuel, with a surcharge for dipping into the thrust margin.
double fuel_with_boost_kg(const Optimised& result);

/// It arrives, and the real lander would touch nothing on the way.
bool is_flyable(const Scenario& model, const Problem& problem, const Optimised& result);

}  // namespace lander::planner

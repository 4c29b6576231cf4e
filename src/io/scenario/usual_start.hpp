// The start that a flight gets when nobody has placed it.
#pragma once

#include "lander/io/setting.hpp"
#include "lander/sim/scenario.hpp"

namespace lander {

/// Whether any of them gives the start's x or its height.
bool places_start(const Settings& settings);

/// Raises a start that is in the terrain, or so close to a wall that nothing can keep the lander off it.
void raise_if_doomed(Scenario& scenario);

}  // namespace lander

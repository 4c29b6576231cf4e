// What is left to do when no landing is possible: meet the ground as slowly as the fuel and the thrust allow.
#pragma once

#include "lander/sim/state.hpp"

namespace lander {

/// Points the engine against the impact, and burns as late as it can. Fuel that is burnt early goes on holding up the
/// weight, so the best burn is the one that stops the lander, or empties the tank, just at the ground. Call it every
/// `period_s`.
Command soften_impact(const Scenario& model, const State& state, double period_s);

}  // namespace lander

// What is left to do when no landing is possible: meet the ground as slowly as the fuel and the thrust allow.
#pragma once

#include "lander/sim/state.hpp"

namespace lander {

/// Points against the velocity of impact, and burns only when waiting `period_s` more would leave the engine running at
/// the ground. So either the lander stops there, or its tank runs dry there.
Command soften_impact(const Scenario& model, const State& state, double period_s);

}  // namespace lander

// The wall between the truth and whoever flies: a pilot knows of its flight only what is measured here.
#pragma once

#include "lander/sim/state.hpp"

namespace lander {

/// What the sensors report at the start of a tick.
struct Measurement {
    /// The state, with the scenario's noise on its position and velocity. The thrust and the flow read zero, because
    /// they would give away the engine's errors.
    State seen;
};

/// The noise depends only on the seed and the tick, so a flight is the same however often it is measured.
Measurement measure(const Scenario& scenario, const State& truth);

}  // namespace lander

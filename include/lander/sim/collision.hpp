// Where two landers meet.
#pragma once

#include "lander/sim/state.hpp"

namespace lander {

/// One lander's states at the start and the end of a tick.
struct TickMotion {
    State from;
    State to;
};

/// Whether the outlines of two of the scenario's vehicle touch during a tick, across the seam too.
bool landers_touch(const Scenario& scenario, const TickMotion& first, const TickMotion& second);

}  // namespace lander

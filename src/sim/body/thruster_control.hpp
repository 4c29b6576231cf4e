// From a command to the thrusters' levels: the attitude law or the pilot's own levels, the modulator, and any fault.
#pragma once

#include "lander/sim/rigid_body.hpp"
#include "lander/sim/state.hpp"

namespace lander {

/// Sets the levels, their flow and the memory. The engine's part of `actuation` must be set already.
void turn_by_thrusters(const Scenario& scenario, const State& state, const Command& command, const Rotation& believed,
                       Actuation& actuation);

}  // namespace lander

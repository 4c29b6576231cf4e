// The flight model: one pure function from a state and a command to the next state.
#pragma once

#include "lander/sim/state.hpp"

namespace lander {

State initial_state(const Scenario& scenario);

/// The command with its throttle in 0..1, its angles wrapped, and zero for anything that is not finite.
Command sanitized(Command command);

/// The throttle that the engine settles at under a command.
double settled_throttle(const Vehicle& vehicle, double commanded_throttle);

/// What the engine and thrusters will do in the tick that starts at `state`. The command must be sanitized.
Actuation actuate(const Scenario& scenario, const State& state, const Command& command);

/// The state one tick on, or at the instant of contact if that comes sooner.
State advance(const Scenario& scenario, const State& state, const Actuation& actuation);

/// One tick. A state that has made contact stays as it is.
inline State step(const Scenario& scenario, const State& state, const Command& command) {
    return advance(scenario, state, actuate(scenario, state, sanitized(command)));
}

}  // namespace lander

// The flight model: one pure function from a state and a command to the next state.
#pragma once

#include <cmath>

#include "lander/sim/math.hpp"
#include "lander/sim/rigid_body.hpp"
#include "lander/sim/state.hpp"

namespace lander {

State initial_state(const Scenario& scenario);

/// The command with its throttle and levels in range, its angles wrapped, and zero for anything that is not finite.
Command sanitized(Command command);

/// A quick test that most commands pass, and that spares them `sanitized`.
inline bool is_plainly_sane(const Command& command) {
    const AttitudeAngles& desired = command.desired;
    return command.throttle >= 0 && command.throttle <= 1 && std::abs(desired.angle_rad) <= kPi &&
           std::abs(desired.pitch_rad) <= kPi && std::abs(desired.yaw_rad) <= kPi && !command.gains && !command.rcs &&
           command.desired_roll_rate_radps == 0 && command.translate == glm::dvec2(0);
}

/// The throttle that the engine settles at under a command.
double settled_throttle(const Vehicle& vehicle, double commanded_throttle);

/// What the jets give for a command to translate: nothing unless the scenario allows it, and all or nothing if they are
/// on/off.
glm::dvec2 translation_levels(const Scenario& scenario, const Command& command);

/// What the engine and thrusters will do in the tick that starts at `state`. The command must be sanitized.
Actuation actuate(const Scenario& scenario, const State& state, const Command& command);
/// The same, for an attitude law that takes the attitude and the rates to be `believed`.
Actuation actuate(const Scenario& scenario, const State& state, const Command& command, const Rotation& believed);

/// Moves the state one tick on, or to the instant of contact if that comes sooner. It is quicker than `advance`, which
/// must copy the state.
void advance_in_place(const Scenario& scenario, State& state, const Actuation& actuation);

inline State advance(const Scenario& scenario, const State& state, const Actuation& actuation) {
    State next = state;
    advance_in_place(scenario, next, actuation);
    return next;
}

/// One tick. A state that has ended stays as it is.
inline State step(const Scenario& scenario, const State& state, const Command& command) {
    if (!is_plainly_sane(command)) return advance(scenario, state, actuate(scenario, state, sanitized(command)));
    return advance(scenario, state, actuate(scenario, state, command));
}

}  // namespace lander

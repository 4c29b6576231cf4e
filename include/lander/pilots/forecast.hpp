// Where the lander goes if its controls stay as they are, and how long it can wait before it must burn. Like a
// pilot, none of these knows the scenario's errors.
#pragma once

#include <vector>

#include "lander/pilots/pilot.hpp"

namespace lander {

/// From now on, in strides that lengthen. It ends at the ground, or after some minutes.
struct Forecast {
    std::vector<State> states;

    bool hits_ground() const { return has_ended(states.back()); }
    double duration_s() const { return states.back().time_s - states.front().time_s; }
};

/// Flies the real tick, with the command's throttle and the attitude held.
/// With `held_rate_mps`, the throttle holds that vertical speed instead.
Forecast forecast(const Scenario& scenario, State state, Command command, std::optional<double> held_rate_mps = {});

/// The last moment of the forecast at which a person can still stop the descent, by turning upright and opening the
/// throttle with the keys. It is the first state if that moment has passed, and none if the lander comes down gently.
std::optional<State> last_chance_to_burn(const Scenario& scenario, const Forecast& ahead);

/// How long until a coasting autopilot lights its engine, if that can be told.
std::optional<double> time_to_ignition_s(const Scenario& scenario, const Forecast& ahead, const Command& command,
                                         const PilotStatus& status);

}  // namespace lander

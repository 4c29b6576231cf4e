// The feedback law that recovers from any state, and brings the lander to a hover over a point, clear of the terrain.
#pragma once

#include "lander/pilots/aim.hpp"

namespace lander {

/// With no aim, it only stops the drift.
Command steer(const Scenario& model, const State& state, const std::optional<Aim>& aim);

/// Upright, and so slow and so well placed that a straight descent will reach the aim.
bool is_ready_to_descend(const Scenario& model, const State& state, const std::optional<Aim>& aim);

/// Why steering will not land from here, if the cause is plain or a few seconds away; otherwise empty.
std::string steering_trouble(const Scenario& model, const State& state, const std::optional<Aim>& aim);

enum class SteeringTrial {
    Arrives,
    HitsGround,
    BeyondItsMeans  ///< Too little fuel would be left to descend, or the engine idles too high for that.
};

/// A rough trial flight to the aim.
SteeringTrial try_steering(const Scenario& model, State state, const Aim& aim);

/// True when the fuel left is only enough to spend `first_mps` and then come down.
bool has_only_fuel_to_descend(const Scenario& model, const State& state, double first_mps = 0);

}  // namespace lander

// The feedback law that recovers from any state, and brings the lander to a hover over a point, clear of the terrain.
#pragma once

#include "lander/pilots/aim.hpp"

namespace lander {

/// With no aim, it only stops the drift.
Command steer(const Scenario& model, const State& state, const std::optional<Aim>& aim);

/// Upright, and so slow and so well placed that a straight descent will reach the aim.
bool is_ready_to_descend(const Scenario& model, const State& state, const std::optional<Aim>& aim);

/// True when the fuel left is only enough to come down where the lander is.
bool must_descend_now(const Scenario& model, const State& state);

}  // namespace lander

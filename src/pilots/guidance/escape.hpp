// Staying off the ground when there is no landing plan.
#pragma once

#include <optional>

#include "lander/sim/state.hpp"

namespace lander {

/// With this much height to spare, more is no better.
inline constexpr double kAmpleSpareRadii = 3;

/// A full burn at one lean, and after a time a climb at another, until the lander neither drifts nor sinks.
struct Escape {
    double lean_rad = 0;
    double until_s = 0;
    double later_lean_rad = 0;  ///< Against the drift, whichever way that is.
    double spare_m = 0;         ///< The least height that it keeps over the ground; negative if it would hit.
    bool runs_dry = false;      ///< The tank is empty by the time that it would hit.

    Command command(const Scenario& model, const State& state) const;
};

/// Of a few dozen such manoeuvres, and of the one under way, the one that keeps furthest from the ground.
Escape best_escape(const Scenario& model, const State& state, const std::optional<Escape>& under_way);

}  // namespace lander

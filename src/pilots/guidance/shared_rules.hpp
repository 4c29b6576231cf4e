// The figures and small laws that more than one pilot uses, and that are no part of the installed library.
#pragma once

#include <string>

#include "lander/sim/state.hpp"
#include "pilots/troubles.hpp"

namespace lander {

/// The share of Handling::sideways_mps2 that estimates of time and distance count on. Steering needs the rest, to
/// correct with.
inline constexpr double kComfortableSidewaysShare = 0.6;

/// A descent is affordable if the tank holds this many times its closed-form cost, which leaves out lag and turning.
inline constexpr double kDescentFuelMargin = 1.05;

/// With an engine that idles at more than this share of the weight, a lander sinks too slowly for steering and
/// constant throttles to bring it down.
inline constexpr double kMostIdleShare = 0.8;

/// Taken off a time that is due, so that rounding cannot make it wait for one more tick.
inline constexpr double kClockRounding_s = 1e-9;

inline std::string cannot_steer_trouble() {
    return std::string(troubles::kThrustersOff) + ", so it cannot steer";
}

inline bool can_steer(const Scenario& model) {
    return model.attitude.model != AttitudeModel::Free;
}

/// For rough trial flights: the same world with about the longest tick at which the PD law is stable.
inline Scenario with_long_ticks(Scenario model) {
    model.world.step_s = 0.08;
    return model;
}

bool is_tank_empty(const Scenario& model, const State& state);

/// The throttle that brings the vertical speed to `rate_mps`, and keeps it there.
///
/// Lift is throttle · thrust · cos(tilt). The hover throttle cancels gravity, and what is added in proportion to the
/// error makes vy' = error / response: a first-order approach, with no overshoot. An engine with a lag L makes it
/// second order, so 2·L is added to the response, which keeps the damping ratio above 0.7. The hover throttle is worked
/// out afresh each time, because adding to the last throttle would be an undamped integrator.
double rate_hold_throttle(const Scenario& model, const State& state, double rate_mps, double response_s);

}  // namespace lander

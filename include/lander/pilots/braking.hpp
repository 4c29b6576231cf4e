// The first leg of a simplex landing: turn, hold one throttle until the drift stops over the pad, straighten.
#pragma once

#include "lander/pilots/aim.hpp"
#include "lander/pilots/look_ahead.hpp"

namespace lander {

/// The manoeuvre as a small value, so that the pilot and its trial flights run the very same code.
struct Braking {
    Aim aim;
    double stop_downrange_m = 0;  ///< Unwrapped, since the pad may be most of a lap away.
    double lean_rad = 0;
    double throttle = 0;
    Phase phase = Phase::Turn;

    /// None once the lander is upright again.
    std::optional<Command> command(const Scenario& model, const State& state);
};

struct BrakingPlan {
    Braking braking;
    std::shared_ptr<const ThrottleSearch> search;  ///< Null where a plan was kept as it was.
};

/// How far the lander must go, the way it is moving, to be over the aim.
double distance_ahead_m(const Scenario& model, const State& state, const Aim& aim);

/// A manoeuvre that stops over the aim, clear of the terrain, with height and fuel left for the descent.
std::optional<BrakingPlan> plan_braking(LookAhead& look_ahead, const State& state, const Aim& aim);

/// The rest of a manoeuvre under way, with a new throttle if it has drifted; none if it is no longer safe.
std::optional<BrakingPlan> revise_braking(LookAhead& look_ahead, const State& state, const Braking& braking);

}  // namespace lander

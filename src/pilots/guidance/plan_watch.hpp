// Whether a plan still suits the flight, and the engine as it has turned out to be.
#pragma once

#include "lander/pilots/landing_plan.hpp"

namespace lander {

/// By enough to be worth a revision before the next one is due.
bool has_engine_changed(const LandingPlan& plan, const Scenario& model);

/// The engine lags so much more than was planned for that the burns need another shape.
bool needs_other_burns(const LandingPlan& plan, const Scenario& model);

/// A revision would hardly change it. That is never so of a plan with no thrust in hand.
bool still_fits(const LandingPlan& plan, const Scenario& model, const State& state);

/// The follower can make up the rest: the miss at touchdown, if nothing were done, is one that it can mend.
bool is_on_course(const LandingPlan& plan, const Scenario& model, const State& state);

}  // namespace lander

// A lander of two stages, and the goals that lie beyond its landing.
#pragma once

#include "lander/sim/state.hpp"

namespace lander {

/// The scenario with its ascent stage as the vehicle. That has no legs, and none of the descent stage's faults.
Scenario staged(Scenario scenario);

/// Whether this state is of the ascent stage, while the scenario is still of the whole lander.
inline bool needs_staged(const Scenario& scenario, const State& state) {
    return state.has_staged && !scenario.ascent.is_flying && scenario.ascent.is_fitted();
}

inline bool has_legs(const Scenario& scenario) {
    return scenario.contact.model == ContactModel::Legs && !scenario.ascent.is_flying;
}

inline bool can_stage(const Scenario& scenario, const State& state) {
    return scenario.ascent.is_fitted() && !state.has_staged && !scenario.ascent.is_flying;
}

/// From the whole lander's centre up to that of its ascent stage.
double ascent_offset_m(const Scenario& scenario);

/// Whether a landing is only a step on the way: to an orbit, or to a target.
inline bool goes_on_after_landing(const Scenario& scenario, const State& state) {
    return can_stage(scenario, state) && (scenario.target.y_m || scenario.goal.periapsis_m);
}

/// Heights over y = 0. An open orbit has no apoapsis.
struct OrbitHeights {
    double periapsis_m = 0;
    std::optional<double> apoapsis_m;
};

/// Of the orbit that the lander would coast on. Only for a round world.
OrbitHeights orbit_heights(const World& world, const State& state);

/// Closed, clear of the highest peak, and with at least half of any periapsis that the scenario asks for.
bool is_in_safe_orbit(const Scenario& scenario, const State& state);

}  // namespace lander

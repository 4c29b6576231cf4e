// The ship to meet in a rendezvous. It keeps a circular orbit, towards +x.
#pragma once

#include "lander/sim/state.hpp"

namespace lander {

/// Between the two ships' centres. Reaching it ends the flight: docked if slowly enough, and otherwise crashed.
inline constexpr double kDockingRange_m = 3;
inline constexpr double kDockingSpeed_mps = 0.3;
/// For a target with a port: how far the hatch, which is on body +Y, may point from it.
inline constexpr double kDockingAngle_deg = 10;

inline bool has_target(const Scenario& scenario) {
    return scenario.target.y_m.has_value();
}

/// Like a lander's, with x not wrapped. Only for a scenario that has a target, as are the rest.
glm::dvec2 target_position_m(const Scenario& scenario, double time_s);

/// How far a place is ahead of the target, along the target's orbit, and how far above it.
glm::dvec2 place_from_target_m(const Scenario& scenario, double time_s, const glm::dvec2& position_m);

/// The target less the lander, in the lander's local axes. The velocity is the difference of two inertial ones.
struct RelativeMotion {
    glm::dvec2 position_m{0};
    glm::dvec2 velocity_mps{0};

    double range_m() const;
    double speed_mps() const;
    /// Positive while the range shrinks.
    double closing_mps() const;
};

RelativeMotion target_from(const Scenario& scenario, const State& state);

/// Between the way that the hatch points and the way to the target, which keeps its port towards the lander.
double hatch_error_rad(const Scenario& scenario, const State& state);

}  // namespace lander

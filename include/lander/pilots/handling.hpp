// Rules of thumb for what the lander can do just now. They choose and seed manoeuvres; trial flights confirm them.
#pragma once

#include <string>

#include "lander/sim/state.hpp"

namespace lander {

struct Handling {
    Handling(const Scenario& model, const State& state);

    double gravity_mps2;
    double thrust_mps2;  ///< At full throttle.
    double delta_v_mps;  ///< Left in the tank.
    double engine_lag_s;
    double turn_rate_radps;
    double attitude_lag_s;  ///< How far the attitude trails a moving command.
    double idle_mps2;       ///< The thrust of an engine that is never off, at its least.

    /// Upward acceleration at full throttle; never quite zero, so that it can divide.
    double climb_mps2() const;
    /// Sideways acceleration that can be held while roughly keeping height.
    double sideways_mps2() const;
    double turn_time_s(double turn_rad) const;
    /// Signed: how far the lander drifts before a comfortable stop.
    double stopping_distance_m(double vx_mps) const;
    /// The constant deceleration that turns a descent into `touchdown_mps` at the ground, after the engine's lag.
    double needed_deceleration_mps2(double height_m, double vy_mps, double touchdown_mps) const;
    /// What it costs to fall with the engine at its least, and then stop at the ground with this deceleration a. If the
    /// fall has the acceleration s and would hit at the speed u, the burn starts at u·√(a/(s + a)). The cost is
    /// infinite for a lander that does not fall.
    double descent_delta_v_mps(double height_m, double vy_mps, double deceleration_mps2) const;
};

/// The tangent of 54°, the steepest lean that steering uses. Any steeper, and it is slow to get its lift back.
inline constexpr double kSteepestLeanTangent = 1.4;

/// With unlimited fuel the engine runs, whatever is in the tank.
inline bool has_fuel(const Vehicle& vehicle, const State& state) {
    return vehicle.unlimited_fuel || state.fuel_kg > 0;
}

/// The scenario's touchdown speed, unless that would break its own limit.
double touchdown_goal_mps(const Scenario& model);

/// Of an upright lander's feet, over the highest ground between them.
double height_over_ground_m(const Scenario& model, const State& state);

/// So fast on a round world that the curve of the ground bears a good part of the weight.
bool is_near_orbital_speed(const Scenario& model, const State& state);

/// Why no pilot could land from here, for the causes that need no trial flight; otherwise empty.
std::string physical_trouble(const Scenario& model, const State& state);

/// The same for a pilot that takes the ground to be flat, and so is in trouble at orbital speed too.
std::string flat_ground_trouble(const Scenario& model, const State& state);

/// Another name for flat_ground_trouble.
inline std::string plain_trouble(const Scenario& model, const State& state) {
    return flat_ground_trouble(model, state);
}

/// The speed at which to close a gap. Near by it is gain · gap. Far off it is √(2 · deceleration · gap), which is the
/// fastest that can still be stopped, shifted so that the two parts meet with the same value and slope.
double closing_rate(double gap, double gain_ps, double deceleration);

}  // namespace lander

// The planner's model of flight: a point mass under thrust, in the local frame of a flat or round world.
#pragma once

#include <algorithm>
#include <cmath>

#include "lander/pilots/planner/dual.hpp"
#include "lander/sim/round_motion.hpp"

namespace lander::planner {

struct Dynamics {
    double gravity_mps2 = 0;    ///< At y = 0.
    double curvature_pm = 0;    ///< 1 / radius; 0 is flat.
    double thrust_n = 0;        ///< At full throttle, as are the flows.
    double flow_kgps = 0;       ///< What counts as fuel used.
    double mass_flow_kgps = 0;  ///< What makes the lander lighter: the same, or nothing with unlimited fuel.
    double least_mass_kg = 0;   ///< Keeps the motion finite for a trial that burns far more than the tank holds.
};

template <class Number>
struct Motion {
    Number x_m{}, y_m{}, vx_mps{}, vy_mps{};
};

/// What is fixed for one leg. The angle is a quadratic Bézier curve, so the torque is constant.
template <class Number>
struct LegInputs {
    Number mass_kg{}, first_rad{}, control_rad{}, last_rad{}, throttle{}, duration_s{};
};

/// The rates of change of the motion, under a thrust acceleration.
template <class Number>
Motion<Number> rates_of(const Dynamics& dynamics, const Motion<Number>& at, const Number& ax, const Number& ay) {
    if (dynamics.curvature_pm == 0) return {at.vx_mps, at.vy_mps, ax, ay + -dynamics.gravity_mps2};
    const RoundRates<Number> rates =
        round_world_rates(1 / dynamics.curvature_pm, dynamics.gravity_mps2, at.y_m, at.vx_mps, at.vy_mps, ax, ay);
    return {rates.x_mps, at.vy_mps, rates.vx_mps2, rates.vy_mps2};
}

/// The motion after `share` of a leg, by Runge-Kutta steps.
template <class Number>
Motion<Number> fly_leg(const Dynamics& dynamics, Motion<Number> at, const LegInputs<Number>& leg, double share = 1) {
    // A flat world needs only one step. A long coast in orbit is cut up, but only so far, since a search may try any
    // length.
    constexpr double kOrbitPerStep_rad = 0.05;
    constexpr double kMostSteps = 32;
    const Number thrust_n = leg.throttle * dynamics.thrust_n;
    const Number burnt_kg = leg.throttle * leg.duration_s * dynamics.mass_flow_kgps;
    const auto push_at = [&](double s) {
        const Number mass_kg = leg.mass_kg - burnt_kg * s;
        const Number push_mps2 = value_of(mass_kg) > dynamics.least_mass_kg ? thrust_n * reciprocal(mass_kg)
                                                                            : thrust_n * (1 / dynamics.least_mass_kg);
        const auto [sine, cosine] = sine_and_cosine(leg.first_rad * square(1 - s) +
                                                    leg.control_rad * (2 * s * (1 - s)) + leg.last_rad * square(s));
        return std::pair{push_mps2 * sine * -1.0, push_mps2 * cosine};
    };
    const auto moved = [](const Motion<Number>& from, const Motion<Number>& rate, const auto& time_s) {
        return Motion<Number>{from.x_m + rate.x_m * time_s, from.y_m + rate.y_m * time_s,
                              from.vx_mps + rate.vx_mps * time_s, from.vy_mps + rate.vy_mps * time_s};
    };
    const double orbit_rad = std::sqrt(dynamics.gravity_mps2 * dynamics.curvature_pm) * value_of(leg.duration_s);
    const int steps = 1 + static_cast<int>(std::min(orbit_rad / kOrbitPerStep_rad, kMostSteps));
    const double stride = share / steps;
    const Number step_s = leg.duration_s * stride;
    const Number half_s = step_s * 0.5;
    auto first = push_at(0);
    for (int i = 0; i < steps; ++i) {
        const auto middle = push_at((i + 0.5) * stride);
        const auto last = push_at((i + 1) * stride);
        const Motion<Number> k1 = rates_of(dynamics, at, first.first, first.second);
        const Motion<Number> k2 = rates_of(dynamics, moved(at, k1, half_s), middle.first, middle.second);
        const Motion<Number> k3 = rates_of(dynamics, moved(at, k2, half_s), middle.first, middle.second);
        const Motion<Number> k4 = rates_of(dynamics, moved(at, k3, step_s), last.first, last.second);
        at = moved(at, moved(moved(k1, k4, 1.0), moved(k2, k3, 1.0), 2.0), step_s * (1.0 / 6));
        first = last;
    }
    return at;
}

}  // namespace lander::planner

// The planner's model of flight: a point mass under thrust, in the local frame of a flat or round world.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <type_traits>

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
    double lag_s = 0;           ///< The time constant with which the engine follows its command.
};

template <class Number>
struct Motion {
    Number x_m{}, y_m{}, vx_mps{}, vy_mps{};
};

/// What is fixed for one leg. The angle is a quadratic Bézier curve, so the torque is constant.
template <class Number>
struct LegInputs {
    Number mass_kg{}, first_rad{}, control_rad{}, last_rad{}, throttle{}, duration_s{};
    Number engine_throttle{};  ///< What a lagging engine gives as the leg begins. `throttle` is its command.
};

/// A lagging engine closes the gap to its command as exp(−t/lag), which may be over long before a Runge-Kutta step is.
/// So the step does not sample that curve. It takes the three values which, under Simpson's rule, give the curve's true
/// integral against any parabola.
struct LagWeights {
    /// For a step that lasts this many lags.
    explicit LagWeights(double lags);

    struct Weight {
        double value = 0;
        double slope = 0;  ///< By the number of lags.
    };
    std::array<Weight, 3> sampled;  ///< The share of the gap to count at the step's start, middle and end.
    Weight left_at_middle;          ///< The share that is truly left.
    Weight left_at_end;
};

/// What the engine gives after this long under one command.
double lagged_throttle(const Dynamics& dynamics, double engine_throttle, double throttle, double time_s);

/// The derivatives of a whole leg's end: by x, y, vx and vy at its start, and then by the LegInputs in their order.
Motion<Dual> differentiate_leg(const Dynamics& dynamics, const Motion<double>& at, const LegInputs<double>& leg);

/// The rates of change of the motion, under a thrust acceleration.
template <class Number>
Motion<Number> rates_of(const Dynamics& dynamics, const Motion<Number>& at, const Number& ax, const Number& ay) {
    if (dynamics.curvature_pm == 0) return {at.vx_mps, at.vy_mps, ax, ay + -dynamics.gravity_mps2};
    const RoundRates<Number> rates =
        round_world_rates(1 / dynamics.curvature_pm, dynamics.gravity_mps2, at.y_m, at.vx_mps, at.vy_mps, ax, ay);
    return {rates.x_mps, at.vy_mps, rates.vx_mps2, rates.vy_mps2};
}

/// The size of the thrust's acceleration at the start, middle and end of a step, from share `from` of a leg to share
/// `to`. `gap` is how far the engine is from its command, and is moved on to the step's end.
template <class Number>
std::array<Number, 3> thrusts_in(const Dynamics& dynamics, const LegInputs<Number>& leg, double from, double to,
                                 Number& gap) {
    const std::array shares{from, (from + to) / 2, to};
    const Number burnt_kg = leg.throttle * leg.duration_s * dynamics.mass_flow_kgps;
    std::array throttles{leg.throttle, leg.throttle, leg.throttle};
    std::array masses_kg{leg.mass_kg - burnt_kg * shares[0], leg.mass_kg - burnt_kg * shares[1],
                         leg.mass_kg - burnt_kg * shares[2]};
    if (dynamics.lag_s > 0) {
        const Number lags = leg.duration_s * ((to - from) / dynamics.lag_s);
        const LagWeights weights(value_of(lags));
        const auto of_gap = [&](const LagWeights::Weight& weight) {
            return gap * through(weight.value, weight.slope, lags);
        };
        const std::array gaps{gap, of_gap(weights.left_at_middle), of_gap(weights.left_at_end)};
        for (std::size_t i = 0; i < 3; ++i) {
            throttles[i] = throttles[i] + of_gap(weights.sampled[i]);
            // Since lag · throttle' = command − throttle, the fuel falls behind by the lag times the throttle's rise.
            masses_kg[i] = masses_kg[i] +
                           (leg.throttle + gaps[i] - leg.engine_throttle) * (dynamics.mass_flow_kgps * dynamics.lag_s);
        }
        gap = gaps[2];
    }
    for (std::size_t i = 0; i < 3; ++i) {
        throttles[i] = value_of(masses_kg[i]) > dynamics.least_mass_kg
                           ? throttles[i] * (dynamics.thrust_n / masses_kg[i])
                           : throttles[i] * (dynamics.thrust_n / dynamics.least_mass_kg);
    }
    return throttles;
}

/// The same, as x and y.
template <class Number>
std::array<std::pair<Number, Number>, 3> pushes_in(const Dynamics& dynamics, const LegInputs<Number>& leg, double from,
                                                   double to, Number& gap) {
    std::array<std::pair<Number, Number>, 3> pushes{};
    if constexpr (std::is_same_v<Number, double>) {
        if (leg.throttle == 0 && gap == 0) return pushes;
    }
    const std::array shares{from, (from + to) / 2, to};
    const std::array<Number, 3> thrusts_mps2 = thrusts_in(dynamics, leg, from, to, gap);
    for (std::size_t i = 0; i < 3; ++i) {
        const double s = shares[i];
        const auto [sine, cosine] = sine_and_cosine(leg.first_rad * square(1 - s) +
                                                    leg.control_rad * (2 * s * (1 - s)) + leg.last_rad * square(s));
        pushes[i] = {thrusts_mps2[i] * sine * -1.0, thrusts_mps2[i] * cosine};
    }
    return pushes;
}

/// The motion after `share` of a leg, by Runge-Kutta steps.
template <class Number>
Motion<Number> fly_leg(const Dynamics& dynamics, Motion<Number> at, const LegInputs<Number>& leg, double share = 1) {
    Number gap = leg.engine_throttle - leg.throttle;
    if (dynamics.curvature_pm == 0) {
        // The acceleration does not depend on the motion, so one step is enough, and it comes down to Simpson's rule.
        const auto [first, middle, last] = pushes_in(dynamics, leg, 0, share, gap);
        const Number sixth_s = leg.duration_s * (share / 6);
        const auto along = [&](Number& place, Number& speed, const Number& a, const Number& b, const Number& c,
                               double gravity_mps2) {
            const Number early = a + b * 2.0 + -3 * gravity_mps2;
            place = place + (speed + early * sixth_s) * sixth_s * 6.0;
            speed = speed + (early + b * 2.0 + c + -3 * gravity_mps2) * sixth_s;
        };
        along(at.x_m, at.vx_mps, first.first, middle.first, last.first, 0);
        along(at.y_m, at.vy_mps, first.second, middle.second, last.second, dynamics.gravity_mps2);
        return at;
    }
    // A long coast in orbit is cut up, but only so far, since a search may try any length.
    constexpr double kOrbitPerStep_rad = 0.05;
    constexpr double kMostSteps = 32;
    const auto moved = [](const Motion<Number>& from, const Motion<Number>& rate, const auto& time_s) {
        return Motion<Number>{from.x_m + rate.x_m * time_s, from.y_m + rate.y_m * time_s,
                              from.vx_mps + rate.vx_mps * time_s, from.vy_mps + rate.vy_mps * time_s};
    };
    const double orbit_rad = std::sqrt(dynamics.gravity_mps2 * dynamics.curvature_pm) * value_of(leg.duration_s);
    const int steps = 1 + static_cast<int>(std::min(orbit_rad / kOrbitPerStep_rad, kMostSteps));
    const double stride = share / steps;
    const Number step_s = leg.duration_s * stride;
    const Number half_s = step_s * 0.5;
    for (int i = 0; i < steps; ++i) {
        const auto [first, middle, last] = pushes_in(dynamics, leg, i * stride, (i + 1) * stride, gap);
        const Motion<Number> k1 = rates_of(dynamics, at, first.first, first.second);
        const Motion<Number> k2 = rates_of(dynamics, moved(at, k1, half_s), middle.first, middle.second);
        const Motion<Number> k3 = rates_of(dynamics, moved(at, k2, half_s), middle.first, middle.second);
        const Motion<Number> k4 = rates_of(dynamics, moved(at, k3, step_s), last.first, last.second);
        at = moved(at, moved(moved(k1, k4, 1.0), moved(k2, k3, 1.0), 2.0), step_s * (1.0 / 6));
    }
    return at;
}

}  // namespace lander::planner

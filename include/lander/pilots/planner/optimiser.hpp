// Sequential quadratic programming on a landing problem.
#pragma once

#include "lander/pilots/planner/problem.hpp"

namespace lander::planner {

struct Optimised {
    Trajectory trajectory;
    double fuel_kg = 0;
    bool arrives = false;   ///< On the goal at the touchdown speed, within the limits on turning.
    double crowding_m = 0;  ///< How far it cuts into its clearance.
    int iterations = 0;
};

struct Effort {
    int most_iterations = 0;
    double tolerance = 0;  ///< It stops when a step promises to save less than this share of the fuel.
    /// The first penalty for each unit by which a constraint is broken. It must exceed the fuel that breaking it would
    /// save, which is near 1 in the scale of a usual landing. A high price holds a good guess to the constraints, and
    /// slows the search from a poor one.
    double price = 0;
};

/// The best plan near the guess, with as many legs. It does not arrive if the search finds no landing.
Optimised optimise(const Problem& problem, const Trajectory& guess, const Effort& effort);

}  // namespace lander::planner

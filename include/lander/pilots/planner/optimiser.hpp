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
    /// Of a broken constraint, at first. It must exceed the multipliers, which are near 1 for a usual landing; a high
    /// one holds a good guess to the constraints, and slows a poor one.
    double price = 0;
};

Optimised optimise(const Problem& problem, const Trajectory& guess, const Effort& effort);

}  // namespace lander::planner

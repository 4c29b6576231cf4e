// Where the search starts: the best landing of a point mass that turns at once, found in microseconds.
#pragma once

#include <optional>

#include "lander/pilots/planner/problem.hpp"

namespace lander::planner {

struct RoughLanding {
    double duration_s = 0;
    double delta_v_mps = 0;  ///< With a surcharge for too little thrust, and for ground in the way.
};

/// The terrain counts only if the problem has a floor.
RoughLanding rough_landing(const Problem& problem);

/// Legs for a landing that lasts this long. It has no knots yet.
Trajectory first_guess(const Problem& problem, double duration_s);

/// For a goal at the bottom of a shaft, too narrow for a search to find: the problem of reaching the shaft's mouth,
/// upright and falling straight. The top of a vertical descent is such a mouth too. Nothing for any other goal.
std::optional<Problem> problem_at_mouth(const Problem& problem);

/// A flight to the mouth, with the fall and the burn that take it on down to the goal.
Trajectory continued_down(const Problem& problem, Trajectory to_mouth);

}  // namespace lander::planner

// Small formulas and allowances that several parts of the planner share.
#pragma once

#include <algorithm>

#include "lander/pilots/planner/problem.hpp"

namespace lander::planner {

/// A guess turns at no more than this share of the turn rate, which leaves the search room to move either way.
inline constexpr double kGuessTurnShare = 0.8;

/// A guess allows at least this long to start or stop a turn: the time to turn 0.15 rad. Without it, a lander that
/// reaches its turn rate at once would get legs of no length.
inline double shortest_spin_up_s(const Problem& problem) {
    constexpr double kShortestSpinUp_rad = 0.15;
    return kShortestSpinUp_rad / problem.turn_rate_radps;
}

/// The place on the goal that is nearest to `x_m`.
inline double nearest_x_m(const Goal& goal, double x_m) {
    return std::clamp(x_m, goal.left_m, goal.right_m);
}

/// The lander's angle when its engine pushes this way.
inline double angle_along_rad(const glm::dvec2& push) {
    return arctan2(-push.x, push.y);
}

/// The first leg's control point, which makes the plan start at the lander's own angle and rate.
inline double first_control_rad(const PathPoint& start, const Leg& first) {
    return start.angle_rad + start.rate_radps * first.duration_s / 2;
}

/// How many times less fuel and time a burn takes because the lander gets lighter. `ratio` is the change of speed over
/// the exhaust speed. The rocket equation burns 1 − exp(−ratio) of the mass, and Padé's fraction for that is
/// ratio / (1 + ratio/2). It is within 2% up to a ratio of 0.5, and is the same on every machine.
inline double lightening_gain(double ratio) {
    return 1 + ratio / 2;
}

}  // namespace lander::planner

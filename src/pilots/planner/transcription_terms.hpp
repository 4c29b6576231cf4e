// What a transcription's values (transcription.cpp) and their gradients (linearisation.cpp) must agree on.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>

#include "lander/pilots/planner/problem.hpp"

namespace lander::planner {

// The constraints, in order:
// - the arrival: x, y, vx and vy, each from below and then from above; then the engine's last throttle, the time, and
//   the height and the sink at which a vertical descent begins;
// - each leg's turning: its rate and its torque to the left, and then both to the right;
// - each leg's clearance, in each of its halves. The very last half has none, since it ends on the pad.
inline constexpr std::size_t kArrivalRows = 12;
inline constexpr std::size_t kTurningRowsPerLeg = 4;
inline constexpr std::array kHalfLegStarts{0.0, 0.5};

constexpr std::size_t first_clearance_row(std::size_t legs) {
    return kArrivalRows + kTurningRowsPerLeg * legs;
}

/// The slack of a constraint that does not apply. It is the problem's whole scale, so no step will use it up.
inline constexpr double kAmpleSlack = 1;

/// Brings radians down to the size of the other constraints, which are small shares of the problem's scales.
inline constexpr double kTurningWeight = 0.02;

/// Brings a throttle down to the same size.
inline constexpr double kThrottleWeight = 0.01;

/// The scale of the row for a vertical descent's height. In that of a long flight, the search would find it cheaper to
/// pay the penalty, and would shrink the descent to nothing.
inline double gate_scale_m(const Problem& problem, double length_m) {
    return std::min(length_m, 100 * problem.path_limits.vertical_from_m);
}

/// The cost of taking thrust out of the margin. It is many times the fuel that this saves, so it is a last resort. The
/// less thrust there is to spare, the more it saves.
inline double boost_cost(const Problem& problem) {
    return 1.5 * problem.thrust_mps2() / problem.climb_mps2();
}

/// Turning burns fuel in proportion to |x|, which has no gradient at zero, so the cost has √(x² + softness²) instead.
/// A smaller softness is nearer the true fuel, and leaves a sharper corner for the search to cross.
inline constexpr double kAngleSoftness_rad = 0.03;
inline constexpr double kRateSoftness_radps = 0.015;

inline double soft_size(double value, double softness) {
    return std::sqrt(square(value) + square(softness));
}

/// The last leg counts as its own next, so that the plan ends at rest.
inline std::size_t next_leg(const Trajectory& path, std::size_t leg) {
    return std::min(leg + 1, path.legs.size() - 1);
}

/// From a leg's control point to the next. Those lie at their legs' middles, and the rate at the knot between them is
/// the slope of the line that joins them.
struct ControlStep {
    ControlStep(const Trajectory& path, std::size_t leg)
        : turn_rad(path.legs[next_leg(path, leg)].control_rad - path.legs[leg].control_rad),
          span_s((path.legs[leg].duration_s + path.legs[next_leg(path, leg)].duration_s) / 2) {}

    double turn_rad;
    double span_s;
};

/// What the torque does to the turn rate during a leg.
inline double rate_change_radps(const Trajectory& path, std::size_t leg) {
    return path.knots[leg + 1].rate_radps - path.knots[leg].rate_radps;
}

}  // namespace lander::planner

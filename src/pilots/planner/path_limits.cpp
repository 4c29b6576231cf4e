// The slope and the clearance are both measured from the touchdown point. So that point is chosen first, and the goal
// is narrowed to it. Both then only raise the floor, and the search needs nothing new to keep to them.
#include "pilots/planner/path_limits.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <vector>

#include "lander/pilots/planner/goal_search.hpp"
#include "lander/sim/contact.hpp"

namespace lander::planner {
namespace {

constexpr double kAllTheWay_m = std::numeric_limits<double>::infinity();
// The floor's points are a tenth of their distance apart, so it would cut a corner that was not moved out by this.
constexpr double kCornerAllowance = 1.12;

// The slope is held from the first of these shares of the start's height that it can be, and from these radii at least.
constexpr std::array kSlopeHeightShares{1.0, 0.5, 0.1};
constexpr double kLowestSlopeRadii = 10;
constexpr double kShortSlopeWayShare = 0.4;  // and for no more than this share of the way

// A lander that starts under its clearance is given this share of its spare thrust to climb with.
constexpr double kClimbOutShare = 0.25;

// A vertical descent begins this much higher than it must, so that the lander has settled by then.
constexpr double kGateAllowance = 1.02;
constexpr double kGateAllowanceRadii = 0.05;

// On a wide pad, a point this much further on is tried too, since a constrained path takes longer.
constexpr double kFurtherShare = 0.03;
constexpr double kDistinctPointRadii = 4;

/// The height of a line that leaves the goal at this slope. On a round world the ground curves away under it.
double slope_height_m(const Problem& problem, double slope_rad, double distance_m) {
    constexpr double kSteepest_rad = radians(89);
    const SinCos slope = sin_cos(slope_rad);
    const double curvature_pm = problem.dynamics.curvature_pm;
    if (curvature_pm == 0) return distance_m * slope.sin / slope.cos;
    const double there_rad = std::min(slope_rad + distance_m * curvature_pm, kSteepest_rad);
    return (1 / curvature_pm + problem.goal.y_m) * (slope.cos / sin_cos(there_rad).cos - 1);
}

/// The start, from the goal: along the ground either way, and up.
glm::dvec2 start_offset_m(const Problem& problem, double touchdown_x_m) {
    return {std::abs(problem.start.position_m.x - touchdown_x_m), problem.start.position_m.y - problem.goal.y_m};
}

double short_slope_range_m(const Scenario& model, const Problem& problem, double slope_rad, double touchdown_x_m,
                           double height_share) {
    const glm::dvec2 start_m = start_offset_m(problem, touchdown_x_m);
    const double height_m = std::max(height_share * start_m.y, kLowestSlopeRadii * outline_radius_m(model.vehicle));
    const SinCos slope = sin_cos(slope_rad);
    const double range_m = height_m * slope.cos / slope.sin;
    const bool starts_over_it = start_m.y > kCornerAllowance * height_m + 2 * problem.clearance_m;
    return starts_over_it ? range_m : std::min(range_m, kShortSlopeWayShare * start_m.x);
}

/// Within its range the slope is a funnel. Beyond that the floor falls away again, steeply enough to pass under the
/// start.
void raise_to_slope(const Problem& problem, Floor& floor) {
    const PathLimits& limits = problem.path_limits;
    const double rim_m = kCornerAllowance * limits.slope_range_m;
    const glm::dvec2 start_m = start_offset_m(problem, problem.goal.left_m);
    floor.reshape([&](const glm::dvec2& point_m) {
        const double out_m = std::abs(point_m.x - problem.goal.left_m);
        double height_m = slope_height_m(problem, limits.glide_slope_rad, std::min(out_m, rim_m));
        if (out_m > rim_m) {
            const double to_start =
                start_m.x > rim_m ? 2 * (height_m - start_m.y + 2 * problem.clearance_m) / (start_m.x - rim_m) : 0;
            height_m -= std::max(height_m / rim_m, to_start) * (out_m - rim_m);
        }
        return std::max(point_m.y, problem.goal.y_m + height_m);
    });
}

/// The clearance closes at 45° towards the goal. Near the start it is no more than the lander could climb to.
void raise_by_clearance(const Problem& problem, Floor& floor) {
    const PathPoint& start = problem.start;
    const double clearance_m = problem.path_limits.clearance_m;
    const double climb_mps2 = kClimbOutShare * problem.climb_mps2();
    const double reaction_s = 1 / problem.turn_rate_radps + problem.dynamics.lag_s;
    const double sink_mps = std::max(0.0, -start.velocity_mps.y);
    const double lowest_m = start.position_m.y - 2 * problem.clearance_m -
                            sink_mps * (reaction_s + sink_mps / problem.climb_mps2()) -
                            problem.dynamics.gravity_mps2 * square(problem.dynamics.lag_s);
    const bool starts_clear = lowest_m >= floor.at(start.position_m.x).height_m + clearance_m;
    const double speed_mps = std::max(std::abs(start.velocity_mps.x), std::sqrt(climb_mps2 * clearance_m));
    const double climb_start_s = reaction_s + sink_mps / problem.climb_mps2();
    floor.reshape([&](const glm::dvec2& point_m) {
        const double wanted_m =
            point_m.y + std::min(clearance_m, kCornerAllowance * std::abs(point_m.x - problem.goal.left_m));
        if (starts_clear) return wanted_m;
        const double climb_s = std::max(0.0, std::abs(point_m.x - start.position_m.x) / speed_mps - climb_start_s);
        return std::clamp(lowest_m + climb_mps2 * square(climb_s) / 2, point_m.y, wanted_m);
    });
}

/// Under the height of a vertical descent, and already making one.
bool is_descending_vertically(const Scenario& model, const Problem& problem, double gate_m) {
    const glm::dvec2 start_m = start_offset_m(problem, problem.goal.left_m);
    return start_m.y < 2 * gate_m && start_m.x < problem.goal.room_m / 2 &&
           std::abs(problem.start.velocity_mps.x) < model.limits.horizontal_mps / 4 &&
           std::abs(problem.start.angle_rad) < radians(model.limits.tilt_deg);
}

Problem limited(const Scenario& model, Problem problem, PathLimits limits, double touchdown_x_m) {
    const double radius_m = outline_radius_m(model.vehicle);
    Goal point = problem.goal;
    point.room_m += std::min({touchdown_x_m - point.left_m, point.right_m - touchdown_x_m, radius_m});
    point.left_m = point.right_m = touchdown_x_m;
    problem.aim_at(model, point);
    if (limits.vertical_from_m > 0) {
        limits.vertical_from_m = is_descending_vertically(model, problem, limits.vertical_from_m)
                                     ? 0
                                     : kGateAllowance * limits.vertical_from_m + kGateAllowanceRadii * radius_m;
    }
    problem.path_limits = limits;
    Floor floor = *problem.floor;
    if (limits.clearance_m > 0) raise_by_clearance(problem, floor);
    if (limits.glide_slope_rad > 0) raise_to_slope(problem, floor);
    problem.floor = std::make_shared<const Floor>(std::move(floor));
    return problem;
}

/// Where the free landing ends. On a wide pad also a little further on, and the furthest that has the start well over
/// its slope.
std::vector<double> touchdown_points_m(const Scenario& model, const Landing& free, double slope_rad) {
    constexpr double kWellOverShare = 0.85;
    const Goal& goal = free.problem.goal;
    const double start_x_m = free.problem.start.position_m.x;
    const double way_m = free.result.trajectory.knots.back().position_m.x - start_x_m;
    std::vector<double> ways_m{way_m, way_m * (1 + kFurtherShare)};
    if (slope_rad > 0) {
        const SinCos slope = sin_cos(slope_rad);
        const double reach_m =
            kWellOverShare * std::max(0.0, start_offset_m(free.problem, start_x_m).y) * slope.cos / slope.sin;
        ways_m.push_back(std::clamp(way_m, -reach_m, reach_m));
    }
    std::vector<double> points_m;
    for (const double each_m : ways_m) {
        const double x_m = std::clamp(start_x_m + each_m, goal.left_m, goal.right_m);
        const auto is_same = [&](double other_m) {
            return std::abs(other_m - x_m) < kDistinctPointRadii * outline_radius_m(model.vehicle);
        };
        if (std::ranges::none_of(points_m, is_same)) points_m.push_back(x_m);
    }
    return points_m;
}

std::optional<Landing> best_landing_on(const Scenario& model, const Landing& free, double height_share,
                                       int& iterations_left) {
    PathLimits limits = wanted_limits(model);
    std::optional<Landing> best;
    for (const double x_m : touchdown_points_m(model, free, limits.glide_slope_rad)) {
        const glm::dvec2 start_m = start_offset_m(free.problem, x_m);
        if (height_share < 1) {
            limits.slope_range_m = short_slope_range_m(model, free.problem, limits.glide_slope_rad, x_m, height_share);
        } else if (limits.glide_slope_rad > 0 &&
                   start_m.y < slope_height_m(free.problem, limits.glide_slope_rad, start_m.x)) {
            continue;
        }
        const Problem problem = limited(model, free.problem, limits, x_m);
        std::optional<Optimised> result;
        if (problem.path_limits.vertical_from_m == 0)
            result = landing_from(model, problem, free.result.trajectory, iterations_left);
        if (!result) result = first_landing(model, problem, iterations_left);
        if (result && (!best || fuel_with_boost_kg(*result) < fuel_with_boost_kg(best->result)))
            best = {problem, std::move(*result)};
    }
    return best;
}

}  // namespace

PathLimits wanted_limits(const Scenario& model) {
    return {radians(model.pilot.glide_slope_deg), kAllTheWay_m, model.pilot.vertical_from_m, model.pilot.clearance_m};
}

std::optional<Landing> landing_within_limits(const Scenario& model, const Landing& free, double fuel_kg,
                                             int& iterations_left) {
    for (const double height_share : kSlopeHeightShares) {
        std::optional<Landing> landing = best_landing_on(model, free, height_share, iterations_left);
        if (model.pilot.glide_slope_deg == 0 || (landing && landing->result.fuel_kg <= fuel_kg)) return landing;
    }
    return std::nullopt;
}

}  // namespace lander::planner

#include "lander/pilots/planner/floor.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "lander/sim/contact.hpp"

namespace lander::planner {
namespace {

// The floor is cut into cells, each as high as the highest terrain within *reach* of it. So a coarse cell errs
// on the safe side.
//
// A cell's width for each metre from the start or the goal. Less follows the terrain more closely, with more points.
constexpr double kCellGrowth = 0.1;
// The finest cells are small beside the lander, and beside the room on the pad. The last share, of the floor's extent,
// keeps a cell from being lost in rounding when there is next to no room.
constexpr double kFinestCellRadii = 0.1;
constexpr double kFinestCellRoomShare = 0.1;
constexpr double kFinestCellExtentShare = 1e-9;

// At the goal the reach is to the foot, and this share of the room beyond it. With the finest cell's share that is
// under 1, so the first cell sees only the pad, and is level however steep the walls are.
constexpr double kGoalReachRoomShare = 0.75;
// Further out the lander may be tilted or off its path. The reach grows by this much for each metre, up to the
// outline's radius and a quarter more. Faster growth is safer, and closes up a narrow shaft sooner.
constexpr double kReachGrowth = 0.2;
constexpr double kWidestReachRadii = 1.25;

// A cliff is given this slope. A gentler one leads the search out from further away, but blocks more air.
constexpr double kUsualCliffSlope = 4;
// A slope that would have to be steeper than this is no better than the cliff, which is then left alone.
constexpr double kSteepestCliffSlope = 1000;
// No cliff's slope may cover this share of the level cell beside the goal.
constexpr double kKeptLevelShare = 0.9;

/// The points on one side of the goal, outwards from it.
std::vector<glm::dvec2> side_of(const Scenario& model, const Goal& goal, double side, double start_x_m,
                                double overrun_m) {
    const double radius_m = outline_radius_m(model.vehicle);
    const double edge_m = side > 0 ? goal.right_m : goal.left_m;
    const double length_m = std::max(0.0, side * (start_x_m - edge_m)) + overrun_m;
    const double goal_reach_m = model.vehicle.foot_span_m / 2 + kGoalReachRoomShare * goal.room_m;
    const double finest_m = std::max(kFinestCellExtentShare * (length_m + std::abs(edge_m)),
                                     std::min(kFinestCellRoomShare * goal.room_m, kFinestCellRadii * radius_m));

    std::vector<glm::dvec2> points{{edge_m, goal.y_m}};
    for (double out_m = 0; out_m < length_m;) {
        const double x_m = edge_m + side * out_m;
        const double cell_m = std::max(finest_m, kCellGrowth * std::min(out_m, std::abs(x_m - start_x_m) + radius_m));
        const double reach_m = std::min(kWidestReachRadii * radius_m, goal_reach_m + kReachGrowth * out_m);
        const double y_m = model.terrain->highest_m(x_m - side * reach_m, x_m + side * (cell_m + reach_m)) +
                           model.vehicle.center_height_m;
        // A point is as high as the higher of its two cells, but the goal's own stays on the pad.
        if (out_m > 0) points.back().y = std::max(points.back().y, y_m);
        out_m += cell_m;
        points.emplace_back(edge_m + side * out_m, y_m);
    }
    return points;
}

}  // namespace

Floor::Floor(const Scenario& model, const Goal& goal, const glm::dvec2& start_m, double overrun_m) {
    points_m_ = side_of(model, goal, -1, start_m.x, overrun_m);
    std::reverse(points_m_.begin(), points_m_.end());
    if (goal.left_m == goal.right_m) points_m_.pop_back();
    const std::vector<glm::dvec2> right = side_of(model, goal, 1, start_m.x, overrun_m);
    points_m_.insert(points_m_.end(), right.begin(), right.end());

    survey();
    const glm::dvec2 lifted_m(start_m.x, std::max(start_m.y, at(start_m.x).height_m));
    const double level_m = kKeptLevelShare * (right[1].x - right[0].x);
    spread_cliffs(1, std::array{glm::dvec2(goal.left_m - level_m, goal.y_m), lifted_m});
    spread_cliffs(-1, std::array{glm::dvec2(goal.right_m + level_m, goal.y_m), lifted_m});
    survey();
}

void Floor::reshape(const std::function<double(const glm::dvec2&)>& height_m) {
    for (glm::dvec2& point : points_m_) point.y = height_m(point);
    survey();
}

void Floor::survey() {
    peak_m_ = std::ranges::max(points_m_, {}, [](const glm::dvec2& point) { return point.y; }).y;
    slopes_.assign(points_m_.size() + 1, 0);
    for (std::size_t i = 1; i < points_m_.size(); ++i)
        slopes_[i] = (points_m_[i].y - points_m_[i - 1].y) / (points_m_[i].x - points_m_[i - 1].x);
}

/// Banks up the cliffs that face one way. The slope is made steeper if it would bury one of these places.
void Floor::spread_cliffs(double side, std::span<const glm::dvec2> keep_clear_m) {
    double slope = kUsualCliffSlope;
    for (const glm::dvec2& place : keep_clear_m) {
        for (const glm::dvec2& point : points_m_) {
            const double run_m = side * (place.x - point.x);
            if (run_m > 0 && point.y - place.y > slope * run_m) slope = (point.y - place.y) / run_m;
        }
    }
    if (slope > kSteepestCliffSlope) return;
    for (std::size_t n = 1; n < points_m_.size(); ++n) {
        glm::dvec2& point = points_m_[side > 0 ? n : points_m_.size() - 1 - n];
        const glm::dvec2& behind = points_m_[side > 0 ? n - 1 : points_m_.size() - n];
        point.y = std::max(point.y, behind.y - slope * std::abs(point.x - behind.x));
    }
}

Floor::Sample Floor::at(double x_m) const {
    // A bisection that does not branch, since nothing could predict which way it goes.
    std::size_t next = 0;
    for (std::size_t count = points_m_.size() + 1; count > 1; count -= count / 2)
        next += static_cast<std::size_t>(points_m_[next + count / 2 - 1].x <= x_m) * (count / 2);
    const glm::dvec2& near = points_m_[std::max<std::size_t>(next, 1) - 1];
    const double slope = slope_before(next);
    return {near.y + slope * (x_m - near.x), slope, next};
}

}  // namespace lander::planner

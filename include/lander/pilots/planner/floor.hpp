// The lowest that the lander's centre may fly on its way to one pad: the terrain, widened by the lander's size.
#pragma once

#include <glm/vec2.hpp>

#include <functional>
#include <span>
#include <vector>

#include "lander/sim/scenario.hpp"

namespace lander::planner {

/// Where on a pad the lander's centre may come down. x is not wrapped: it says which way round the world to go.
struct Goal {
    int pad = 0;
    double left_m = 0;
    double right_m = 0;
    double y_m = 0;
    double room_m = 0;  ///< How far beyond that it may be with both feet still on the pad.
};

/// A line of points that is fine near the start and the goal and coarse far from them, so that its size does not depend
/// on the terrain's. Cliffs become steep slopes, since the search needs a gradient that leads up and out.
class Floor {
public:
    /// It reaches `overrun_m` beyond the start and the goal, and is level from there.
    Floor(const Scenario& model, const Goal& goal, const glm::dvec2& start_m, double overrun_m);

    /// Moves each point to the height that `height_m` gives for it.
    void reshape(const std::function<double(const glm::dvec2& point_m)>& height_m);

    struct Sample {
        double height_m = 0;
        double slope = 0;
        std::size_t next = 0;  ///< The first point to the right.
    };
    Sample at(double x_m) const;

    std::span<const glm::dvec2> points_m() const { return points_m_; }
    /// Of the stretch that ends at a point.
    double slope_before(std::size_t point) const { return point < slopes_.size() ? slopes_[point] : 0; }
    double peak_m() const { return peak_m_; }

private:
    void spread_cliffs(double side, std::span<const glm::dvec2> keep_clear_m);
    /// Finds the peak and the slopes.
    void survey();

    std::vector<glm::dvec2> points_m_;
    std::vector<double> slopes_;
    double peak_m_ = 0;
};

}  // namespace lander::planner

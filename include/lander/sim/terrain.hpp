// The ground along the flight line: straight segments that repeat every `width_m`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace lander {

struct TerrainPoint {
    double x_m = 0;
    double y_m = 0;
    int multiplier = 0;  ///< Of the segment that starts here; 0 is not a pad.

    bool operator==(const TerrainPoint&) const = default;
};

/// A pad that crosses the seam is pad 0, and its `left_m` is negative.
struct Pad {
    double left_m = 0;
    double right_m = 0;
    double y_m = 0;
    int multiplier = 1;

    double center_m() const { return (left_m + right_m) / 2; }
    double width_m() const { return right_m - left_m; }
};

struct TerrainFault {
    std::size_t point = 0;
    std::string cause;
    bool is_in_width = false;  ///< The point is at fault only if the width was taken from it.
};

/// The first reason why these points are not a terrain, if there is one.
std::optional<TerrainFault> find_terrain_fault(const std::vector<TerrainPoint>& points, double width_m);

/// Every x may lie outside [0, width): the terrain repeats.
class Terrain {
public:
    /// The last point joins the first across the seam. Throws std::invalid_argument on a fault.
    Terrain(std::vector<TerrainPoint> points, double width_m);

    bool operator==(const Terrain& other) const { return width_m_ == other.width_m_ && points_ == other.points_; }

    double width_m() const { return width_m_; }
    double peak_m() const { return highest_[1]; }
    const std::vector<TerrainPoint>& points() const { return points_; }
    const std::vector<Pad>& pads() const { return pads_; }
    const Pad& pad(int number) const { return pads_[static_cast<std::size_t>(number)]; }

    /// At a cliff, the height on its right.
    double height_m(double x_m) const;
    /// The highest ground between two positions, given in either order.
    double highest_m(double from_x_m, double to_x_m) const;
    /// The pad that lies under the whole of the stretch.
    std::optional<int> pad_under(double from_x_m, double to_x_m) const;
    /// The short way round from one position to another; positive is to the right.
    double offset_m(double from_x_m, double to_x_m) const;
    /// True for a pad that runs all the way round the world, and so has no edges.
    bool is_endless(const Pad& pad) const { return pad.width_m() >= width_m_ * (1 - 1e-12); }

    /// Vertices are numbered along the repeating terrain: 0 is the first point, and negative numbers lie left of it.
    TerrainPoint vertex(std::int64_t number) const {
        const auto index = static_cast<std::size_t>(number);
        return index < points_.size() ? points_[index] : vertex_on_other_lap(number);
    }
    /// The number of the last vertex at or left of x.
    std::int64_t vertex_before(double x_m) const;
    /// The height at an x whose `vertex_before` is known.
    double height_after_m(std::int64_t number, double x_m) const;

private:
    TerrainPoint vertex_on_other_lap(std::int64_t number) const;
    std::int64_t points_up_to(double x_m) const;
    void find_pads();
    double highest_point_m(std::size_t first, std::size_t end) const;

    std::vector<TerrainPoint> points_;
    double width_m_;
    std::vector<Pad> pads_;
    std::vector<double> highest_;  ///< A binary tree of maxima over the points' heights; the root is at 1.
};

}  // namespace lander

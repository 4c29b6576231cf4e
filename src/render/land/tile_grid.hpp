// The ground is a quadtree of square tiles. This is a tile's place in it, and its grid of samples.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <tuple>
#include <vector>

namespace lander {

/// Along each side. More would make fewer tiles to draw, and a longer wait for each new one.
inline constexpr int kTileTexels = 128;
/// Samples beyond each edge, so that filtering and shadows agree with the neighbours'.
inline constexpr int kTileApron = 8;
inline constexpr int kGridSize = kTileTexels + 2 * kTileApron;

inline constexpr int kCoarsestFlatLevel = 19;  // 524 km: past the horizon from any sensible height
inline constexpr int kFinestLevel = 1;         // 2 m, with texels of 1.6 cm
/// The coarsest tiles of a round world are this many to a lap, and half as many from pole to pole.
inline constexpr int kRootsPerLap = 8;

struct TileKey {
    int level = 0;  ///< The side is 2^level units.
    std::int64_t column = 0;
    std::int64_t row = 0;
    double unit_m = 1;  ///< On a round world it is a little off 1, so that a whole number of tiles goes round.

    bool operator==(const TileKey&) const = default;
    bool operator<(const TileKey& other) const {
        return std::tie(level, column, row) < std::tie(other.level, other.column, other.row);
    }

    static TileKey at(double x_m, double z_m, int level, double unit_m) {
        return {level, static_cast<std::int64_t>(std::floor(std::ldexp(x_m / unit_m, -level))),
                static_cast<std::int64_t>(std::floor(std::ldexp(z_m / unit_m, -level))), unit_m};
    }
    TileKey parent() const { return {level + 1, column >> 1, row >> 1, unit_m}; }
    TileKey child(int quarter) const { return {level - 1, 2 * column + quarter % 2, 2 * row + quarter / 2, unit_m}; }

    double size_m() const { return unit_m * static_cast<double>(std::int64_t{1} << level); }
    double texel_m() const { return size_m() / kTileTexels; }
    double x_m() const { return static_cast<double>(column) * size_m(); }
    double z_m() const { return static_cast<double>(row) * size_m(); }
    // From a sample's number to its place, and back. Samples lie at the centres of texels.
    double sample_x_m(int i) const { return x_m() + (i - kTileApron + 0.5) * texel_m(); }
    double sample_z_m(int j) const { return z_m() + (j - kTileApron + 0.5) * texel_m(); }
    double i_at(double x) const { return (x - x_m()) / texel_m() + kTileApron - 0.5; }
    double j_at(double z) const { return (z - z_m()) / texel_m() + kTileApron - 0.5; }
};

/// A value for each column of a grid, or for each row.
template <class Value>
struct GridLine {
    std::array<Value, kGridSize> values;

    Value& operator[](int k) { return values[static_cast<std::size_t>(k)]; }
    const Value& operator[](int k) const { return values[static_cast<std::size_t>(k)]; }
};

/// kGridSize² values; i runs along x, and j along z.
class Grid {
public:
    explicit Grid(float value = 0) : values_(static_cast<std::size_t>(kGridSize) * kGridSize, value) {}

    float& operator()(int i, int j) { return values_[index(i, j)]; }
    float operator()(int i, int j) const { return values_[index(i, j)]; }

    /// Bilinear, for a place inside the grid.
    float between(double i, double j) const;
    /// The quarter that lies under `child`, at twice the resolution.
    Grid refined(const TileKey& child) const;

private:
    static std::size_t index(int i, int j) {
        return static_cast<std::size_t>(j) * kGridSize + static_cast<std::size_t>(i);
    }

    std::vector<float> values_;
};

}  // namespace lander

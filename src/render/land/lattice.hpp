// Cells that each hold at most one crater or boulder. On a round world each row of cells is a ring with a whole number
// of them, fewer towards the poles, so that they stay square and meet at the seam.
#pragma once

#include <glm/vec2.hpp>

#include "render/land/noise.hpp"
#include "render/land/tile_grid.hpp"

namespace lander {

struct LatticeCell {
    glm::dvec2 corner;  ///< In cells.
    glm::dvec2 size_m;
    Random random;  ///< The same in every tile and lap.

    glm::dvec2 random_place_m() {
        const double x_m = (corner.x + random.uniform(0, 1)) * size_m.x;
        return {x_m, (corner.y + random.uniform(0, 1)) * size_m.y};
    }
};

/// Towards the poles, a metre along the ground spans more than a metre of x. This is the x that `reach_m` spans at
/// `z_m`, up to a whole lap.
inline double reach_along_m(double radius_m, double reach_m, double z_m) {
    if (radius_m == 0) return reach_m;
    return std::min(reach_m / std::cos(std::min(std::abs(z_m) / radius_m, kPi / 2)), 2 * kPi * radius_m);
}

/// Calls `visit` for each cell that is within `reach_m` of the tile's grid. `radius_m` is the world's.
template <class Visit>
void for_each_cell(const TileKey& key, double radius_m, std::uint64_t seed, double cell_m, double reach_m,
                   const Visit& visit) {
    const auto cell = [](double at_m, double size_m) { return static_cast<std::int64_t>(std::floor(at_m / size_m)); };
    const std::int64_t last_row = cell(key.sample_z_m(kGridSize) + reach_m, cell_m);
    for (std::int64_t row = cell(key.sample_z_m(0) - reach_m, cell_m); row <= last_row; ++row) {
        const double z_m = std::abs(static_cast<double>(row) + 0.5) * cell_m;
        std::int64_t ring = 0;
        double width_m = cell_m;
        if (radius_m > 0) {
            if (z_m >= kPi / 2 * radius_m) continue;
            ring = std::max<std::int64_t>(1, std::llround(2 * kPi * radius_m * std::cos(z_m / radius_m) / cell_m));
            width_m = 2 * kPi * radius_m / static_cast<double>(ring);
        }
        const double along_m = reach_along_m(radius_m, reach_m, z_m + cell_m / 2 + reach_m);
        const std::int64_t first = cell(key.sample_x_m(0) - along_m, width_m);
        std::int64_t last = cell(key.sample_x_m(kGridSize) + along_m, width_m);
        if (ring > 0) last = std::min(last, first + ring - 1);
        for (std::int64_t column = first; column <= last; ++column) {
            visit(LatticeCell{{column, row}, {width_m, cell_m}, Random(cell_hash(seed, in_ring(column, ring), row))});
        }
    }
}

}  // namespace lander

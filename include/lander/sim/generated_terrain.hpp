// The two terrains that need no file.
#pragma once

#include <cstdint>
#include <vector>

#include "lander/sim/terrain.hpp"

namespace lander {

/// One 1x pad at height 0, all the way round a world 1,000 m wide.
Terrain flat_terrain();

/// 1,000 m of relief between 10 m and 230 m high, with two 30 m pads (1x) and three 15 m pads (2x).
Terrain random_terrain(std::uint64_t seed);

/// The kind of ground to make. The defaults are those above.
struct TerrainRecipe {
    struct PadKind {
        int multiplier = 1;
        double width_m = 0;  ///< At most a quarter of the world's width over the number of pads, less 6 m.
    };
    double highest_m = 230;
    double roughness = 0.6;  ///< Each halving of the scale keeps this share of the relief.
    std::vector<PadKind> pads{{1, 30}, {1, 30}, {2, 15}, {2, 15}, {2, 15}};  ///< At least one.
};

Terrain random_terrain(std::uint64_t seed, TerrainRecipe recipe);

}  // namespace lander

// The two terrains that need no file.
#pragma once

#include <cstdint>

#include "lander/sim/terrain.hpp"

namespace lander {

/// One 1x pad at height 0, all the way round a world 1,000 m wide.
Terrain flat_terrain();

/// 1,000 m of relief between 10 m and 230 m high, with two 30 m pads (1x) and three 15 m pads (2x).
Terrain random_terrain(std::uint64_t seed);

}  // namespace lander

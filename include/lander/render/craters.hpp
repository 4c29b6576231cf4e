// Seeded craters, stamped into a tile's relief.
#pragma once

#include "lander/render/relief.hpp"

namespace lander {

/// Those with radii from `least_m` to twice that. They keep clear of the flight line, and off a map that would show
/// them.
void stamp_craters(Relief& relief, const TileKey& key, const Landform& landform, double least_m);

}  // namespace lander

// Seeded craters, stamped into a tile's relief.
#pragma once

#include "render/land/relief.hpp"

namespace lander {

/// Large craters keep clear of the flight line. OnLine is those that were left out for it, to be used as shading only.
enum class CraterSet { OffLine, OnLine };

/// Those with radii from `least_m` to twice that, except where a map would show them. `strength` scales their depth.
void stamp_craters(Relief& relief, const TileKey& key, const Landform& landform, double least_m,
                   CraterSet set = CraterSet::OffLine, double strength = 1);

}  // namespace lander

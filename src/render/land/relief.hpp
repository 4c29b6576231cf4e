// The seeded features that lie on the landform: mountains, craters and regolith. Each tile refines its parent's
// and adds those of its own size, so a tile costs the same at every level.
#pragma once

#include "render/land/landform.hpp"
#include "render/land/tile_grid.hpp"

namespace lander {

struct Relief {
    Grid height_m;
    Grid brightness;  ///< 0 is the usual.
};

/// How far generated mountains may rise over the landform.
double highest_mountain_m(const Landform& landform);

/// 0 near the flight line, and 1 near a globe's poles, where samples crowd and a flat pattern would be pinched.
double polar_share(const Landform& landform, double z_m);

/// How many times steeper a tile's slopes are shaded. On a globe, the largest features slope too gently to show.
double bump_gain(const TileKey& key, const Landform& landform);

/// What a tile hands down to its children: its parent's relief, and the features that this tile draws sharply enough
/// for them to need only smoothing from here on.
Relief settled_relief(const TileKey& key, const Relief* parent, const Landform& landform);

/// Adds the craters that are only a few texels across here. Finer tiles stamp them again, with sharper rims.
Relief with_small_craters(Relief settled, const TileKey& key, const Landform& landform);

/// Craters keep off the flight line, so from orbit it would look like a road. This stamps the missing ones, for
/// shading and not for the mesh. They fade out in finer tiles, as the eye nears them.
void shade_flight_lane(Relief& relief, const TileKey& key, const Landform& landform);

}  // namespace lander

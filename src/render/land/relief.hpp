// The seeded features that lie on the landform: mountains, craters, regolith and boulders. Each tile refines its
// parent's and adds those of its own size, so a tile costs the same at every level.
#pragma once

#include <glm/vec2.hpp>

#include "render/ground/tile_grid.hpp"
#include "render/land/landform.hpp"

namespace lander {

struct Relief {
    Grid height_m;
    Grid brightness;  ///< 0 is the usual.
};

/// The Moon's largest features slope too gently to show on a globe, so their slopes are shaded as so many times
/// steeper.
double bump_gain(const TileKey& key, const Landform& landform);

/// What a tile hands down: its parent's relief, with the features that are now sharp enough only to be refined.
Relief settled_relief(const TileKey& key, const Relief* parent, const Landform& landform);

/// Adds the craters that are too small here to settle. Finer tiles stamp them again, with sharper rims.
Relief with_small_craters(Relief settled, const TileKey& key, const Landform& landform);

/// From orbit, the flight line would be a smooth road. This shades it with the small craters that kept off it, which
/// fade as the eye nears them. Not for the mesh.
void shade_flight_lane(Relief& relief, const TileKey& key, const Landform& landform);

struct Boulder {
    glm::dvec2 place_m{0};  ///< x and z.
    double radius_m = 0;
    std::uint64_t shape = 0;
};

/// A boulder shows in tiles whose texels are no larger than its radius.
inline bool shows_in(const Boulder& boulder, const TileKey& key) {
    return boulder.radius_m >= key.texel_m();
}

/// Those that show in the tile, or may shade it. None is near the flight line, where the physics would not know it.
std::vector<Boulder> boulders_near(const TileKey& key, const Landform& landform);

}  // namespace lander

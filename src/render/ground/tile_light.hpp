// A tile's light and shadows.
#pragma once

#include "render/ground/ground_tile.hpp"
#include "render/land/boulders.hpp"

namespace lander {

/// Gives the tile its grid of shadows and its texels. It must have its grid of the surface.
void bake_tile_light(GroundTile& tile, const GroundTile* parent, const Landform& landform, const Relief& relief,
                     const std::vector<Boulder>& boulders);

}  // namespace lander

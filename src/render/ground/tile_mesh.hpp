// A tile's triangles.
#pragma once

#include "render/ground/ground_tile.hpp"
#include "render/land/boulders.hpp"

namespace lander {

/// Gives the tile its surface, skirts and boulders. It must have its grids, with the shadows in them.
void build_tile_mesh(GroundTile& tile, const GroundTile* parent, const Landform& landform, const Grid& relief_m,
                     const std::vector<Boulder>& boulders, int cells);

/// Whether the neighbour on a side has the same edge, so that neither needs its skirt there.
bool edges_meet(const GroundPiece& piece, std::size_t side, const GroundPiece& neighbour);

}  // namespace lander

// Ridges, from the crags beside a rugged flight line to the mountains on the skyline.
#pragma once

#include "render/land/relief.hpp"

namespace lander {

/// One octave: the one that suits the tile's size.
void raise_ridges(Relief& relief, const TileKey& key, const Landform& landform);

}  // namespace lander

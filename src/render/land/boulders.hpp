// Where the boulders lie.
#pragma once

#include <glm/vec2.hpp>

#include "render/land/landform.hpp"
#include "render/land/tile_grid.hpp"

namespace lander {

struct Boulder {
    glm::dvec2 place_m{0};  ///< x and z.
    double radius_m = 0;
    std::uint64_t shape = 0;  ///< A seed.
    bool is_scree = false;    ///< It is there only if it lies on a slope of talus.
};

/// A boulder shows in tiles whose texels are no larger than its radius.
inline bool shows_in(const Boulder& boulder, const TileKey& key) {
    return boulder.radius_m >= key.texel_m();
}

/// Those that show in the tile, or may shade it. None is near the flight line, where the physics would not know it.
std::vector<Boulder> boulders_near(const TileKey& key, const Landform& landform);

}  // namespace lander

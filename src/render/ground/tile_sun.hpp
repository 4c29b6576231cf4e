// The Sun over a tile, a row of samples at a time, and the shadows that it casts there.
#pragma once

#include "render/ground/ground_tile.hpp"

namespace lander {

class TileSun {
public:
    TileSun(const TileKey& key, const Curvature& sky);

    /// Towards the Sun, in each sample's own axes.
    struct Row {
        GridLine<float> x;
        GridLine<float> y;
        GridLine<float> z;
        float stretch;  ///< How many times closer together than a texel its samples are.
    };
    Row row(int j) const;

    /// The height of the shadow that the world itself casts, where the Sun's rise is this.
    float night_m(float rise) const;

private:
    float radius_m_;
    Row on_line_{};
    GridLine<glm::vec2> latitudes_{};  ///< Their cosines and sines.
};

/// The height below which the Sun is hidden.
Grid shadow_of(const TileKey& key, const GroundTile* parent, const Grid& surface_m, const TileSun& sun);

}  // namespace lander

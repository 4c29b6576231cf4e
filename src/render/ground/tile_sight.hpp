// Whether a piece of ground can be seen from a viewpoint, and how fine it must be. No OpenGL.
#pragma once

#include <climits>
#include <optional>

#include "render/ground/skyline.hpp"
#include "render/land/landform.hpp"
#include "render/land/tile_grid.hpp"
#include "render/view/viewpoint.hpp"

namespace lander {

// Ground that is seen at a glancing angle can be coarser. The texel size wanted at a point is
//     spread · distance / sqrt(min(kLeastSteepness + the eye's height over it / distance, 1)).
// ground.vert works out the same, to blend each tile into its parent. A lower value is quicker, and blurs the distance.
inline constexpr double kLeastSteepness = 0.3;

struct GroundDetail {
    double spread_rad = 0;         ///< The angle that a texel may cover.
    double least_texel_m = 0;      ///< Finer ground would be gone before it could be seen.
    int most_new_tiles = INT_MAX;  ///< For one frame. Past it, coarser tiles stand in until the next.
};

inline Box3 tile_box(const TileKey& key, double lowest_m, double highest_m) {
    return {{key.x_m(), lowest_m, key.z_m()}, {key.x_m() + key.size_m(), highest_m, key.z_m() + key.size_m()}};
}

/// Round a square of patches, `count` to a side, in the scene.
Box3 patches_box(const GroundTile& tile, const glm::ivec2& first, int count);

/// Boxes are in the scene's coordinates. Pieces must be asked about, and added, in the order of `remoteness_m`.
class TileSight {
public:
    TileSight(const Viewpoint& view, const glm::dvec3& lander_m, const Landform& landform, const GroundDetail& detail);

    /// May say yes for one that is just out of sight.
    bool may_show(const Box3& box) const;

    /// Its texel over the one that is wanted; nothing if it is out of sight.
    std::optional<double> coarseness(const GroundPiece& piece) const;
    /// It will be drawn, and so hides what is behind it.
    void add(const GroundPiece& piece);
    /// Among tiles of one size, none hides one that has less of this.
    double remoteness_m(const TileKey& key) const;

private:
    double wanted_texel_m(const Box3& box) const;
    bool may_show_on_flat(const Box3& box) const;
    /// Up, at the box's nearest place to the point under the eye.
    glm::dvec3 nearest_up(const Box3& box) const;
    /// How far round the globe the horizon is, from a height.
    double horizon_rad(double y_m) const;

    const Viewpoint& view_;
    GroundDetail detail_;
    glm::dvec3 lander_m_;
    glm::dvec3 eye_m_;       ///< In the scene.
    double floor_m_;         ///< The height of a sphere that is under all of a globe's ground.
    double flat_horizon_m_;  ///< How far a flat world can be seen.
    Skyline skyline_;
};

}  // namespace lander

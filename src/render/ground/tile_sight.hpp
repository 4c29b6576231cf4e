// Whether a tile can be seen from a viewpoint, and from how far and how steeply. No OpenGL.
#pragma once

#include "render/land/landform.hpp"
#include "render/land/tile_grid.hpp"
#include "render/view/viewpoint.hpp"

namespace lander {

inline Box3 tile_box(const TileKey& key, double lowest_m, double highest_m) {
    return {{key.x_m(), lowest_m, key.z_m()}, {key.x_m() + key.size_m(), highest_m, key.z_m() + key.size_m()}};
}

/// Boxes are in the scene's coordinates.
class TileSight {
public:
    TileSight(const Viewpoint& view, const glm::dvec3& lander_m, const Landform& landform);

    /// May say yes for one that is just out of sight.
    bool may_show(const Box3& box) const;

    struct Approach {
        double distance_m = 0;
        double steepness = 0;  ///< No less than the sine of the eye's elevation, seen from any part of the box.
    };
    Approach nearest(const Box3& box) const;

private:
    bool may_show_on_flat(const Box3& box) const;
    /// Up, at the box's nearest place to the point under the eye.
    glm::dvec3 nearest_up(const Box3& box) const;
    /// How far round the globe the horizon is, from a height.
    double horizon_rad(double y_m) const;

    const Viewpoint& view_;
    glm::dvec3 lander_m_;
    glm::dvec3 eye_m_;       ///< In the scene.
    double floor_m_;         ///< The height of a sphere that is under all of a globe's ground.
    double flat_horizon_m_;  ///< How far a flat world can be seen.
};

}  // namespace lander

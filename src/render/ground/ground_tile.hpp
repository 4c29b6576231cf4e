// One tile of ground, ready to draw. The Sun never moves, so its light and the terrain's shadows are baked in.
#pragma once

#include <memory>

#include "render/land/relief.hpp"

namespace lander {

// What a byte of 255 stands for.
inline constexpr float kBrightestSunlight = 1.35F;
inline constexpr float kBrightestFill = 4;

/// Both lights include the ground's own brightness. With its parent's beside them, one look-up lets a tile fade into
/// its parent, where mipmaps would take two; on a software renderer that is a third of the frame.
struct Texel {
    std::uint8_t sunlight;  ///< The cosine of the Sun's incidence, times how much of the Sun shows.
    std::uint8_t fill;      ///< Light bounced in from the ground around; 1 on the flat.
    std::uint8_t parent_sunlight;
    std::uint8_t parent_fill;
};

struct GroundVertex {
    glm::vec3 position_m;  ///< From the tile's origin.
    float parent_y_m;      ///< The height in the parent's mesh, to morph from.
    glm::vec2 slope;       ///< Along x and z.
    glm::vec2 parent_slope;
    float boulder_sunlight;  ///< Negative on the ground, which takes its light from the texture.
};

/// Heights on a grid whose lines are evenly spaced, but for extra ones at the terrain's corners and the pads' edges.
struct HeightMesh {
    std::vector<double> xs_m;
    std::vector<double> zs_m;
    std::vector<double> heights_m;  ///< Row by row.

    /// Of the triangles themselves.
    double height_m(double x_m, double z_m) const;
};

/// What a tile's children are made from. It is most of a tile's memory, and drawing does not need it.
struct TileGrids {
    Relief settled;
    Grid surface_m;  ///< Over the landform's mean, as is the next.
    Grid shadow_m;   ///< The height below which the Sun is hidden.
};

struct GroundTile {
    TileKey key;
    std::unique_ptr<TileGrids> grids;
    std::vector<Texel> texels;
    HeightMesh mesh;
    glm::dvec3 origin_m{0};
    double lowest_m = 0;
    double highest_m = 0;
    std::vector<GroundVertex> vertices;
    std::vector<std::uint16_t> indices;
};

/// `parent` must have its grids, or be null at the coarsest level. The mesh has `cells` squares a side.
GroundTile make_ground_tile(const TileKey& key, const GroundTile* parent, const Landform& landform, int cells);

/// The second half of make_ground_tile: the mesh, its skirts and its boulders.
void build_tile_mesh(GroundTile& tile, const GroundTile* parent, const Landform& landform, const Grid& relief_m,
                     const std::vector<Boulder>& boulders, int cells);

}  // namespace lander

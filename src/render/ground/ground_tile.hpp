// One tile of ground, ready to draw. The Sun never moves, so its light and the terrain's shadows are baked in.
#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <bitset>
#include <memory>

#include "render/land/relief.hpp"

namespace lander {

// What a byte of 255 stands for.
inline constexpr float kBrightestSunlight = 1.35F;
inline constexpr float kBrightestFill = 4;

/// Both lights include the ground's own brightness. A texel holds the parent tile's light too, so that one look-up can
/// fade a tile into its parent. Mipmaps would take two, and on a software renderer the second is a third of the frame.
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
    float over_shadow_m;     ///< Its height over the top of the shadow, for rock, which does not.
};

/// Heights on a grid whose lines are evenly spaced, but for extra ones at the terrain's corners and the pads' edges.
struct HeightMesh {
    std::vector<double> xs_m;
    std::vector<double> zs_m;
    std::vector<double> heights_m;  ///< Row by row.
    /// The extra lines of x are drawn only this near the flight line, since long thin triangles are slow to draw.
    double corners_reach_m = 0;
    std::vector<int> even_columns;  ///< For each line of x, the last evenly spaced one up to it.

    /// Of the place where two lines cross.
    std::size_t index(const glm::ivec2& lines) const {
        return static_cast<std::size_t>(lines.y) * xs_m.size() + static_cast<std::size_t>(lines.x);
    }
    /// Of the place that is drawn for that one.
    std::size_t drawn_index(const glm::ivec2& lines) const {
        const bool is_near = std::abs(zs_m[static_cast<std::size_t>(lines.y)]) <= corners_reach_m;
        return index({is_near ? lines.x : even_columns[static_cast<std::size_t>(lines.x)], lines.y});
    }
    /// On the triangles that are drawn; roughly, in the row where the extra lines end.
    double height_m(double x_m, double z_m) const;
};

/// What a tile's children are made from. It is most of a tile's memory, and drawing does not need it.
struct TileGrids {
    Relief settled;
    // Heights over the landform's mean, which a float holds more finely than whole ones.
    Grid land_m;     ///< The landform alone.
    Grid surface_m;  ///< With the relief. This is what is shaded; the mesh has its own heights.
    Grid shadow_m;   ///< Below this the Sun is hidden.
};

struct GroundTriangle {
    std::array<std::uint16_t, 3> corners;
    std::uint8_t patch;  ///< The one that it lies in.
    bool may_be_rock;    ///< Such a triangle costs more to draw.
};
using Triangles = std::vector<GroundTriangle>;

/// The steps in x and z to the neighbour on each of a tile's sides.
inline constexpr std::array<glm::ivec2, 4> kTileSides{{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}};
using SideSet = std::bitset<kTileSides.size()>;

/// Each quarter of a tile is drawn by the tile, or by a child, or not at all.
struct TileQuarter {
    glm::ivec2 first{0};  ///< The numbers of the mesh's lines that bound it, along x and z.
    glm::ivec2 last{0};
    Triangles surface;  ///< With the boulders.
    /// A wall hanging from each side, to fill the crack against a neighbour that does not meet it.
    std::array<Triangles, kTileSides.size()> skirts;
};

/// Whether a tile shows, and what marks it, is judged patch by patch, with this many along each side.
inline constexpr int kTilePatches = 8;

struct GroundTile {
    TileKey key;
    std::unique_ptr<TileGrids> grids;
    std::vector<Texel> texels;
    HeightMesh mesh;
    std::vector<double> parent_heights_m;  ///< At the same places.
    glm::dvec3 origin_m{0};
    double lowest_m = 0;
    double highest_m = 0;
    /// The lowest and the highest that each patch is drawn, over the origin, in this tile or a finer one. Row by row.
    std::vector<glm::vec2> patch_heights_m;
    std::vector<GroundVertex> vertices;   ///< The mesh's own come first.
    std::array<TileQuarter, 4> quarters;  ///< Numbered as its children are.
};

/// One quarter of one tile.
struct GroundPiece {
    const GroundTile* tile;
    int number;

    const TileQuarter& quarter() const { return tile->quarters[static_cast<std::size_t>(number)]; }
    TileKey key() const { return tile->key.child(number); }
};

/// `parent` must have its grids, or be null at the coarsest level. The mesh has `cells` squares a side.
GroundTile make_ground_tile(const TileKey& key, const GroundTile* parent, const Landform& landform, int cells);

}  // namespace lander

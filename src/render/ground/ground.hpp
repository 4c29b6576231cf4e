// The whole 3D Moon: makes tiles as they are needed, and picks those that a view should draw. No OpenGL.
#pragma once

#include <climits>
#include <map>

#include "render/ground/ground_tile.hpp"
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

/// The tiles to draw, and the detail that chose them.
struct GroundInView {
    std::vector<const GroundTile*> tiles;
    GroundDetail detail;
};

class Ground {
public:
    /// Each tile's mesh has `cells` squares a side.
    Ground(const Scenario& scenario, int cells);

    /// From the mesh of a tile about `tile_size_m` across.
    double height_m(double x_m, double z_m, double tile_size_m);
    /// How much of the Sun shows at a point, 0 to 1.
    double sunlight(const glm::dvec3& point_m, double softness_m);
    /// No ground is higher.
    double ceiling_m() const;
    const Landform& landform() const { return landform_; }

    /// Nearest first, and valid until the next call.
    std::vector<const GroundTile*> visible_tiles(const Viewpoint& view, const glm::dvec3& lander_m,
                                                 const GroundDetail& detail);
    bool has_tile(const TileKey& key) const { return tiles_.contains(key); }

private:
    struct Cached {
        GroundTile tile;
        std::uint64_t last_used = 0;
        bool keeps_grids = false;  ///< They have been asked for, and so will be again.
    };
    struct Candidate;
    struct Selection;

    enum class Need { Mesh, Grids };

    /// Makes the tile, and so its ancestors, if need be.
    Cached& fetch(const TileKey& key, Need need);
    /// A round world has tiles only for its first lap, between the poles. This moves a place there.
    glm::dvec3 on_tiles(glm::dvec3 place_m) const;
    TileKey key_at(const glm::dvec3& place_m, double tile_size_m) const;
    std::vector<TileKey> roots_near(const glm::dvec3& eye_m) const;
    /// Queues the tile, if it may show.
    void consider(const TileKey& key, Selection& selection);
    void choose_or_split(const Candidate& candidate, Selection& selection);
    void drop_spare_grids(const TileKey& key);
    void forget_unused();

    Landform landform_;
    int cells_;
    int root_level_ = kCoarsestFlatLevel;
    double unit_m_ = 1;
    std::int64_t tiles_made_ = 0;
    std::map<TileKey, Cached> tiles_;
    std::uint64_t frame_ = 0;
};

}  // namespace lander

// The whole 3D Moon: makes tiles as they are needed, and picks those that a view should draw. No OpenGL.
#pragma once

#include <map>

#include "render/ground/tile_sight.hpp"

namespace lander {

/// For each quarter that is drawn, the sides on which a crack could open, and so need a skirt.
using QuarterCut = std::array<std::optional<SideSet>, 4>;

struct TileInView {
    const GroundTile* tile;
    QuarterCut cut;
};

/// The tiles to draw, nearest first, and the detail that chose them.
struct GroundInView {
    std::vector<TileInView> tiles;
    GroundDetail detail;
    /// Of the worst tile that stands in for a finer one: its texel over the one that is wanted.
    double coarseness = 0;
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

    /// Valid until the next call.
    GroundInView in_view(const Viewpoint& view, const glm::dvec3& lander_m, const GroundDetail& detail);
    bool has_tile(const TileKey& key) const { return tiles_.contains(key); }

private:
    struct Cached {
        GroundTile tile;
        std::uint64_t last_used = 0;
        bool keeps_grids = false;  ///< They have been asked for, and so will be again.
    };
    struct Search;

    enum class Need { Mesh, Grids };

    /// Makes the tile, and so its ancestors, if need be.
    Cached& fetch(const TileKey& key, Need need);
    /// With its grids; null for a root.
    const GroundTile* parent_of(const TileKey& key);
    /// A round world has tiles only for its first lap, between the poles. This moves a place there.
    glm::dvec3 on_tiles(glm::dvec3 place_m) const;
    TileKey key_at(const glm::dvec3& place_m, double tile_size_m) const;
    std::vector<TileKey> roots_near(const glm::dvec3& eye_m) const;
    /// Goes through the tiles that there are, from `key` down.
    void visit(const TileKey& key, Search& search);
    /// On several cores, if there are several. Their parents must be there already. Returns how many that took.
    int make_tiles(const std::vector<TileKey>& keys);
    void drop_spare_grids(const TileKey& key);
    void forget_unused();

    Landform landform_;
    int cells_;
    int root_level_ = kCoarsestFlatLevel;
    double unit_m_ = 1;
    std::map<TileKey, Cached> tiles_;
    std::uint64_t frame_ = 0;
};

}  // namespace lander

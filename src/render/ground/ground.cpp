#include "render/ground/ground.hpp"

#include <queue>

#include "render/ground/tile_sight.hpp"
#include "render/math.hpp"

namespace lander {
namespace {

constexpr std::size_t kSpareTiles = 80;  // kept beyond those in use, at up to half a megabyte each

/// `part` is the tile or one of its children.
bool may_show_part(const TileSight& sight, const GroundTile& tile, const TileKey& part) {
    const double margin_m = 0.02 * tile.key.size_m();  // for the finer relief of its children
    return sight.may_show(tile_box(part, tile.lowest_m - margin_m, tile.highest_m + margin_m));
}

}  // namespace

struct Ground::Candidate {
    const GroundTile* tile;
    double distance_m;
    double coarseness;  ///< Its texel over the one that is wanted.

    bool operator<(const Candidate& other) const { return coarseness < other.coarseness; }
};

/// One frame's search of the quadtree.
struct Ground::Selection {
    TileSight sight;
    GroundDetail detail;
    std::int64_t made_before;             ///< `tiles_made_` at its start.
    std::priority_queue<Candidate> open;  ///< The coarsest first, so that a short budget is spent evenly.
    std::vector<std::pair<double, const GroundTile*>> chosen;  ///< With their distances.
};

Ground::Ground(const Scenario& scenario, int cells) : landform_(scenario), cells_(cells) {
    if (!scenario.world.is_round()) return;
    const double root_m = scenario.terrain->width_m() / kRootsPerLap;
    root_level_ = static_cast<int>(std::lround(std::log2(root_m)));
    unit_m_ = std::ldexp(root_m, -root_level_);
}

Ground::Cached& Ground::fetch(const TileKey& key, Need need) {
    const auto [place, is_new] = tiles_.try_emplace(key);
    Cached& cached = place->second;
    if (is_new || (need == Need::Grids && !cached.tile.grids)) {
        cached.tile = make_ground_tile(key, key.level < root_level_ ? &fetch(key.parent(), Need::Grids).tile : nullptr,
                                       landform_, cells_);
        ++tiles_made_;
    }
    cached.last_used = frame_;
    cached.keeps_grids = cached.keeps_grids || need == Need::Grids;
    return cached;
}

glm::dvec3 Ground::on_tiles(glm::dvec3 place_m) const {
    if (!landform_.is_round()) return place_m;
    constexpr double kJustInside = 1 - 1e-15;
    const double lap_m = landform_.terrain().width_m();
    place_m.x = std::min(wrap_positive(place_m.x, lap_m), kJustInside * lap_m);
    place_m.z = std::clamp(place_m.z, -kJustInside * lap_m / 4, kJustInside * lap_m / 4);
    return place_m;
}

TileKey Ground::key_at(const glm::dvec3& place_m, double tile_size_m) const {
    return TileKey::at(place_m.x, place_m.z, std::clamp(std::ilogb(tile_size_m), kFinestLevel, root_level_), unit_m_);
}

double Ground::height_m(double x_m, double z_m, double tile_size_m) {
    const glm::dvec3 place_m = on_tiles({x_m, 0, z_m});
    return fetch(key_at(place_m, tile_size_m), Need::Mesh).tile.mesh.height_m(place_m.x, place_m.z);
}

double Ground::sunlight(const glm::dvec3& point_m, double softness_m) {
    constexpr double kFinestTile_m = 256;  // texels of 2 m, which is finer than a lander
    // In orbit, fine tiles would be left behind as fast as they were made, so they and the shadow's edge grow.
    constexpr double kTilePerHeight = 4;
    constexpr double kSoftnessPerHeight = 0.02;
    if (!landform_.is_round() && point_m.y > ceiling_m()) return 1;
    const double height_m = landform_.is_round() ? point_m.y - landform_.terrain().height_m(point_m.x) : 0;
    const glm::dvec3 place_m = on_tiles(point_m);
    const TileKey key = key_at(place_m, std::max(kFinestTile_m, kTilePerHeight * height_m));
    const double shadow_m =
        landform_.mean_m() +
        fetch(key, Need::Grids).tile.grids->shadow_m.between(key.i_at(place_m.x), key.j_at(place_m.z));
    softness_m = std::max(softness_m, kSoftnessPerHeight * height_m);
    return smooth_step(-softness_m, softness_m, point_m.y - shadow_m);
}

double Ground::ceiling_m() const {
    return landform_.highest_m() + highest_mountain_m(landform_);
}

void Ground::drop_spare_grids(const TileKey& key) {
    Cached& cached = tiles_.at(key);
    if (!cached.keeps_grids) cached.tile.grids.reset();
}

void Ground::consider(const TileKey& key, Selection& selection) {
    const GroundTile& tile = fetch(key, Need::Mesh).tile;
    if (!may_show_part(selection.sight, tile, key)) return drop_spare_grids(key);
    const auto [distance_m, steepness] = selection.sight.nearest(tile_box(key, tile.lowest_m, tile.highest_m));
    const double wanted_m =
        selection.detail.spread_rad * distance_m / std::sqrt(std::min(kLeastSteepness + steepness, 1.0));
    selection.open.push({&tile, distance_m, key.texel_m() / std::max(wanted_m, selection.detail.least_texel_m)});
}

void Ground::choose_or_split(const Candidate& candidate, Selection& selection) {
    const TileKey key = candidate.tile->key;
    if (key.level == kFinestLevel || candidate.coarseness <= 1) {
        selection.chosen.emplace_back(candidate.distance_m, candidate.tile);
        return drop_spare_grids(key);
    }
    // The parent's bounds spare most unseen children from being made at all.
    std::vector<TileKey> children;
    for (int quarter = 0; quarter < 4; ++quarter) {
        if (may_show_part(selection.sight, *candidate.tile, key.child(quarter))) children.push_back(key.child(quarter));
    }
    if (tiles_made_ - selection.made_before < selection.detail.most_new_tiles ||
        std::all_of(children.begin(), children.end(), [&](const TileKey& child) { return has_tile(child); })) {
        for (const TileKey& child : children) consider(child, selection);
    } else {
        selection.chosen.emplace_back(candidate.distance_m, candidate.tile);
    }
}

std::vector<TileKey> Ground::roots_near(const glm::dvec3& eye_m) const {
    std::vector<TileKey> roots;
    if (landform_.is_round()) {
        for (int row = -kRootsPerLap / 4; row < kRootsPerLap / 4; ++row) {
            for (int column = 0; column < kRootsPerLap; ++column) roots.push_back({root_level_, column, row, unit_m_});
        }
        return roots;
    }
    const TileKey below = TileKey::at(eye_m.x, eye_m.z, root_level_, unit_m_);
    constexpr std::int64_t kRootReach = 3;  // roots to each side: nearly the Moon's radius
    for (std::int64_t row = -kRootReach; row <= kRootReach; ++row) {
        for (std::int64_t column = -kRootReach; column <= kRootReach; ++column) {
            roots.push_back({root_level_, below.column + column, below.row + row});
        }
    }
    return roots;
}

std::vector<const GroundTile*> Ground::visible_tiles(const Viewpoint& view, const glm::dvec3& lander_m,
                                                     const GroundDetail& detail) {
    forget_unused();
    ++frame_;
    Selection selection{{view, lander_m, landform_}, detail, tiles_made_, {}, {}};
    const double floor_m = landform_.lowest_m() - 2 * highest_mountain_m(landform_);
    for (const TileKey& root : roots_near(view.eye_m)) {
        if (selection.sight.may_show(tile_box(root, floor_m, ceiling_m()))) consider(root, selection);
    }
    while (!selection.open.empty()) {
        const Candidate candidate = selection.open.top();
        selection.open.pop();
        choose_or_split(candidate, selection);
    }
    std::stable_sort(selection.chosen.begin(), selection.chosen.end(),
                     [](const auto& a, const auto& b) { return a.first < b.first; });
    std::vector<const GroundTile*> tiles;
    for (const auto& [distance_m, chosen] : selection.chosen) tiles.push_back(chosen);
    return tiles;
}

void Ground::forget_unused() {
    std::vector<std::pair<std::uint64_t, TileKey>> unused;
    for (const auto& [key, cached] : tiles_) {
        // A globe's roots are few, and the dearest to make.
        if (key.level == root_level_ && landform_.is_round()) continue;
        if (cached.last_used < frame_) unused.emplace_back(cached.last_used, key);
    }
    if (unused.size() <= kSpareTiles) return;
    std::sort(unused.begin(), unused.end());
    unused.resize(unused.size() - kSpareTiles);
    for (const auto& [last_used, key] : unused) tiles_.erase(key);
}

}  // namespace lander

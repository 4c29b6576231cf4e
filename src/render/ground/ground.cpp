#include "render/ground/ground.hpp"

#include <atomic>
#include <future>
#include <limits>
#include <set>

#include "io/base/system.hpp"
#include "render/ground/tile_mesh.hpp"
#include "render/math.hpp"

namespace lander {
namespace {

// Kept beyond those in use, at up to half a megabyte each. A browser has less memory to spare.
constexpr std::size_t kSpareTiles = kHasThreads ? 80 : 24;

/// Calls `job` with each number below `count`.
void share_out(std::size_t count, const std::function<void(std::size_t)>& job) {
    constexpr std::size_t kMostThreads = 8;
    std::atomic<std::size_t> next = 0;
    const auto work = [&] {
        for (std::size_t number = next++; number < count; number = next++) job(number);
    };
    static const auto cores = static_cast<std::size_t>(kHasThreads ? usable_cores() : 1);
    std::vector<std::future<void>> helpers;
    while (helpers.size() + 1 < std::min({count, cores, kMostThreads}))
        helpers.push_back(std::async(std::launch::async, work));
    work();
    for (std::future<void>& helper : helpers) helper.get();
}

}  // namespace

/// One pass through the quadtree, nearest first.
struct Ground::Search {
    /// A tile that would be drawn, if it were there.
    struct Wish {
        double coarseness;  ///< Of what stands in for it; infinite if nothing can.
        TileKey key;
    };

    TileSight sight;
    std::vector<GroundPiece> chosen;
    std::set<TileKey> unseen;
    std::vector<Wish> wishes;

    /// The coarsest first, so that a short budget is spent evenly.
    std::vector<TileKey> most_wanted(int budget) {
        std::ranges::stable_sort(wishes, std::greater(), &Wish::coarseness);
        std::vector<TileKey> keys;
        for (const Wish& wish : wishes) {
            if (std::ssize(keys) >= budget && std::isfinite(wish.coarseness)) break;
            keys.push_back(wish.key);
        }
        return keys;
    }

    std::vector<TileInView> tiles() const {
        std::map<TileKey, GroundPiece> by_key;
        for (const GroundPiece& piece : chosen) by_key.emplace(piece.key(), piece);
        std::vector<TileInView> tiles;
        for (const GroundPiece& piece : chosen) {
            SideSet skirts;
            for (std::size_t side = 0; side < kTileSides.size(); ++side) {
                TileKey key = piece.key();
                key.column += kTileSides[side].x;
                key.row += kTileSides[side].y;
                const auto beside = by_key.find(key);
                skirts[side] = beside != by_key.end() ? !edges_meet(piece, side, beside->second)
                                                      : !unseen.contains(key) && !unseen.contains(key.parent());
            }
            auto shown = std::ranges::find(tiles, piece.tile, &TileInView::tile);
            if (shown == tiles.end()) shown = tiles.insert(shown, {piece.tile, {}});
            shown->cut[static_cast<std::size_t>(piece.number)] = skirts;
        }
        return tiles;
    }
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
        cached.tile = make_ground_tile(key, parent_of(key), landform_, cells_);
    }
    cached.last_used = frame_;
    cached.keeps_grids = cached.keeps_grids || need == Need::Grids;
    return cached;
}

const GroundTile* Ground::parent_of(const TileKey& key) {
    return key.level < root_level_ ? &fetch(key.parent(), Need::Grids).tile : nullptr;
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

void Ground::visit(const TileKey& key, Search& search) {
    constexpr double kSoonSplit = 0.8;  // of coarseness; such a tile keeps what its children are made from
    const GroundTile* tile = &fetch(key, Need::Mesh).tile;
    std::array<GroundPiece, 4> pieces{{{tile, 0}, {tile, 1}, {tile, 2}, {tile, 3}}};
    std::ranges::sort(pieces, {}, [&](const GroundPiece& piece) { return search.sight.remoteness_m(piece.key()); });
    double coarsest = 0;
    for (const GroundPiece& piece : pieces) {
        const std::optional<double> coarseness = search.sight.coarseness(piece);
        if (!coarseness) {
            search.unseen.insert(piece.key());
            continue;
        }
        coarsest = std::max(coarsest, *coarseness);
        const bool wants_child = *coarseness > 1 && key.level > kFinestLevel;
        if (wants_child && has_tile(piece.key())) {
            visit(piece.key(), search);
            continue;
        }
        if (wants_child) search.wishes.push_back({*coarseness, piece.key()});
        search.chosen.push_back(piece);
        search.sight.add(piece);
    }
    if (coarsest < kSoonSplit) drop_spare_grids(key);
}

int Ground::make_tiles(const std::vector<TileKey>& keys) {
    std::set<TileKey> bare_parents;
    for (const TileKey& key : keys) {
        if (key.level < root_level_ && !tiles_.at(key.parent()).tile.grids) bare_parents.insert(key.parent());
    }
    const int made_before = bare_parents.empty() ? 0 : make_tiles({bare_parents.begin(), bare_parents.end()});
    std::vector<GroundTile> made(keys.size());
    std::vector<const GroundTile*> parents(keys.size());
    std::ranges::transform(keys, parents.begin(), [&](const TileKey& key) { return parent_of(key); });
    share_out(keys.size(), [&](std::size_t k) { made[k] = make_ground_tile(keys[k], parents[k], landform_, cells_); });
    for (GroundTile& tile : made) {
        Cached& cached = tiles_[tile.key];
        cached.tile = std::move(tile);
        cached.last_used = frame_;
    }
    return made_before + static_cast<int>(keys.size());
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

GroundInView Ground::in_view(const Viewpoint& view, const glm::dvec3& lander_m, const GroundDetail& detail) {
    forget_unused();
    ++frame_;
    const double floor_m = landform_.lowest_m() - 2 * highest_mountain_m(landform_);
    std::vector<TileKey> roots = roots_near(view.eye_m);
    for (int budget = detail.most_new_tiles;;) {
        Search search{{view, lander_m, landform_, detail}, {}, {}, {}};
        std::ranges::sort(roots, {}, [&](const TileKey& root) { return search.sight.remoteness_m(root); });
        for (const TileKey& root : roots) {
            if (!search.sight.may_show(tile_box(root, floor_m, ceiling_m()))) continue;
            if (has_tile(root)) {
                visit(root, search);
            } else {
                search.wishes.push_back({std::numeric_limits<double>::infinity(), root});
            }
        }
        const std::vector<TileKey> wanted = search.most_wanted(budget);
        if (wanted.empty())
            return {search.tiles(), detail, search.wishes.empty() ? 0 : search.wishes.front().coarseness};
        budget -= make_tiles(wanted);
    }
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

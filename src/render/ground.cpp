#include "lander/render/ground.hpp"

#include "lander/render/scenery.hpp"

namespace lander {
namespace {

constexpr std::size_t kSpareTiles = 80;  // kept beyond those in use, at up to half a megabyte each
constexpr int kSunlightLevel = 8;        // texels of 2 m
constexpr double kHighestMountain_m = 4000;

}  // namespace

struct Ground::Selection {
    const Viewpoint& view;
    glm::dvec3 lander_m;
    double spread_rad;
    double horizon_m;
    std::vector<std::pair<double, const GroundTile*>> chosen;

    /// The tile's box from the eye, with heights as drawn.
    std::pair<glm::dvec3, glm::dvec3> box(const TileKey& key, double lowest_m, double highest_m) const {
        const glm::dvec2 from_m(key.x_m() - lander_m.x, key.z_m() - lander_m.z);
        const double near_m = std::hypot(distance_to_span(from_m.x, from_m.x + key.size_m()),
                                         distance_to_span(from_m.y, from_m.y + key.size_m()));
        return {glm::dvec3(key.x_m(), lowest_m - horizon_drop_m(near_m + 1.42 * key.size_m()), key.z_m()) - view.eye_m,
                glm::dvec3(key.x_m() + key.size_m(), highest_m - horizon_drop_m(near_m), key.z_m() + key.size_m()) -
                    view.eye_m};
    }

    bool may_show(const TileKey& key, double lowest_m, double highest_m) const {
        const auto [low, high] = box(key, lowest_m, highest_m);
        return std::hypot(distance_to_span(low.x, high.x), distance_to_span(low.z, high.z)) < horizon_m &&
               view.sees_box(low, high);
    }
};

Ground::Ground(const Scenario& scenario, int cells) : landform_(scenario), cells_(cells) {}

Ground::Cached& Ground::fetch(const TileKey& key, Need need) {
    const auto [place, is_new] = tiles_.try_emplace(key);
    Cached& cached = place->second;
    if (is_new || (need == Need::Grids && !cached.tile.grids)) {
        cached.tile = make_ground_tile(
            key, key.level < kCoarsestLevel ? &fetch(key.parent(), Need::Grids).tile : nullptr, landform_, cells_);
    }
    cached.last_used = frame_;
    cached.keeps_grids = cached.keeps_grids || need == Need::Grids;
    return cached;
}

double Ground::height_m(double x_m, double z_m, double tile_size_m) {
    const int level = std::clamp(std::ilogb(tile_size_m), kFinestLevel, kCoarsestLevel);
    return fetch(TileKey::at(x_m, z_m, level), Need::Mesh).tile.mesh.height_m(x_m, z_m);
}

double Ground::sunlight(const glm::dvec3& point_m, double softness_m) {
    const GroundTile& under = fetch(TileKey::at(point_m.x, point_m.z, kSunlightLevel), Need::Grids).tile;
    const double shadow_m =
        landform_.mean_m() + under.grids->shadow_m.between(under.key.i_at(point_m.x), under.key.j_at(point_m.z));
    return smooth_step(-softness_m, softness_m, point_m.y - shadow_m);
}

double Ground::ceiling_m() const {
    return landform_.terrain().peak_m() + kHighestMountain_m;
}

void Ground::select(const TileKey& key, Selection& selection) {
    Cached& cached = fetch(key, Need::Mesh);
    const GroundTile& here = cached.tile;
    const auto stop_here = [&] {
        if (!cached.keeps_grids) cached.tile.grids.reset();
    };
    const double margin_m = 0.02 * key.size_m();  // for the finer relief of its children
    if (!selection.may_show(key, here.lowest_m - margin_m, here.highest_m + margin_m)) return stop_here();

    const glm::dvec3& eye_m = selection.view.eye_m;
    const double across_m = std::hypot(distance_to_span(key.x_m() - eye_m.x, key.x_m() + key.size_m() - eye_m.x),
                                       distance_to_span(key.z_m() - eye_m.z, key.z_m() + key.size_m() - eye_m.z));
    const double distance_m =
        std::max(std::hypot(across_m, distance_to_span(here.lowest_m - eye_m.y, here.highest_m - eye_m.y)), 1e-3);
    const double steepness = std::max(eye_m.y - here.lowest_m, here.highest_m - eye_m.y) / distance_m;
    const double wanted_m = selection.spread_rad * distance_m / std::sqrt(std::min(kLeastSteepness + steepness, 1.0));
    if (key.level == kFinestLevel || key.texel_m() <= wanted_m) {
        selection.chosen.emplace_back(distance_m, &here);
        return stop_here();
    }
    for (int quarter = 0; quarter < 4; ++quarter) {
        // The parent's bounds spare most unseen children from being made at all.
        if (selection.may_show(key.child(quarter), here.lowest_m - margin_m, here.highest_m + margin_m)) {
            select(key.child(quarter), selection);
        }
    }
}

std::vector<const GroundTile*> Ground::visible_tiles(const Viewpoint& view, const glm::dvec3& lander_m,
                                                     double spread_rad) {
    forget_unused();
    ++frame_;
    const auto horizon_from = [](double height_m) { return std::sqrt(2 * kMoonRadius_m * std::max(height_m, 0.0)); };
    const double horizon_m = kFlatRange_m + glm::distance(view.eye_m, lander_m) +
                             horizon_from(view.eye_m.y - landform_.mean_m()) + horizon_from(0.5 * kHighestMountain_m);
    Selection selection{view, lander_m, spread_rad, horizon_m, {}};
    const TileKey below = TileKey::at(view.eye_m.x, view.eye_m.z, kCoarsestLevel);
    constexpr std::int64_t kRootReach = 3;  // a Moon's radius
    for (std::int64_t row = -kRootReach; row <= kRootReach; ++row) {
        for (std::int64_t column = -kRootReach; column <= kRootReach; ++column) {
            const TileKey root{kCoarsestLevel, below.column + column, below.row + row};
            if (selection.may_show(root, landform_.mean_m() - 2 * kHighestMountain_m, ceiling_m())) {
                select(root, selection);
            }
        }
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
        if (cached.last_used < frame_) unused.emplace_back(cached.last_used, key);
    }
    if (unused.size() <= kSpareTiles) return;
    std::sort(unused.begin(), unused.end());
    unused.resize(unused.size() - kSpareTiles);
    for (const auto& [last_used, key] : unused) tiles_.erase(key);
}

}  // namespace lander

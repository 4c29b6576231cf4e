#include "render/ground/ground_tile.hpp"

#include <glm/common.hpp>

#include "render/ground/tile_light.hpp"
#include "render/ground/tile_mesh.hpp"

namespace lander {
namespace {

using Columns = GridLine<Landform::Column>;

/// Away from the flight line the landform is smooth, and refining the parent's is less work than asking it.
Grid land_of(const TileKey& key, const GroundTile* parent, const Landform& landform) {
    constexpr double kSharpOut_texels = 56;
    constexpr double kSmoothMap_texels = 8;  // between its heights
    const MappedLand* map = landform.map();
    const bool can_refine =
        parent != nullptr && (map == nullptr || map->spacing_m() > kSmoothMap_texels * key.texel_m());
    Grid land_m = can_refine ? parent->grids->land_m.refined(key) : Grid();
    std::optional<Columns> columns;
    for (int j = 0; j < kGridSize; ++j) {
        if (can_refine && std::abs(key.sample_z_m(j)) > landform.pad_lane_m() + kSharpOut_texels * key.texel_m())
            continue;
        if (!columns) {
            columns.emplace();
            for (int i = 0; i < kGridSize; ++i) (*columns)[i] = landform.column(key.sample_x_m(i), key.texel_m());
        }
        const Landform::Row row = landform.row(key.sample_z_m(j), key.texel_m());
        for (int i = 0; i < kGridSize; ++i)
            land_m(i, j) = static_cast<float>(landform.height_m((*columns)[i], row) - landform.mean_m());
    }
    return land_m;
}

Grid surface_of(const TileKey& key, const Landform& landform, Grid land_m, const Grid& relief_m) {
    constexpr double kBumpsLeftOnPad = 0.25;  // with none, a pad would look like glass
    constexpr double kPadVerge_m = 6;         // beside a pad, the bumps come back over this distance
    GridLine<float> grading{};
    if (distance_to_span(key.sample_z_m(0), key.sample_z_m(kGridSize)) < landform.pad_lane_m() + kPadVerge_m) {
        for (int i = 0; i < kGridSize; ++i) grading[i] = static_cast<float>(landform.grading(key.sample_x_m(i)));
    }
    for (int j = 0; j < kGridSize; ++j) {
        const auto smoothing = static_cast<float>(
            (1 - kBumpsLeftOnPad) *
            (1 - smooth_step(0.0, kPadVerge_m, std::abs(key.sample_z_m(j)) - landform.pad_lane_m())));
        for (int i = 0; i < kGridSize; ++i) land_m(i, j) += relief_m(i, j) * (1 - smoothing * grading[i]);
    }
    return land_m;
}

/// Rocks roll off a steep face, and gather as talus on the slope below it.
bool lies_there(const Boulder& boulder, const GroundTile& tile) {
    constexpr double kSteepestRest = 0.75;  // 37°, as loose rock lies
    constexpr double kGentlestTalus = 0.5;
    constexpr double kReach_texels = 5;
    const Grid& surface_m = tile.grids->surface_m;
    const glm::dvec2 at = glm::clamp(glm::dvec2(tile.key.i_at(boulder.place_m.x), tile.key.j_at(boulder.place_m.y)),
                                     kReach_texels, kGridSize - 1 - kReach_texels);
    const auto rise_m = [&](double along, double across) {
        const glm::ivec2 from(at - glm::dvec2(along, across));
        const glm::ivec2 to(at + glm::dvec2(along, across));
        return surface_m(to.x, to.y) - surface_m(from.x, from.y);
    };
    const double slope = std::sqrt(square(rise_m(kReach_texels, 0)) + square(rise_m(0, kReach_texels))) /
                         (2 * kReach_texels * tile.key.texel_m());
    return slope < kSteepestRest && (!boulder.is_scree || slope > kGentlestTalus);
}

}  // namespace

GroundTile make_ground_tile(const TileKey& key, const GroundTile* parent, const Landform& landform, int cells) {
    Relief settled = settled_relief(key, parent != nullptr ? &parent->grids->settled : nullptr, landform);
    Relief relief = with_small_craters(settled, key, landform);
    const Grid solid_relief_m = relief.height_m;
    shade_flight_lane(relief, key, landform);

    GroundTile tile;
    tile.key = key;
    Grid land_m = land_of(key, parent, landform);
    Grid surface_m = surface_of(key, landform, land_m, relief.height_m);
    tile.grids =
        std::make_unique<TileGrids>(TileGrids{std::move(settled), std::move(land_m), std::move(surface_m), Grid()});
    std::vector<Boulder> boulders = boulders_near(key, landform);
    std::erase_if(boulders, [&](const Boulder& boulder) { return !lies_there(boulder, tile); });
    bake_tile_light(tile, parent, landform, relief, boulders);
    build_tile_mesh(tile, parent, landform, solid_relief_m, boulders, cells);
    return tile;
}

}  // namespace lander

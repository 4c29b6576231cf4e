#include "render/ground/ground_tile.hpp"

#include "render/ground/tile_light.hpp"
#include "render/ground/tile_mesh.hpp"

namespace lander {
namespace {

/// Landform and relief together, over the landform's mean. This is what is shaded; the mesh has its own heights.
Grid surface_of(const TileKey& key, const Landform& landform, const Grid& relief_m) {
    constexpr double kBumpsLeftOnPad = 0.25;  // with none, a pad would look like glass
    constexpr double kPadVerge_m = 6;         // beside a pad, the bumps come back over this distance
    GridLine<Landform::Column> columns;
    for (int i = 0; i < kGridSize; ++i) columns[i] = landform.column(key.sample_x_m(i), key.texel_m());
    Grid surface_m;
    for (int j = 0; j < kGridSize; ++j) {
        const Landform::Row row = landform.row(key.sample_z_m(j), key.texel_m());
        const double smoothing =
            (1 - kBumpsLeftOnPad) * (1 - smooth_step(0.0, kPadVerge_m, std::abs(row.z_m) - landform.pad_lane_m()));
        for (int i = 0; i < kGridSize; ++i) {
            surface_m(i, j) = static_cast<float>(landform.height_m(columns[i], row) - landform.mean_m() +
                                                 relief_m(i, j) * (1 - smoothing * columns[i].grading));
        }
    }
    return surface_m;
}

}  // namespace

GroundTile make_ground_tile(const TileKey& key, const GroundTile* parent, const Landform& landform, int cells) {
    Relief settled = settled_relief(key, parent != nullptr ? &parent->grids->settled : nullptr, landform);
    Relief relief = with_small_craters(settled, key, landform);
    const Grid solid_relief_m = relief.height_m;
    shade_flight_lane(relief, key, landform);
    const std::vector<Boulder> boulders = boulders_near(key, landform);

    GroundTile tile;
    tile.key = key;
    tile.grids =
        std::make_unique<TileGrids>(TileGrids{std::move(settled), surface_of(key, landform, relief.height_m), Grid()});
    bake_tile_light(tile, parent, landform, relief, boulders);
    build_tile_mesh(tile, parent, landform, solid_relief_m, boulders, cells);
    return tile;
}

}  // namespace lander

#include "render/land/relief.hpp"

#include "render/land/craters.hpp"
#include "render/land/freedom.hpp"
#include "render/land/ridges.hpp"

namespace lander {
namespace {

// The heights, slopes and shades of the features are chosen by eye.

// Radii. A crater first shows at the one, and is stamped afresh in each finer tile until it reaches the other.
constexpr int kSmallestCrater_texels = 2;
constexpr int kSettledCrater_texels = 16;

/// Each sample's place on a sphere of radius 1, in axes that do not line up with the poles or the flight line.
class SpherePlaces {
public:
    SpherePlaces(const TileKey& key, double radius_m) {
        for (int k = 0; k < kGridSize; ++k) {
            longitudes_[k] = sin_cos(key.sample_x_m(k) / radius_m);
            latitudes_[k] = sin_cos(key.sample_z_m(k) / radius_m);
        }
    }

    /// In Geography's axes.
    glm::dvec3 direction(int i, int j) const { return Geography::direction_of(longitudes_[i], latitudes_[j]); }

    glm::dvec3 operator()(int i, int j) const {
        const SinCos& round = longitudes_[i];
        const SinCos& aside = latitudes_[j];
        return glm::dvec3(2, 2, -1) * (round.sin * aside.cos / 3) + glm::dvec3(2, -1, 2) * (round.cos * aside.cos / 3) +
               glm::dvec3(-1, 2, 2) * (aside.sin / 3);
    }

private:
    GridLine<SinCos> longitudes_;
    GridLine<SinCos> latitudes_;
};

const MappedLand* global_map_of(const Landform& landform) {
    return landform.map() != nullptr && landform.map()->covers_globe() ? landform.map() : nullptr;
}

/// Regolith is lumpy underfoot, smooth at the scale of a field, and rolling beyond that.
double roughness_slope(const TileKey& key, const Landform& landform) {
    constexpr double kRollingSlope = 0.04;
    const double texel_m = key.texel_m();
    if (texel_m < 0.1) return 0.095;
    if (texel_m < 0.3) return 0.065;
    if (texel_m < 8) return 0.042;
    // The Sun of a round world can be low enough to make every lump cast a shadow, and hide the craters among them.
    return landform.is_round() ? kRollingSlope * (0.55 / bump_gain(key, landform)) : kRollingSlope;
}

/// One octave of roughness, and of mottling.
void roughen(Relief& relief, const TileKey& key, const Landform& landform) {
    constexpr float kMottling = 0.04F;
    const double texel_m = key.texel_m();
    const double slope = roughness_slope(key, landform);
    const std::uint64_t level_seed = landform.seed_for(Pattern::Roughness, key.level);
    const MappedLand* map = landform.map();
    const bool map_is_as_fine = map != nullptr && 2 * texel_m > map->spacing_m();
    const Freedom freedom(key, map_is_as_fine ? map : nullptr, 3 * texel_m);
    const std::int64_t ring = landform.is_round() ? std::llround(landform.terrain().width_m() / texel_m) : 0;
    std::optional<SpherePlaces> places;
    for (int j = 0; j < kGridSize; ++j) {
        const auto polar = static_cast<float>(polar_share(landform, key.sample_z_m(j)));
        if (polar > 0 && !places) places.emplace(key, landform.radius_m());
        for (int i = 0; i < kGridSize; ++i) {
            const std::uint64_t bits =
                cell_hash(level_seed, in_ring(key.column * kTileTexels + i, ring), key.row * kTileTexels + j);
            const auto noise = [&](unsigned shift) {
                return static_cast<float>((bits >> shift) & 0xFFFFU) * 0x1p-15F - 1;
            };
            glm::vec2 lump(noise(0), noise(16));  // a height and a shade, each from 16 bits of one hash
            if (places && polar > 0) {
                // Noise in three dimensions knows no poles.
                const double solid = smooth_noise(level_seed, (*places)(i, j) * (0.8 * landform.radius_m() / texel_m));
                lump += (static_cast<float>(1.5 * solid) - lump) * polar;
            }
            relief.height_m(i, j) += static_cast<float>(2 * slope * texel_m) * freedom(i, j) * lump.x;
            relief.brightness(i, j) += kMottling * lump.y;
        }
    }
}

/// The seas reflect about half as much as the highlands.
float brightness_of_sea(double sea_share) {
    return static_cast<float>(-0.05 - 0.5 * sea_share);
}

/// A global map's seas are its lowlands.
void darken_lowlands(Relief& relief, const TileKey& key, const MappedLand& map) {
    GridLine<MappedLand::Taps> columns;
    for (int i = 0; i < kGridSize; ++i) columns[i] = map.along(key.sample_x_m(i), 2 * key.texel_m());
    const double depth_m = 0.2 * (map.highest_m() - map.lowest_m()) + 1;
    for (int j = 0; j < kGridSize; ++j) {
        const MappedLand::Taps row = map.across(key.sample_z_m(j), 2 * key.texel_m());
        for (int i = 0; i < kGridSize; ++i)
            relief.brightness(i, j) +=
                brightness_of_sea(smooth_step(0.12, 0.4, -map.rise_m(columns[i], row) / depth_m));
    }
}

void paint_seas_and_rays(Relief& relief, const TileKey& key, const Geography& whole, double radius_m) {
    constexpr float kRayBrightness = 0.75F;
    const SpherePlaces places(key, radius_m);
    const Geography nearby = whole.near(places.direction(kGridSize / 2, kGridSize / 2), 0.8 * key.size_m() / radius_m);
    for (int j = 0; j < kGridSize; ++j) {
        for (int i = 0; i < kGridSize; ++i) {
            const glm::dvec3 direction = places.direction(i, j);
            relief.brightness(i, j) += brightness_of_sea(nearby.sea_share(direction)) +
                                       kRayBrightness * static_cast<float>(nearby.ray_share(direction));
        }
    }
}

/// What is larger than any tile's own features: the seas, the rays and the basins.
void lay_out_globe(Relief& relief, const TileKey& key, const Landform& landform) {
    if (const MappedLand* map = global_map_of(landform)) darken_lowlands(relief, key, *map);
    if (const Geography* geography = landform.geography())
        paint_seas_and_rays(relief, key, *geography, landform.radius_m());
    stamp_craters(relief, key, landform, 2 * kSettledCrater_texels * key.texel_m());
}

/// As a camera comes down to a sea, it opens up. So the contrast that is handed down fades over a few levels.
void adapt_exposure(Relief& relief, const TileKey& key, const Landform& landform) {
    const double texel_radii = landform.is_round() ? key.texel_m() / landform.radius_m() : 0;
    if (texel_radii < 2e-5 || texel_radii > 3.2e-4) return;
    for (int j = 0; j < kGridSize; ++j) {
        for (int i = 0; i < kGridSize; ++i) relief.brightness(i, j) *= 0.8F;
    }
}

}  // namespace

double highest_mountain_m(const Landform& landform) {
    constexpr double kOnTheMoon_m = 4000;
    constexpr double kShareOfRadius = 0.15;  // a small globe has no tiles large enough for the great ranges
    return landform.is_round() ? std::min(kOnTheMoon_m, kShareOfRadius * landform.radius_m()) : kOnTheMoon_m;
}

double polar_share(const Landform& landform, double z_m) {
    constexpr double kFrom_rad = 0.6;
    constexpr double kTo_rad = 0.95;
    return landform.is_round() ? smooth_step(kFrom_rad, kTo_rad, std::abs(z_m) / landform.radius_m()) : 0;
}

double bump_gain(const TileKey& key, const Landform& landform) {
    constexpr double kCoarsestTrueTexel_m = 500;
    constexpr double kMostGain = 5;
    return landform.is_round() ? std::clamp(std::sqrt(key.texel_m() / kCoarsestTrueTexel_m), 1.0, kMostGain) : 1;
}

Relief settled_relief(const TileKey& key, const Relief* parent, const Landform& landform) {
    Relief relief = parent != nullptr ? Relief{parent->height_m.refined(key), parent->brightness.refined(key)}
                                      : Relief{Grid(), Grid()};
    if (parent == nullptr && landform.is_round()) lay_out_globe(relief, key, landform);
    adapt_exposure(relief, key, landform);
    roughen(relief, key, landform);
    raise_ridges(relief, key, landform);
    stamp_craters(relief, key, landform, kSettledCrater_texels * key.texel_m());
    return relief;
}

Relief with_small_craters(Relief settled, const TileKey& key, const Landform& landform) {
    for (int texels = kSmallestCrater_texels; texels < kSettledCrater_texels; texels *= 2) {
        stamp_craters(settled, key, landform, texels * key.texel_m());
    }
    return settled;
}

void shade_flight_lane(Relief& relief, const TileKey& key, const Landform& landform) {
    constexpr double kGoneAtTexel_m = 4;
    constexpr double kFullAtTexel_m = 24;
    const double strength = smooth_step(kGoneAtTexel_m, kFullAtTexel_m, key.texel_m());
    const bool borders_line = key.row == 0 || key.row == -1;
    if (!landform.is_round() || strength == 0 || !borders_line) return;
    for (int texels = kSmallestCrater_texels; texels < kSettledCrater_texels; texels *= 2) {
        // The next finer tile will not have the largest, so here they are already half gone.
        const double faded = 2 * texels < kSettledCrater_texels ? 1 : 0.5;
        stamp_craters(relief, key, landform, texels * key.texel_m(), CraterSet::OnLine, strength * faded);
    }
}

}  // namespace lander

#include "render/land/relief.hpp"

#include <array>

#include "render/land/craters.hpp"
#include "render/land/lattice.hpp"

namespace lander {
namespace {

constexpr double kSettledCrater_texels = 16;
constexpr double kSmallestCrater_texels = 2;

/// Features keep away from the flight line, and from a map that would show them, by a distance that goes with their
/// size.
class Freedom {
public:
    Freedom(const TileKey& key, const MappedLand* map, double wavelength_m) {
        const double margin_m = 1.5 * key.texel_m();
        const auto at = [&](double away_m) { return smooth_step(margin_m, margin_m + wavelength_m, away_m); };
        for (int k = 0; k < kGridSize; ++k) {
            const auto index = static_cast<std::size_t>(k);
            off_line_[index] = wavelength_m < 1 ? 1 : at(std::abs(key.sample_z_m(k)));
            past_end_[index] = map != nullptr ? at(map->past_end_m(key.sample_x_m(k))) : 1;
            past_side_[index] = map != nullptr ? at(map->past_side_m(key.sample_z_m(k))) : 1;
        }
    }

    double operator()(int i, int j) const {
        const auto row = static_cast<std::size_t>(j);
        return off_line_[row] * std::max(past_end_[static_cast<std::size_t>(i)], past_side_[row]);
    }

private:
    std::array<double, kGridSize> off_line_{};
    std::array<double, kGridSize> past_end_{};
    std::array<double, kGridSize> past_side_{};
};

/// Each sample's place on a sphere of radius 1, in axes that do not line up with the poles or the flight line.
class SpherePlaces {
public:
    SpherePlaces(const TileKey& key, double radius_m) {
        for (int k = 0; k < kGridSize; ++k) {
            longitudes_[static_cast<std::size_t>(k)] = sin_cos(key.sample_x_m(k) / radius_m);
            latitudes_[static_cast<std::size_t>(k)] = sin_cos(key.sample_z_m(k) / radius_m);
        }
    }

    glm::dvec3 operator()(int i, int j) const {
        const SinCos& round = longitudes_[static_cast<std::size_t>(i)];
        const SinCos& aside = latitudes_[static_cast<std::size_t>(j)];
        return glm::dvec3(2, 2, -1) * (round.sin * aside.cos / 3) + glm::dvec3(2, -1, 2) * (round.cos * aside.cos / 3) +
               glm::dvec3(-1, 2, 2) * (aside.sin / 3);
    }

private:
    std::array<SinCos, kGridSize> longitudes_;
    std::array<SinCos, kGridSize> latitudes_;
};

/// 0 near the flight line, and 1 near the poles, where samples crowd together and a flat pattern would be pinched.
double polar_share(const Landform& landform, double z_m) {
    return landform.radius_m() > 0 ? smooth_step(0.6, 0.95, std::abs(z_m) / landform.radius_m()) : 0;
}

/// One octave of roughness, and of mottling.
void roughen(Relief& relief, const TileKey& key, const Landform& landform) {
    const double texel_m = key.texel_m();
    // Regolith is lumpy underfoot, smooth at the scale of a field, and rolling beyond that.
    double slope = texel_m < 0.1 ? 0.075 : (texel_m < 0.3 ? 0.05 : (texel_m < 8 ? 0.03 : 0.04));
    // The Sun of a round world can be low enough to make every lump cast a shadow, and hide the craters among them.
    if (landform.radius_m() > 0 && texel_m >= 8) slope *= 0.55 / bump_gain(key, landform);
    const std::uint64_t level_seed = scramble(landform.seed() + static_cast<std::uint64_t>(key.level));
    const MappedLand* map = landform.map();
    const Freedom freedom(key, map != nullptr && 2 * texel_m > map->spacing_m() ? map : nullptr, 3 * texel_m);
    const std::int64_t ring = landform.radius_m() > 0 ? std::llround(landform.terrain().width_m() / texel_m) : 0;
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
            glm::vec2 lump(noise(0), noise(16));
            if (places && polar > 0) {
                const double solid = smooth_noise(level_seed, (*places)(i, j) * (0.8 * landform.radius_m() / texel_m));
                lump += (static_cast<float>(1.5 * solid) - lump) * polar;
            }
            relief.height_m(i, j) += static_cast<float>(2 * slope * texel_m * freedom(i, j)) * lump.x;
            relief.brightness(i, j) += 0.055F * lump.y;
        }
    }
}

/// One octave of ridges, for the levels at which they are between a hill and a mountain range.
void raise_ridges(Relief& relief, const TileKey& key, const Landform& landform) {
    const double wavelength_m = 12 * key.texel_m();
    if (wavelength_m < 300 || wavelength_m > 13000) return;
    if (landform.map() != nullptr && landform.map()->covers_globe()) return;
    const double amplitude_m = wavelength_m * (wavelength_m > 7000 ? 0.09 : (wavelength_m > 1000 ? 0.15 : 0.08));
    const std::uint64_t level_seed = scramble(landform.seed() + static_cast<std::uint64_t>(key.level) + 50);
    const double turn_rad = key.level;  // any angle, so long as the octaves' lattices do not line up
    const glm::dvec2 axis = glm::dvec2(std::cos(turn_rad), std::sin(turn_rad)) / wavelength_m;
    const LapNoise round_ridges = landform.noise(level_seed, wavelength_m);
    const LapNoise highlands = landform.noise(landform.seed() + 7, 19000);
    const auto ridge_noise = [&](double x_m, double z_m) {
        if (landform.radius_m() == 0) {
            return smooth_noise(level_seed, axis.x * x_m + axis.y * z_m, axis.x * z_m - axis.y * x_m);
        }
        // A turned lattice would not meet itself round the world, and a sheared one does.
        return round_ridges(x_m, z_m / wavelength_m + turn_rad / 7, 0.6 * axis.y * z_m);
    };
    const Freedom freedom(key, landform.map(), 0.9 * wavelength_m);
    for (int j = 0; j < kGridSize; ++j) {
        const double z_m = key.sample_z_m(j);
        const double share = 1 - polar_share(landform, z_m);
        for (int i = 0; i < kGridSize; ++i) {
            const double x_m = key.sample_x_m(i);
            // Highlands and plains; the land behind the flight line is always high, to give the view a skyline.
            const double behind = smooth_step(0.0, 3000.0, -z_m) - smooth_step(9000.0, 30000.0, -z_m);
            const double highland = smooth_step(-0.3, 0.6, highlands(x_m, z_m / 19000) + 0.7 * behind);
            const double noise = ridge_noise(x_m, z_m);
            const double crest = 0.62 - std::sqrt(noise * noise + 0.04);
            relief.height_m(i, j) +=
                static_cast<float>(share * amplitude_m * freedom(i, j) * (0.15 + 0.85 * highland) * crest);
            relief.brightness(i, j) += static_cast<float>(share * 0.04 * (highland - 0.5));
        }
    }
}

/// What is larger than any tile's own features: the dark seas, and the basins. A global map's seas are its lowlands.
void lay_out_globe(Relief& relief, const TileKey& key, const Landform& landform) {
    const MappedLand* map = landform.map() != nullptr && landform.map()->covers_globe() ? landform.map() : nullptr;
    std::vector<MappedLand::Taps> columns;
    for (int i = 0; map != nullptr && i < kGridSize; ++i) {
        columns.push_back(map->along(key.sample_x_m(i), 2 * key.texel_m()));
    }
    const SpherePlaces places(key, landform.radius_m());
    for (int j = 0; j < kGridSize; ++j) {
        const MappedLand::Taps row =
            map != nullptr ? map->across(key.sample_z_m(j), 2 * key.texel_m()) : MappedLand::Taps{};
        for (int i = 0; i < kGridSize; ++i) {
            const auto noise = [&](double waves) {
                return smooth_noise(landform.seed() + 9, places(i, j) * waves + waves);
            };
            const double lowness = map != nullptr ? -map->rise_m(columns[static_cast<std::size_t>(i)], row) /
                                                        (0.2 * (map->highest_m() - map->lowest_m()) + 1)
                                                  : noise(2.1) + 0.4 * noise(5.3) + 0.15 * noise(17);
            relief.brightness(i, j) += static_cast<float>(0.05 - 0.36 * smooth_step(0.12, 0.4, lowness));
        }
    }
    stamp_craters(relief, key, landform, 2 * kSettledCrater_texels * key.texel_m());
}

}  // namespace

double bump_gain(const TileKey& key, const Landform& landform) {
    return landform.radius_m() > 0 ? std::clamp(std::sqrt(key.texel_m() / 500), 1.0, 5.0) : 1;
}

Relief settled_relief(const TileKey& key, const Relief* parent, const Landform& landform) {
    Relief relief = parent != nullptr ? Relief{parent->height_m.refined(key), parent->brightness.refined(key)}
                                      : Relief{Grid(), Grid()};
    if (parent == nullptr && landform.radius_m() > 0) lay_out_globe(relief, key, landform);
    roughen(relief, key, landform);
    raise_ridges(relief, key, landform);
    stamp_craters(relief, key, landform, kSettledCrater_texels * key.texel_m());
    return relief;
}

Relief with_small_craters(Relief settled, const TileKey& key, const Landform& landform) {
    for (int texels = static_cast<int>(kSmallestCrater_texels); texels < kSettledCrater_texels; texels *= 2) {
        stamp_craters(settled, key, landform, texels * key.texel_m());
    }
    return settled;
}

void shade_flight_lane(Relief& relief, const TileKey& key, const Landform& landform) {
    const double strength = smooth_step(4.0, 24.0, key.texel_m());
    if (landform.radius_m() == 0 || strength == 0 || (key.row != 0 && key.row != -1)) return;
    for (int texels = static_cast<int>(kSmallestCrater_texels); texels < kSettledCrater_texels; texels *= 2) {
        const double faded = 2 * texels < kSettledCrater_texels ? 1 : 0.5;
        stamp_craters(relief, key, landform, texels * key.texel_m(), CraterSet::OnLine, strength * faded);
    }
}

std::vector<Boulder> boulders_near(const TileKey& key, const Landform& landform) {
    constexpr int kLargestClass = 0;  // radii from 1 m to 2 m
    constexpr double kCell_radii = 34;
    constexpr double kShadowReach_radii = 10;
    std::vector<Boulder> boulders;
    for (int size_class = std::ilogb(key.texel_m() / key.unit_m); size_class <= kLargestClass; ++size_class) {
        const double least_m = std::ldexp(key.unit_m, size_class);
        const double cell_m = kCell_radii * least_m;
        const std::uint64_t class_seed = scramble(landform.seed() + static_cast<std::uint64_t>(size_class + 200));
        for_each_cell(
            key, landform.radius_m(), class_seed, cell_m, kShadowReach_radii * least_m, [&](LatticeCell cell) {
                Random& random = cell.random;
                const glm::dvec2 place_m = cell.random_place_m();
                if (polar_share(landform, place_m.y) > 0) return;
                const double radius_m = least_m / random.uniform(0.5, 1);
                // They lie in fields, and the large ones are rare.
                const double field =
                    smooth_step(-0.3, 0.7, landform.noise(landform.seed() + 8, 90)(place_m.x, place_m.y / 90));
                if (random.uniform(0, 1) > (0.15 + 0.85 * field) / (1 + 2 * least_m)) return;
                if (std::abs(place_m.y) > landform.pad_lane_m() + 3 * radius_m) {
                    boulders.push_back({place_m, radius_m, random.bits()});
                }
            });
    }
    return boulders;
}

}  // namespace lander

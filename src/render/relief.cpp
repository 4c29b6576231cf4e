#include "lander/render/relief.hpp"

#include "lander/render/scenery.hpp"

namespace lander {
namespace {

constexpr double kSettledCrater_texels = 16;
constexpr double kSmallestCrater_texels = 2;
constexpr double kCraterCell_radii = 5;  // at most one crater of a size class in each such square
constexpr double kEjectaReach_radii = 2;
constexpr double kHarmlessCrater_m = 0.9;  // shallow enough to lie on the flight line, as shading only

/// Calls `visit` for each cell of a square lattice that is within `reach_m` of the tile's grid.
template <class Visit>
void for_each_cell(const TileKey& key, double cell_m, double reach_m, const Visit& visit) {
    const auto cell = [&](double at_m) { return static_cast<std::int64_t>(std::floor(at_m / cell_m)); };
    const std::int64_t first_column = cell(key.sample_x_m(0) - reach_m);
    const std::int64_t last_column = cell(key.sample_x_m(kGridSize) + reach_m);
    const std::int64_t last_row = cell(key.sample_z_m(kGridSize) + reach_m);
    for (std::int64_t row = cell(key.sample_z_m(0) - reach_m); row <= last_row; ++row) {
        for (std::int64_t column = first_column; column <= last_column; ++column) visit(column, row);
    }
}

glm::dvec2 place_in_cell(Random& random, std::int64_t column, std::int64_t row, double cell_m) {
    const double x_m = (static_cast<double>(column) + random.uniform(0, 1)) * cell_m;
    return {x_m, (static_cast<double>(row) + random.uniform(0, 1)) * cell_m};
}

struct Crater {
    glm::dvec2 place_m;
    double radius_m;
    double freshness;  ///< Most are old: shallow, with soft rims and no bright ejecta.
};

void stamp(Relief& relief, const TileKey& key, const Crater& crater) {
    const auto radius = static_cast<float>(crater.radius_m / key.texel_m());
    const auto center_i = static_cast<float>(key.i_at(crater.place_m.x));
    const auto center_j = static_cast<float>(key.j_at(crater.place_m.y));
    // A fresh bowl is a fifth as deep as it is wide; the great craters are shallower.
    const auto depth_m =
        static_cast<float>(crater.radius_m * (0.06 + 0.36 * crater.freshness) / (1 + crater.radius_m / 9000));
    const auto softness = static_cast<float>(0.75 - 0.6 * crater.freshness);
    const auto glow = static_cast<float>(0.45 * crater.freshness * crater.freshness);
    constexpr float kRim = 0.22F;  // of the depth
    const float reach = radius * static_cast<float>(kEjectaReach_radii);
    const auto first = [&](float center) { return std::max(0, static_cast<int>(std::ceil(center - reach))); };
    const auto end = [&](float center) { return std::min(kGridSize, static_cast<int>(std::ceil(center + reach))); };
    const int first_i = first(center_i);
    const int end_i = end(center_i);
    for (int j = first(center_j); j < end(center_j); ++j) {
        const float v = (static_cast<float>(j) - center_j) / radius;
        for (int i = first_i; i < end_i; ++i) {
            const float u = (static_cast<float>(i) - center_i) / radius;
            const float out2 = u * u + v * v;
            const float left = std::max(0.0F, (4 - out2) * (1.0F / 3));  // 1 at the rim, 0 where the ejecta end
            const float apron = left * left * left * left;
            const float bowl = out2 - 1 + kRim;
            const float overlap = std::max(0.0F, softness - std::abs(bowl - kRim * apron));
            relief.height_m(i, j) += depth_m * (std::min(bowl, kRim * apron) - overlap * overlap / (4 * softness));
            relief.brightness(i, j) += glow * std::min(left * left, 1.0F);
        }
    }
}

/// Craters with radii from `least_m` to twice that.
void stamp_craters(Relief& relief, const TileKey& key, std::uint64_t seed, double least_m) {
    const double cell_m = kCraterCell_radii * least_m;
    const double chance = least_m < 0.2 ? 0.2 : (least_m < 500 ? 0.7 : 0.45);
    const std::uint64_t class_seed = scramble(seed + static_cast<std::uint64_t>(std::ilogb(least_m) + 100));
    for_each_cell(key, cell_m, 2 * least_m * kEjectaReach_radii, [&](std::int64_t column, std::int64_t row) {
        Random random(cell_hash(class_seed, column, row));
        if (random.uniform(0, 1) > chance) return;
        const glm::dvec2 place_m = place_in_cell(random, column, row, cell_m);
        const double radius_m = least_m / random.uniform(0.5, 1);
        const double youth = random.uniform(0, 1);
        const double berth_radii = radius_m > 8 ? kEjectaReach_radii : 1.2;
        if (radius_m > kHarmlessCrater_m && std::abs(place_m.y) < berth_radii * radius_m) return;
        stamp(relief, key, {place_m, radius_m, youth * youth * youth * youth});
    });
}

/// Features keep away from the flight line by a distance that goes with their size.
double freedom_at(double z_m, double texel_m, double wavelength_m) {
    return wavelength_m < 1 ? 1 : smooth_step(1.5 * texel_m, 1.5 * texel_m + wavelength_m, std::abs(z_m));
}

/// One octave of roughness, and of mottling.
void roughen(Relief& relief, const TileKey& key, std::uint64_t seed) {
    const double texel_m = key.texel_m();
    // Regolith is lumpy underfoot, smooth at the scale of a field, and rolling beyond that.
    const double slope = texel_m < 0.1 ? 0.075 : (texel_m < 0.3 ? 0.05 : (texel_m < 8 ? 0.03 : 0.04));
    const std::uint64_t level_seed = scramble(seed + static_cast<std::uint64_t>(key.level));
    for (int j = 0; j < kGridSize; ++j) {
        const auto amplitude_m =
            static_cast<float>(2 * slope * texel_m * freedom_at(key.sample_z_m(j), texel_m, 3 * texel_m));
        for (int i = 0; i < kGridSize; ++i) {
            const std::uint64_t bits = cell_hash(level_seed, key.column * kTileTexels + i, key.row * kTileTexels + j);
            const auto noise = [&](unsigned shift) {
                return static_cast<float>((bits >> shift) & 0xFFFFU) * 0x1p-15F - 1;
            };
            relief.height_m(i, j) += amplitude_m * noise(0);
            relief.brightness(i, j) += 0.055F * noise(16);
        }
    }
}

/// One octave of ridges, for the levels at which they are between a hill and a mountain range.
void raise_ridges(Relief& relief, const TileKey& key, std::uint64_t seed) {
    const double wavelength_m = 12 * key.texel_m();
    if (wavelength_m < 300 || wavelength_m > 13000) return;
    const double amplitude_m = wavelength_m * (wavelength_m > 7000 ? 0.09 : (wavelength_m > 1000 ? 0.15 : 0.08));
    const std::uint64_t level_seed = scramble(seed + static_cast<std::uint64_t>(key.level) + 50);
    const double turn_rad = key.level;  // any angle, so long as the octaves' lattices do not line up
    const glm::dvec2 axis = glm::dvec2(std::cos(turn_rad), std::sin(turn_rad)) / wavelength_m;
    for (int j = 0; j < kGridSize; ++j) {
        const double z_m = key.sample_z_m(j);
        const double freedom = freedom_at(z_m, key.texel_m(), 0.9 * wavelength_m);
        for (int i = 0; i < kGridSize; ++i) {
            const double x_m = key.sample_x_m(i);
            // Highlands and plains; the land behind the flight line is always high, to give the view a skyline.
            const double behind = smooth_step(0.0, 3000.0, -z_m) - smooth_step(9000.0, 30000.0, -z_m);
            const double highland =
                smooth_step(-0.3, 0.6, smooth_noise(seed + 7, x_m / 19000, z_m / 19000) + 0.7 * behind);
            const double noise = smooth_noise(level_seed, axis.x * x_m + axis.y * z_m, axis.x * z_m - axis.y * x_m);
            const double crest = 0.62 - std::sqrt(noise * noise + 0.04);
            relief.height_m(i, j) += static_cast<float>(amplitude_m * freedom * (0.15 + 0.85 * highland) * crest);
            relief.brightness(i, j) += static_cast<float>(0.04 * (highland - 0.5));
        }
    }
}

}  // namespace

Relief settled_relief(const TileKey& key, const Relief* parent, std::uint64_t seed) {
    Relief relief = parent != nullptr ? Relief{parent->height_m.refined(key), parent->brightness.refined(key)}
                                      : Relief{Grid(), Grid()};
    roughen(relief, key, seed);
    raise_ridges(relief, key, seed);
    stamp_craters(relief, key, seed, kSettledCrater_texels * key.texel_m());
    return relief;
}

Relief with_small_craters(Relief settled, const TileKey& key, std::uint64_t seed) {
    for (int texels = kSmallestCrater_texels; texels < kSettledCrater_texels; texels *= 2) {
        stamp_craters(settled, key, seed, texels * key.texel_m());
    }
    return settled;
}

std::vector<Boulder> boulders_near(const TileKey& key, const Landform& landform) {
    constexpr int kLargestClass = 0;  // radii from 1 m to 2 m
    constexpr double kCell_radii = 34;
    constexpr double kShadowReach_radii = 10;
    std::vector<Boulder> boulders;
    for (int size_class = std::ilogb(key.texel_m()); size_class <= kLargestClass; ++size_class) {
        const double least_m = std::ldexp(1.0, size_class);
        const double cell_m = kCell_radii * least_m;
        const std::uint64_t class_seed = scramble(landform.seed() + static_cast<std::uint64_t>(size_class + 200));
        for_each_cell(key, cell_m, kShadowReach_radii * least_m, [&](std::int64_t column, std::int64_t row) {
            Random random(cell_hash(class_seed, column, row));
            const glm::dvec2 place_m = place_in_cell(random, column, row, cell_m);
            const double radius_m = least_m / random.uniform(0.5, 1);
            // They lie in fields, and the large ones are rare.
            const double field =
                smooth_step(-0.3, 0.7, smooth_noise(landform.seed() + 8, place_m.x / 90, place_m.y / 90));
            if (random.uniform(0, 1) > (0.15 + 0.85 * field) / (1 + 2 * least_m)) return;
            if (std::abs(place_m.y) > landform.pad_lane_m() + 3 * radius_m) {
                boulders.push_back({place_m, radius_m, random.bits()});
            }
        });
    }
    return boulders;
}

}  // namespace lander

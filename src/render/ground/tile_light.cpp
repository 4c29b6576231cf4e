#include "render/ground/tile_light.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "render/ground/tile_sun.hpp"
#include "render/view/daylight.hpp"

namespace lander {
namespace {

void speck(Grid& shown, const glm::dvec2& at, float factor) {
    const glm::ivec2 texel(glm::floor(at + 0.5));
    if (std::min(texel.x, texel.y) >= 0 && std::max(texel.x, texel.y) < kGridSize) shown(texel.x, texel.y) *= factor;
}

/// How much of the Sun shows past the boulders: each casts an oval, which is shorter where the ground rises to meet it.
Grid boulder_shade(const GroundTile& tile, const std::vector<Boulder>& boulders, const Curvature& sky) {
    // The oval's size in boulder radii, chosen to suit the lump that add_boulder draws.
    constexpr double kBoulderHeight = 0.75;
    constexpr double kHalfWidth = 0.72;
    constexpr double kShortestHalfLength = 0.6;
    constexpr double kLowestSunSlope = 0.12;  // bounds a shadow's length at dusk
    constexpr double kSoftEdge_texels = 0.7;
    const TileKey& key = tile.key;
    Grid shown(1);
    for (const Boulder& boulder : boulders) {
        const glm::dvec3 sun = sun_at(sky, boulder.place_m.x, boulder.place_m.y);
        const double level = std::max(std::hypot(sun.x, sun.z), 1e-3);
        const glm::dvec2 away = glm::dvec2(sun.x, sun.z) / -level;
        const double sun_slope = std::max(sun.y / level, kLowestSunSlope);
        const double radius = boulder.radius_m / key.texel_m();
        const glm::dvec2 foot(key.i_at(boulder.place_m.x), key.j_at(boulder.place_m.y));
        if (!shows_in(boulder, key)) {  // it is only a bright speck, with a dark one behind it
            speck(shown, foot, static_cast<float>(1 + 1.3 * radius));
            for (const double out : {1.0, 2.0})
                speck(shown, foot + away * out, static_cast<float>(1 - radius * (1 - (out - 1) * (1 - radius))));
            continue;
        }
        const glm::dvec2 near = glm::clamp(foot, 2.0, kGridSize - 3.0);
        const auto surface_m = [&](const glm::dvec2& at) { return tile.grids->surface_m.between(at.x, at.y); };
        const double rise = (surface_m(near + away * 2.0) - surface_m(near - away * 2.0)) / (4 * key.texel_m());
        const double shadow_radii = kBoulderHeight / std::max(sun_slope + rise, sun_slope);
        const double length_radii = kShortestHalfLength + shadow_radii / 2;  // half the oval
        const glm::dvec2 center = foot + away * (radius * shadow_radii / 2);
        const auto bound = [&](double at, double side) {
            return static_cast<int>(std::clamp(at + side * (length_radii * radius + 2), 0.0, 1.0 * kGridSize));
        };
        for (int j = bound(center.y, -1); j < bound(center.y, 1); ++j) {
            for (int i = bound(center.x, -1); i < bound(center.x, 1); ++i) {
                const glm::dvec2 offset = glm::dvec2(i, j) - center;
                const glm::dvec2 oval(glm::dot(offset, away) / length_radii,
                                      (offset.x * away.y - offset.y * away.x) / kHalfWidth);
                shown(i, j) *= static_cast<float>(
                    smooth_step(radius - kSoftEdge_texels, radius + kSoftEdge_texels, glm::length(oval)));
            }
        }
    }
    return shown;
}

struct Slopes {
    GridLine<float> x;
    GridLine<float> z;
};

std::uint8_t to_byte(float share) {
    return static_cast<std::uint8_t>(static_cast<int>(std::min(std::max(share, 0.0F), 1.0F) * 255 + 0.49F));
}

/// Central differences along a row, over `reach` texels to each side, times `scale`. They are wrong in the apron's rim.
LANDER_WIDE_LOOPS Slopes slopes_of(const Grid& heights_m, int j, glm::vec2 scale, int reach = 1) {
    const int before = std::max(j - reach, 0);
    const int after = std::min(j + reach, kGridSize - 1);
    scale /= static_cast<float>(2 * reach);
    Slopes slopes;
    slopes.x = {};
    for (int i = reach; i < kGridSize - reach; ++i)
        slopes.x[i] = (heights_m(i + reach, j) - heights_m(i - reach, j)) * scale.x;
    for (int i = 0; i < kGridSize; ++i) slopes.z[i] = (heights_m(i, after) - heights_m(i, before)) * scale.y;
    return slopes;
}

/// The pool of light from each pad's lamps, which is what shows a pad that lies in shadow. It is on the Sun's scale.
class PadLamps {
public:
    PadLamps(const TileKey& key, const Landform& landform)
        : key_(key), lane_m_(landform.pad_lane_m()), reach_m_(std::max(2 * lane_m_, 1.5 * key.texel_m())) {
        if (distance_to_span(key.sample_z_m(0), key.sample_z_m(kGridSize)) >= lane_m_ + reach_m_) return;
        // From very far off a pad is less than a texel, and its light is spread thinner.
        const double strength = kStrength * std::min(1.0, square(2 * lane_m_ / key.texel_m()));
        for (int i = 0; i < kGridSize; ++i)
            along_[i] = static_cast<float>(strength) * falling_off(landform.from_pad_m(key.sample_x_m(i)));
    }

    float along(int i) const { return along_[i]; }
    float across(int j) const { return falling_off(std::abs(key_.sample_z_m(j)) - lane_m_); }

private:
    static constexpr double kStrength = 0.24;

    float falling_off(double out_m) const {
        return static_cast<float>(square(1 - std::clamp(out_m / reach_m_, 0.0, 1.0)));
    }

    const TileKey& key_;
    double lane_m_;
    double reach_m_;
    GridLine<float> along_{};
};

/// From far off, a flat world shows many times over, and its outline would look like a tyre track. This is 1 where the
/// outline is left out of the shading for that reason, and 0 where it is not.
double outline_hiding(const TileKey& key, const Landform& landform) {
    if (landform.is_round()) return 0;
    return smooth_step(1.0 / 200, 1.0 / 40, key.texel_m() / landform.terrain().width_m());
}

/// The weights here are chosen by eye. The loop over a row has no branch, so that several texels are lit at once.
LANDER_WIDE_LOOPS std::vector<Texel> texels_of(const GroundTile& tile, const Relief& relief,
                                               const Grid& sun_past_boulders, const Landform& landform,
                                               const TileSun& sun_over) {
    constexpr int kBroad_texels = 4;
    const TileGrids& grids = *tile.grids;
    const auto per_m = static_cast<float>(1 / tile.key.texel_m());
    const auto gain = static_cast<float>(bump_gain(tile.key, landform));
    const float roundness = landform.is_round() ? 1 : 0;
    const auto hiding = static_cast<float>(outline_hiding(tile.key, landform));
    const PadLamps lamps(tile.key, landform);
    std::vector<Texel> texels(static_cast<std::size_t>(kGridSize) * kGridSize);
    for (int j = 0; j < kGridSize; ++j) {
        // A hidden outline casts no shadows either, as far out as it shapes the land.
        const double out_widths = std::abs(tile.key.sample_z_m(j)) / landform.terrain().width_m();
        const float least_lit = hiding * static_cast<float>(1 - smooth_step(0.5, 1.0, out_widths));
        const TileSun::Row sun = sun_over.row(j);
        const glm::vec2 to_slope = glm::vec2(sun.stretch, 1) * (gain * per_m);
        const Slopes bumps = slopes_of(relief.height_m, j, to_slope);
        const Slopes whole = slopes_of(grids.surface_m, j, to_slope);
        const Slopes broad = slopes_of(relief.height_m, j, to_slope, kBroad_texels);
        const float lamp_share = lamps.across(j);
        GridLine<float> sunlight;
        GridLine<float> fill;
        for (int i = 0; i < kGridSize; ++i) {
            // Under a globe's noon Sun, slopes would hardly differ in brightness, so they are shaded as steeper.
            const float noon = roundness * smooth_step(0.35F, 0.8F, sun.y[i]);
            const float slope_x = (1 + noon) * (whole.x[i] + (bumps.x[i] - whole.x[i]) * hiding);
            const float slope_z = (1 + noon) * (whole.z[i] + (bumps.z[i] - whole.z[i]) * hiding);
            const float upright = 1 / std::sqrt(1 + slope_x * slope_x + slope_z * slope_z);
            const float away = (slope_x * sun.x[i] + slope_z * sun.z[i]) * upright;
            const float facing = sun.y[i] * upright - away;
            // A slope that faces the Sun squarely would show no relief at all, so there the finest is exaggerated.
            const float grain_away = (bumps.x[i] - broad.x[i]) * sun.x[i] + (bumps.z[i] - broad.z[i]) * sun.z[i];
            const float squarely = smooth_step(0.3F, 0.8F, facing);
            const float incidence = std::max(facing * (1 - 0.2F * squarely) - 1.3F * squarely * grain_away, 0.0F);

            const float over_shadow_texels = (grids.surface_m(i, j) - grids.shadow_m(i, j)) * per_m;
            const float lit = std::max(smooth_step(-0.3F, 0.15F, over_shadow_texels), least_lit);
            const float albedo = (1 + relief.brightness(i, j)) * (1 - 0.3F * noon);
            const float lamplight = lamps.along(i) * lamp_share * std::max(upright + 2 * grain_away, 0.0F);
            sunlight[i] = albedo * std::max(incidence * lit * sun_past_boulders(i, j), lamplight);
            // Bounced light, over that on the flat. Slopes get more, and most if they look at slopes that face the Sun.
            fill[i] = albedo * std::max(1 + 1.2F * (1 - upright) + 1.1F * away + 3.5F * grain_away, 0.4F);
        }
        Texel* const row = &texels[static_cast<std::size_t>(j) * kGridSize];
        for (int i = 0; i < kGridSize; ++i) {
            const std::uint8_t sun_byte = to_byte(sunlight[i] * (1 / kBrightestSunlight));
            const std::uint8_t fill_byte = to_byte(fill[i] * (1 / kBrightestFill));
            row[i] = {sun_byte, fill_byte, sun_byte, fill_byte};
        }
    }
    return texels;
}

/// Copies in the parent's light, filtered as OpenGL would filter it. Each texel lies a quarter of the way from the
/// nearest of the parent's to the next, both ways, so the four weights are 9, 3, 3 and 1 sixteenths.
LANDER_WIDE_LOOPS void inherit_light(GroundTile& tile, const GroundTile& parent) {
    constexpr std::size_t kSize = kGridSize;
    const auto nearest = [](std::int64_t place, std::size_t at) {
        return (static_cast<std::size_t>(place & 1) * kTileTexels + kTileApron + at) / 2;
    };
    const std::size_t first = nearest(tile.key.column, 0) - 1;
    for (std::size_t j = 0; j < kSize; ++j) {
        const std::size_t row = nearest(tile.key.row, j);
        const Texel* near_row = &parent.texels[row * kSize + first];
        const Texel* far_row = &parent.texels[(j % 2 == 0 ? row - 1 : row + 1) * kSize + first];
        // The two lights go side by side in one number.
        std::array<std::uint32_t, kSize / 2 + 2> mixed;
        for (std::size_t k = 0; k < mixed.size(); ++k) {
            mixed[k] = (3U * near_row[k].sunlight + far_row[k].sunlight) | (3U * near_row[k].fill + far_row[k].fill)
                                                                               << 16U;
        }
        Texel* texel = &tile.texels[j * kSize];
        for (std::size_t k = 1; k + 1 < mixed.size(); ++k) {
            for (const std::uint32_t other : {mixed[k - 1], mixed[k + 1]}) {
                const std::uint32_t sums = 3 * mixed[k] + other + 0x80008U;
                texel->parent_sunlight = static_cast<std::uint8_t>(sums >> 4U);
                texel++->parent_fill = static_cast<std::uint8_t>(sums >> 20U);
            }
        }
    }
}

}  // namespace

void bake_tile_light(GroundTile& tile, const GroundTile* parent, const Landform& landform, const Relief& relief,
                     const std::vector<Boulder>& boulders) {
    const TileSun sun(tile.key, landform.sky());
    tile.grids->shadow_m = shadow_of(tile.key, parent, tile.grids->surface_m, sun);
    tile.texels = texels_of(tile, relief, boulder_shade(tile, boulders, landform.sky()), landform, sun);
    if (parent != nullptr) inherit_light(tile, *parent);
}

}  // namespace lander

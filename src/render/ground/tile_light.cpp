#include "render/ground/tile_light.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "render/view/daylight.hpp"

namespace lander {
namespace {

constexpr float kNoShadow_m = -1e9F;

/// The Sun over a tile of a flat world. It is a type apart from RoundSun so that its loops compile to less.
struct FlatSun {
    glm::vec3 toward{toward_sun()};

    /// Towards the Sun, from a sample.
    glm::vec3 operator()(int /*i*/, int /*j*/) const { return toward; }
    /// How many samples along x, and how many texels up, a ray towards the Sun goes for each row.
    static glm::dvec2 ray(int /*i*/, int /*j*/) { return {kSunAcross, kSunRise}; }
    /// How many times closer together than a texel the samples of a row are.
    static float stretch(int /*j*/) { return 1; }
    /// The height of the shadow that the world itself casts.
    static float night_m(int /*i*/, int /*j*/) { return kNoShadow_m; }
};

/// The same for a round world, where it is in each sample's own axes.
class RoundSun {
public:
    RoundSun(const TileKey& key, const Curvature& sky) : radius_m_(static_cast<float>(sky.radius_m)) {
        for (int k = 0; k < kGridSize; ++k) {
            on_line_[k] = sun_at(sky, key.sample_x_m(k), 0);
            const SinCos aside = sin_cos(key.sample_z_m(k) / sky.radius_m);
            latitudes_[k] = {aside.cos, aside.sin};
        }
    }

    glm::vec3 operator()(int i, int j) const {
        const glm::vec3& sun = on_line_[i];
        const glm::vec2& aside = latitudes_[j];
        return {sun.x, sun.y * aside.x + sun.z * aside.y, sun.z * aside.x - sun.y * aside.y};
    }
    /// The sweep can move at most one sample along x for each row, so the ray is limited. That happens only where the
    /// Sun is too high to cast shadows, or far below the horizon.
    glm::vec2 ray(int i, int j) const {
        const glm::vec3 sun = (*this)(i, j);
        const float aside = std::max(sun.z, 0.2F);
        return {std::clamp(sun.x * stretch(j) / aside, -1.0F, 1.0F), sun.y / aside};
    }
    float stretch(int j) const { return 1 / latitudes_[j].x; }
    /// With the Sun an angle below the horizon, it is R / cos(angle) - R. By day it is well under the ground.
    float night_m(int i, int j) const {
        const float rise = (*this)(i, j).y;
        return rise >= 0 ? -rise * radius_m_ : radius_m_ * (1 / std::sqrt(std::max(1 - rise * rise, 0.1F)) - 1);
    }

private:
    float radius_m_;
    GridLine<glm::vec3> on_line_{};
    GridLine<glm::vec2> latitudes_{};  ///< Their cosines and sines.
};

/// Sweeps row by row away from the Sun. The top of the shadow at a sample is that of the ground or the shadow one row
/// nearer the Sun, whichever is higher, less the ray's drop. At the sunward edges the parent knows what lies beyond.
template <class Sun>
Grid shadow_of(const TileKey& key, const GroundTile* parent, const Grid& surface_m, const Sun& sun) {
    const auto inherited = [&](int i, int j) {
        if (parent == nullptr) return sun.night_m(i, j);
        return parent->grids->shadow_m.between(parent->key.i_at(key.sample_x_m(i)),
                                               parent->key.j_at(key.sample_z_m(j)));
    };
    const double texel_m = key.texel_m();
    Grid shadow_m;
    for (int i = 0; i < kGridSize; ++i) shadow_m(i, kGridSize - 1) = inherited(i, kGridSize - 1);
    for (int j = kGridSize - 2; j >= 0; --j) {
        const auto top_m = [&](int column) { return std::max(shadow_m(column, j + 1), surface_m(column, j + 1)); };
        const auto carried_m = [&](int i, int left, int right) {
            const auto ray = sun.ray(i, j);
            const auto across = static_cast<float>(std::abs(ray.x));
            return top_m(i) * (1 - across) + top_m(ray.x < 0 ? left : right) * across -
                   static_cast<float>(ray.y * texel_m);
        };
        constexpr int kLast = kGridSize - 1;
        for (int i = 1; i < kLast; ++i) shadow_m(i, j) = carried_m(i, i - 1, i + 1);
        shadow_m(0, j) = sun.ray(0, j).x < 0 ? inherited(0, j) : carried_m(0, 0, 1);
        shadow_m(kLast, j) = sun.ray(kLast, j).x < 0 ? carried_m(kLast, kLast - 1, kLast) : inherited(kLast, j);
    }
    return shadow_m;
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

std::uint8_t to_byte(float share) {
    return static_cast<std::uint8_t>(std::clamp(share, 0.0F, 1.0F) * 255 + 0.49F);
}

/// Central differences, in metres per texel.
glm::vec2 gradient(const Grid& heights_m, int i, int j) {
    return glm::vec2(heights_m(std::min(i + 1, kGridSize - 1), j) - heights_m(std::max(i - 1, 0), j),
                     heights_m(i, std::min(j + 1, kGridSize - 1)) - heights_m(i, std::max(j - 1, 0))) *
           0.5F;
}

/// From far off, a flat world shows many times over, and its outline would look like a tyre track. This is 1 where the
/// outline is left out of the shading for that reason, and 0 where it is not.
double outline_hiding(const TileKey& key, const Landform& landform) {
    if (landform.is_round()) return 0;
    return smooth_step(1.0 / 200, 1.0 / 40, key.texel_m() / landform.terrain().width_m());
}

/// The cosine of the Sun's incidence. `bumps_away` is how far the relief alone tilts away from the Sun.
float incidence_on(const glm::vec3& normal, const glm::vec3& sun, float bumps_away) {
    // A slope that faces the Sun squarely would show no relief at all, so there the bumps are exaggerated.
    const float incidence = glm::dot(normal, sun);
    return incidence - 0.7F * smooth_step(0.45F, 0.95F, incidence) * bumps_away;
}

/// The bounced light, over that on the flat. Slopes get more, and most if they look at slopes that face the Sun.
float fill_on(const glm::vec3& normal, const glm::vec3& sun, float bumps_away) {
    constexpr float kLeastFill = 0.4F;
    return std::max(1 + 1.2F * (1 - normal.y) - 1.1F * (normal.x * sun.x + normal.z * sun.z) + 2.2F * bumps_away,
                    kLeastFill);
}

/// The weights here and in the two functions above are chosen by eye.
template <class Sun>
std::vector<Texel> texels_of(const GroundTile& tile, const Relief& relief, const Grid& sun_past_boulders,
                             const Landform& landform, const Sun& sun_over) {
    const TileGrids& grids = *tile.grids;
    const auto per_m = static_cast<float>(1 / tile.key.texel_m());
    const auto gain = static_cast<float>(bump_gain(tile.key, landform));
    const double world_width_m = landform.terrain().width_m();
    const bool is_round = landform.is_round();
    const double hiding = outline_hiding(tile.key, landform);
    std::vector<Texel> texels(static_cast<std::size_t>(kGridSize) * kGridSize);
    auto texel = texels.begin();
    for (int j = 0; j < kGridSize; ++j) {
        // A hidden outline casts no shadows either, as far out as it shapes the land.
        const auto least_lit =
            static_cast<float>(hiding * (1 - smooth_step(0.5, 1.0, std::abs(tile.key.sample_z_m(j)) / world_width_m)));
        for (int i = 0; i < kGridSize; ++i) {
            const glm::vec3 sun = sun_over(i, j);
            // Under a globe's noon Sun, slopes would hardly differ in brightness, so they are shaded as steeper.
            const float noon = is_round ? smooth_step(0.35F, 0.8F, sun.y) : 0;
            const glm::vec2 to_slope = glm::vec2(sun_over.stretch(j), 1) * (gain * (1 + noon) * per_m);
            const glm::vec2 bumps = gradient(relief.height_m, i, j) * to_slope;
            const float bumps_away = bumps.x * sun.x + bumps.y * sun.z;
            const glm::vec2 slope =
                glm::mix(gradient(grids.surface_m, i, j) * to_slope, bumps, static_cast<float>(hiding));
            const glm::vec3 normal = glm::normalize(glm::vec3(-slope.x, 1, -slope.y));
            const float over_shadow_texels = (grids.surface_m(i, j) - grids.shadow_m(i, j)) * per_m;
            const float lit = std::max(smooth_step(-0.45F, 0.2F, over_shadow_texels), least_lit);
            const float albedo = (1 + relief.brightness(i, j)) * (1 - 0.2F * noon);
            const std::uint8_t sunlight = to_byte(incidence_on(normal, sun, bumps_away) * lit *
                                                  sun_past_boulders(i, j) * albedo / kBrightestSunlight);
            const std::uint8_t fill = to_byte(albedo * fill_on(normal, sun, bumps_away) / kBrightestFill);
            *texel++ = {sunlight, fill, sunlight, fill};
        }
    }
    return texels;
}

/// Copies in the parent's light, filtered as OpenGL would filter it. Each texel lies a quarter of the way from the
/// nearest of the parent's to the next, both ways, so the four weights are 9, 3, 3 and 1 sixteenths.
void inherit_light(GroundTile& tile, const GroundTile& parent) {
    constexpr std::size_t kSize = kGridSize;
    // The nearest of the parent's samples, and the one on the other side.
    const auto nearest = [](std::int64_t place, std::size_t at) {
        return (static_cast<std::size_t>(place & 1) * kTileTexels + kTileApron + at) / 2;
    };
    const auto other = [](std::size_t near, std::size_t at) { return at % 2 == 0 ? near - 1 : near + 1; };
    for (std::size_t j = 0; j < kSize; ++j) {
        const std::size_t row = nearest(tile.key.row, j);
        const Texel* near_row = &parent.texels[row * kSize];
        const Texel* far_row = &parent.texels[other(row, j) * kSize];
        for (std::size_t i = 0; i < kSize; ++i) {
            const std::size_t near = nearest(tile.key.column, i);
            const std::size_t far = other(near, i);
            const auto filtered = [&](std::uint8_t Texel::*light) {
                return static_cast<std::uint8_t>((9 * near_row[near].*light +
                                                  3 * (near_row[far].*light + far_row[near].*light) +
                                                  far_row[far].*light + 8) /
                                                 16);
            };
            tile.texels[j * kSize + i].parent_sunlight = filtered(&Texel::sunlight);
            tile.texels[j * kSize + i].parent_fill = filtered(&Texel::fill);
        }
    }
}

}  // namespace

void bake_tile_light(GroundTile& tile, const GroundTile* parent, const Landform& landform, const Relief& relief,
                     const std::vector<Boulder>& boulders) {
    const auto bake_under = [&](const auto& sun) {
        tile.grids->shadow_m = shadow_of(tile.key, parent, tile.grids->surface_m, sun);
        tile.texels = texels_of(tile, relief, boulder_shade(tile, boulders, landform.sky()), landform, sun);
    };
    if (landform.is_round()) {
        bake_under(RoundSun(tile.key, landform.sky()));
    } else {
        bake_under(FlatSun());
    }
    if (parent != nullptr) inherit_light(tile, *parent);
}

}  // namespace lander

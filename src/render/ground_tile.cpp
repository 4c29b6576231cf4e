#include "lander/render/ground_tile.hpp"

#include "lander/render/scenery.hpp"

namespace lander {
namespace {

constexpr float kNoShadow_m = -1e9F;
constexpr double kGradedRelief = 0.25;  // what is left of the bumps on a pad, as shading only

/// Landform and relief together, over the landform's mean.
Grid surface_of(const TileKey& key, const Landform& landform, const Grid& relief_m) {
    std::vector<Landform::Column> columns(kGridSize);
    for (int i = 0; i < kGridSize; ++i) columns[static_cast<std::size_t>(i)] = landform.column(key.sample_x_m(i));
    Grid surface_m;
    for (int j = 0; j < kGridSize; ++j) {
        const Landform::Row row = landform.row(key.sample_z_m(j));
        const double graded =
            (1 - kGradedRelief) * (1 - smooth_step(0.0, 6.0, std::abs(row.z_m) - landform.pad_lane_m()));
        for (int i = 0; i < kGridSize; ++i) {
            const Landform::Column& column = columns[static_cast<std::size_t>(i)];
            surface_m(i, j) = static_cast<float>(landform.height_m(column, row) - landform.mean_m() +
                                                 relief_m(i, j) * (1 - graded * column.grading));
        }
    }
    return surface_m;
}

/// Sweeps away from the Sun, carrying the top of the shadow. At the sunward edges the parent knows what lies beyond.
Grid shadow_of(const TileKey& key, const GroundTile* parent, const Grid& surface_m) {
    const auto inherited = [&](int i, int j) {
        if (parent == nullptr) return kNoShadow_m;
        return parent->shadow_m.between(parent->key.i_at(key.sample_x_m(i)), parent->key.j_at(key.sample_z_m(j)));
    };
    const auto fall_m = static_cast<float>(kSunRise * key.texel_m());
    constexpr auto kAcross = static_cast<float>(kSunAcross);
    Grid shadow_m;
    for (int i = 0; i < kGridSize; ++i) shadow_m(i, kGridSize - 1) = inherited(i, kGridSize - 1);
    for (int j = kGridSize - 2; j >= 0; --j) {
        shadow_m(0, j) = inherited(0, j);
        for (int i = 1; i < kGridSize; ++i) {
            const auto top_m = [&](int column) { return std::max(shadow_m(column, j + 1), surface_m(column, j + 1)); };
            shadow_m(i, j) = top_m(i) * (1 - kAcross) + top_m(i - 1) * kAcross - fall_m;
        }
    }
    return shadow_m;
}

/// How much of the Sun shows past the boulders: each casts a long oval.
Grid boulder_shade(const TileKey& key, const std::vector<Boulder>& boulders) {
    const glm::dvec2 away = glm::normalize(glm::dvec2(kSunAcross, -1));
    constexpr double kLength_radii = 1.7;  // half the oval
    Grid shown(1);
    for (const Boulder& boulder : boulders) {
        const double radius = boulder.radius_m / key.texel_m();
        const glm::dvec2 center = glm::dvec2(key.i_at(boulder.place_m.x), key.j_at(boulder.place_m.y)) + away * radius;
        const auto bound = [&](double at, double side) {
            return static_cast<int>(std::clamp(at + side * (kLength_radii * radius + 2), 0.0, 1.0 * kGridSize));
        };
        for (int j = bound(center.y, -1); j < bound(center.y, 1); ++j) {
            for (int i = bound(center.x, -1); i < bound(center.x, 1); ++i) {
                const glm::dvec2 offset = glm::dvec2(i, j) - center;
                const glm::dvec2 oval(glm::dot(offset, away) / kLength_radii,
                                      (offset.x * away.y - offset.y * away.x) / 0.8);
                shown(i, j) *= static_cast<float>(smooth_step(radius - 0.7, radius + 0.7, glm::length(oval)));
            }
        }
    }
    return shown;
}

std::uint8_t to_byte(float share) {
    return static_cast<std::uint8_t>(std::clamp(share, 0.0F, 1.0F) * 255 + 0.49F);
}

std::vector<Texel> bake(const GroundTile& tile, const Grid& brightness, const Grid& sun_shown) {
    const Grid& surface_m = tile.surface_m;
    const auto texel_m = static_cast<float>(tile.key.texel_m());
    const glm::vec3 sun(toward_sun());
    std::vector<Texel> texels(static_cast<std::size_t>(kGridSize) * kGridSize);
    auto texel = texels.begin();
    for (int j = 0; j < kGridSize; ++j) {
        for (int i = 0; i < kGridSize; ++i) {
            const glm::vec3 normal = glm::normalize(
                glm::vec3(surface_m(std::max(i - 1, 0), j) - surface_m(std::min(i + 1, kGridSize - 1), j), 2 * texel_m,
                          surface_m(i, std::max(j - 1, 0)) - surface_m(i, std::min(j + 1, kGridSize - 1))));
            const float lit =
                smooth_step(-0.45F, 0.2F, (surface_m(i, j) - tile.shadow_m(i, j)) / texel_m) * sun_shown(i, j);
            // Slopes get more of the bounced light than flats do, and most if they face the slopes that face the Sun.
            const float openness = 1 + 1.2F * (1 - normal.y) - 1.1F * (normal.x * sun.x + normal.z * sun.z);
            const float albedo = 1 + brightness(i, j);
            const std::uint8_t sunlight = to_byte(glm::dot(normal, sun) * lit * albedo);
            const std::uint8_t fill =
                to_byte(0.5F * albedo * std::max(openness, 0.6F) * (0.6F + 0.4F * sun_shown(i, j)));
            *texel++ = {sunlight, fill, sunlight, fill};
        }
    }
    return texels;
}

/// Copies in the parent's light, filtered as OpenGL would filter it.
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

GroundTile make_ground_tile(const TileKey& key, const GroundTile* parent, const Landform& landform, int cells) {
    Relief settled = settled_relief(key, parent != nullptr ? &parent->settled : nullptr, landform.seed());
    const Relief relief = with_small_craters(settled, key, landform.seed());
    const std::vector<Boulder> boulders = boulders_near(key, landform);

    GroundTile tile{key, std::move(settled), surface_of(key, landform, relief.height_m), Grid(), {}, {}, {}, 0, 0, {},
                    {}};
    tile.shadow_m = shadow_of(key, parent, tile.surface_m);
    tile.texels = bake(tile, relief.brightness, boulder_shade(key, boulders));
    if (parent != nullptr) inherit_light(tile, *parent);
    build_tile_mesh(tile, parent, landform, relief.height_m, boulders, cells);
    return tile;
}

}  // namespace lander

#include "render/ground/tile_sun.hpp"

#include "render/view/daylight.hpp"

namespace lander {

TileSun::TileSun(const TileKey& key, const Curvature& sky) : radius_m_(static_cast<float>(sky.radius_m)) {
    for (int k = 0; k < kGridSize; ++k) {
        const glm::vec3 sun = sun_at(sky, key.sample_x_m(k), 0);
        on_line_.x[k] = sun.x;
        on_line_.y[k] = sun.y;
        on_line_.z[k] = sun.z;
        const SinCos aside = sin_cos(sky.is_round() ? key.sample_z_m(k) / sky.radius_m : 0);
        latitudes_[k] = {aside.cos, aside.sin};
    }
}

TileSun::Row TileSun::row(int j) const {
    const glm::vec2 aside = latitudes_[j];
    Row row;
    row.x = on_line_.x;
    row.stretch = 1 / aside.x;
    for (int i = 0; i < kGridSize; ++i) {
        row.y[i] = on_line_.y[i] * aside.x + on_line_.z[i] * aside.y;
        row.z[i] = on_line_.z[i] * aside.x - on_line_.y[i] * aside.y;
    }
    return row;
}

/// With the Sun an angle below the horizon, it is R / cos(angle) - R. By day it is well under the ground.
float TileSun::night_m(float rise) const {
    constexpr float kNoShadow_m = -1e9F;
    if (radius_m_ == 0) return kNoShadow_m;
    return rise >= 0 ? -rise * radius_m_ : radius_m_ * (1 / std::sqrt(std::max(1 - rise * rise, 0.1F)) - 1);
}

/// Sweeps row by row away from the Sun. The top of the shadow at a sample is that of the ground or the shadow one row
/// nearer the Sun, whichever is higher, less the ray's drop. At the sunward edges the parent knows what lies beyond.
Grid shadow_of(const TileKey& key, const GroundTile* parent, const Grid& surface_m, const TileSun& sun) {
    constexpr int kLast = kGridSize - 1;
    const auto texel_m = static_cast<float>(key.texel_m());
    Grid shadow_m;
    for (int j = kLast; j >= 0; --j) {
        const TileSun::Row toward = sun.row(j);
        const auto inherited = [&](int i) {
            if (parent == nullptr) return sun.night_m(toward.y[i]);
            return parent->grids->shadow_m.between(parent->key.i_at(key.sample_x_m(i)),
                                                   parent->key.j_at(key.sample_z_m(j)));
        };
        if (j == kLast) {
            for (int i = 0; i < kGridSize; ++i) shadow_m(i, j) = inherited(i);
            continue;
        }
        std::array<float, kGridSize + 2> padded_m;
        float* const top_m = padded_m.data() + 1;
        for (int i = 0; i < kGridSize; ++i) top_m[i] = std::max(shadow_m(i, j + 1), surface_m(i, j + 1));
        top_m[-1] = top_m[0];
        top_m[kGridSize] = top_m[kLast];
        for (int i = 0; i < kGridSize; ++i) {
            // A ray may move at most one sample along x for each row. That limits it only where the Sun is too high to
            // cast shadows, or far below the horizon.
            const float per_row = 1 / std::max(toward.z[i], 0.2F);
            const float across = toward.x[i] * toward.stretch * per_row;
            const float right = std::min(std::max(across, 0.0F), 1.0F);
            const float left = std::min(std::max(-across, 0.0F), 1.0F);
            shadow_m(i, j) = top_m[i] * (1 - left - right) + top_m[i - 1] * left + top_m[i + 1] * right -
                             toward.y[i] * per_row * texel_m;
        }
        if (toward.x[0] < 0) shadow_m(0, j) = inherited(0);
        if (toward.x[kLast] >= 0) shadow_m(kLast, j) = inherited(kLast);
    }
    return shadow_m;
}

}  // namespace lander

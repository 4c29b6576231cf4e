#include "render/ground/tile_sight.hpp"

#include <glm/geometric.hpp>

#include <limits>

#include "render/land/relief.hpp"

namespace lander {

Box3 patches_box(const GroundTile& tile, const glm::ivec2& first, int count) {
    float low_m = std::numeric_limits<float>::max();
    float high_m = std::numeric_limits<float>::lowest();
    for (int j = first.y; j < first.y + count; ++j) {
        for (int patch = j * kTilePatches + first.x; patch < j * kTilePatches + first.x + count; ++patch) {
            low_m = std::min(low_m, tile.patch_heights_m[static_cast<std::size_t>(patch)].x);
            high_m = std::max(high_m, tile.patch_heights_m[static_cast<std::size_t>(patch)].y);
        }
    }
    const double patch_m = tile.key.size_m() / kTilePatches;
    return {tile.origin_m + glm::dvec3(first.x * patch_m, low_m, first.y * patch_m),
            tile.origin_m + glm::dvec3((first.x + count) * patch_m, high_m, (first.y + count) * patch_m)};
}

TileSight::TileSight(const Viewpoint& view, const glm::dvec3& lander_m, const Landform& landform,
                     const GroundDetail& detail)
    : view_(view),
      detail_(detail),
      lander_m_(lander_m),
      eye_m_(view.curvature.unbent(view.eye_m)),
      floor_m_(std::max(landform.lowest_m() - 0.2 * highest_mountain_m(landform), -0.9 * landform.radius_m())),
      skyline_(view.eye_m, lander_m) {
    // As far as the eye's horizon, and on to a mountain whose top shows over it.
    const auto horizon_from = [](double height_m) { return std::sqrt(2 * kMoonRadius_m * std::max(height_m, 0.0)); };
    flat_horizon_m_ = kFlatRange_m + glm::distance(view.eye_m, lander_m) +
                      horizon_from(view.eye_m.y - landform.mean_m()) + horizon_from(0.5 * highest_mountain_m(landform));
}

bool TileSight::may_show_on_flat(const Box3& box) const {
    constexpr double kDiagonal_sides = 1.42;
    if (level_distance_m(box, eye_m_) >= flat_horizon_m_) return false;
    const double near_m = level_distance_m(box, lander_m_);
    const double far_m = near_m + kDiagonal_sides * (box.high_m.x - box.low_m.x);
    return view_.sees_box({box.low_m - glm::dvec3(0, horizon_drop_m(far_m), 0),
                           box.high_m - glm::dvec3(0, horizon_drop_m(near_m), 0)}) &&
           !skyline_.hides(box);
}

glm::dvec3 TileSight::nearest_up(const Box3& box) const {
    const double radius_m = view_.curvature.radius_m;
    const double half_m = (box.high_m.x - box.low_m.x) / 2;
    const double middle_m = box.low_m.x + half_m;
    const double ahead_m = wrap_signed(eye_m_.x - middle_m, 2 * kPi * radius_m);
    const double within_m = std::clamp(ahead_m, -half_m, half_m);
    const SinCos aside = sin_cos(eye_m_.z / radius_m);
    // The place on that meridian that is nearest to the eye, by Napier's rules for a right spherical triangle.
    const double z_m = radius_m * std::atan2(aside.sin, aside.cos * std::cos((ahead_m - within_m) / radius_m));
    return view_.curvature.axes_at(middle_m + within_m, std::clamp(z_m, box.low_m.z, box.high_m.z))[1];
}

double TileSight::horizon_rad(double y_m) const {
    const double radius_m = view_.curvature.radius_m;
    return std::acos((radius_m + floor_m_) / (radius_m + std::max(y_m, floor_m_)));
}

bool TileSight::may_show(const Box3& box) const {
    const Curvature& curvature = view_.curvature;
    if (!curvature.is_round()) return may_show_on_flat(box);
    // Two places see each other over a sphere if they are no further apart than their two horizons.
    const double apart_cos = glm::dot(nearest_up(box), glm::normalize(view_.eye_m - curvature.center_m()));
    if (apart_cos < std::cos(horizon_rad(eye_m_.y) + horizon_rad(box.high_m.y))) return false;
    return view_.sees_box(curvature.bent(box));
}

std::optional<double> TileSight::coarseness(const GroundPiece& piece) const {
    constexpr int kPatches = kTilePatches / 2;
    const GroundTile& tile = *piece.tile;
    const glm::ivec2 first = kPatches * glm::ivec2(piece.number % 2, piece.number / 2);
    const Box3 whole = patches_box(tile, first, kPatches);
    if (!may_show(whole)) return std::nullopt;
    const double most = tile.key.texel_m() / wanted_texel_m(whole);
    if (view_.curvature.is_round()) return most;  // there, the patches would cost more than they saved

    std::optional<double> found;
    for (int k = 0; k < kPatches * kPatches; ++k) {
        const Box3 patch = patches_box(tile, first + glm::ivec2(k % kPatches, k / kPatches), 1);
        if (!may_show(patch)) continue;
        if (most <= 1) return most;
        found = std::max(found.value_or(0), tile.key.texel_m() / wanted_texel_m(patch));
        if (found > 1) return most;
    }
    return found;
}

void TileSight::add(const GroundPiece& piece) {
    if (!view_.curvature.is_round()) skyline_.raise(piece);
}

double TileSight::remoteness_m(const TileKey& key) const {
    const double along_m = key.x_m() + key.size_m() / 2 - eye_m_.x;
    const double radius_m = view_.curvature.radius_m;
    return std::abs(radius_m > 0 ? wrap_signed(along_m, 2 * kPi * radius_m) : along_m) +
           std::abs(key.z_m() + key.size_m() / 2 - eye_m_.z);
}

double TileSight::wanted_texel_m(const Box3& box) const {
    const Curvature& curvature = view_.curvature;
    double across_m = level_distance_m(box, eye_m_);
    double eye_y_m = eye_m_.y;
    if (curvature.is_round()) {
        const glm::dvec3 up = nearest_up(box);
        const glm::dvec3 out_m = view_.eye_m - curvature.center_m();
        across_m = glm::length(glm::cross(out_m, up));
        eye_y_m = glm::dot(out_m, up) - curvature.radius_m;
    }
    const double distance_m = std::max(
        std::sqrt(square(across_m) + square(distance_to_span(box.low_m.y - eye_y_m, box.high_m.y - eye_y_m))), 1e-3);
    // No less than the sine of the eye's elevation, seen from any part of the box.
    const double steepness = std::max(eye_y_m - box.low_m.y, box.high_m.y - eye_y_m) / distance_m;
    return std::max(detail_.spread_rad * distance_m / std::sqrt(std::min(kLeastSteepness + steepness, 1.0)),
                    detail_.least_texel_m);
}

}  // namespace lander

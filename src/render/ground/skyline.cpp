#include "render/ground/skyline.hpp"

#include <glm/geometric.hpp>

#include <limits>

namespace lander {
namespace {

constexpr int kRays = 2048;  // two or three pixels apart
/// Over a wider angle than this, the slope along a straight edge is too far from linear to be of use.
constexpr float kWidest_rays = 48;

/// From 0 to kRays. It is measured round a diamond, which is quicker than an arctangent.
float bearing_of(double x_m, double z_m) {
    const double across = x_m / (std::abs(x_m) + std::abs(z_m) + 1e-30);
    return static_cast<float>(kRays * (z_m < 0 ? 0.75 + 0.25 * across : 0.25 - 0.25 * across));
}

/// The same bearing, within half a turn of `near`.
float beside(float near, float bearing) {
    if (bearing - near > kRays / 2.0F) return bearing - kRays;
    return near - bearing > kRays / 2.0F ? bearing + kRays : bearing;
}

std::size_t ray_at(std::int64_t number) {
    return static_cast<std::size_t>(number) % kRays;
}

double length_of(double x_m, double z_m) {
    return std::sqrt(x_m * x_m + z_m * z_m);
}

}  // namespace

Skyline::Skyline(const glm::dvec3& eye_m, const glm::dvec3& lander_m)
    : eye_m_(eye_m), lander_m_(lander_m), slopes_(kRays, std::numeric_limits<float>::lowest()) {}

void Skyline::raise_between(Sighting from, Sighting to) {
    to.bearing = beside(from.bearing, to.bearing);
    if (to.bearing < from.bearing) std::swap(from, to);
    const float span = to.bearing - from.bearing;
    if (span > kWidest_rays || span == 0) return;
    const float per_ray = (to.slope - from.slope) / span;
    for (std::int64_t ray = floor_of(from.bearing) + 1; static_cast<float>(ray) <= to.bearing; ++ray) {
        float& slope = slopes_[ray_at(ray)];
        slope = std::max(slope, from.slope + per_ray * (static_cast<float>(ray) - from.bearing));
    }
}

Skyline::Sighting Skyline::sighting_of(const glm::dvec3& place_m) const {
    const double drop_m = horizon_drop_m(length_of(place_m.x - lander_m_.x, place_m.z - lander_m_.z));
    const glm::dvec3 seen_m = place_m - eye_m_;
    return {bearing_of(seen_m.x, seen_m.z),
            static_cast<float>((seen_m.y - drop_m) / (length_of(seen_m.x, seen_m.z) + 1e-6))};
}

void Skyline::raise(const GroundPiece& piece) {
    const GroundTile& tile = *piece.tile;
    const TileQuarter& quarter = piece.quarter();
    last_row_.resize(tile.mesh.xs_m.size());
    for (int j = quarter.first.y; j <= quarter.last.y; ++j) {
        for (int i = quarter.first.x; i <= quarter.last.x; ++i) {
            const GroundVertex& vertex = tile.vertices[tile.mesh.drawn_index({i, j})];
            // It may be drawn anywhere between its own height and its parent's.
            const float y_m = std::min(vertex.position_m.y, vertex.parent_y_m);
            const Sighting here =
                sighting_of(tile.origin_m + glm::dvec3(vertex.position_m.x, y_m, vertex.position_m.z));
            const auto column = static_cast<std::size_t>(i);
            if (i > quarter.first.x) raise_between(last_row_[column - 1], here);
            if (j > quarter.first.y) raise_between(last_row_[column], here);
            last_row_[column] = here;
        }
    }
}

bool Skyline::hides(const Box3& box) const {
    const glm::dvec3 low_m = box.low_m - eye_m_;
    const glm::dvec3 high_m = box.high_m - eye_m_;
    const double nearest_m = level_distance_m(box, eye_m_);
    if (nearest_m == 0) return false;
    const double furthest_m = length_of(std::max(-low_m.x, high_m.x), std::max(-low_m.z, high_m.z));
    const double top_m = high_m.y - horizon_drop_m(level_distance_m(box, lander_m_));
    const double slope = top_m / (top_m > 0 ? nearest_m : furthest_m);

    const float corner = bearing_of(low_m.x, low_m.z);
    const auto [first, last] =
        std::minmax({corner, beside(corner, bearing_of(high_m.x, low_m.z)),
                     beside(corner, bearing_of(low_m.x, high_m.z)), beside(corner, bearing_of(high_m.x, high_m.z))});
    for (std::int64_t ray = floor_of(first); ray <= floor_of(last) + 1; ++ray) {
        if (slopes_[ray_at(ray)] < slope) return false;
    }
    return true;
}

}  // namespace lander

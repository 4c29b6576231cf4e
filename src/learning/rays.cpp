#include "learning/rays.hpp"

#include <algorithm>

#include "lander/sim/inertial_sensors.hpp"
#include "lander/sim/math.hpp"

namespace lander::learning {
namespace {

constexpr std::size_t kPlumbRay = kRays / 2;

/// A steeper ray meets the ground sooner, so one walk along the terrain serves all the rays of a side.
/// `vertex` is the first on that side.
template <int Side>
void walk_side(const Terrain& terrain, const glm::dvec2& from_m, double over_m, std::int64_t vertex,
               std::array<double, kRays>& ranges_m) {
    const std::array<glm::dvec2, kRays>& directions = ray_directions();
    const auto place_of = [&](std::int64_t number) {
        const TerrainPoint point = terrain.vertex(number);
        return glm::dvec2(Side * (point.x_m - from_m.x), point.y_m - from_m.y);
    };
    glm::dvec2 near_m(0, -over_m);
    glm::dvec2 far_m = place_of(vertex);
    for (std::size_t out = 1; out <= kPlumbRay; ++out) {
        const glm::dvec2 way = directions[kPlumbRay + out];
        if (from_m.y + way.y * kRayReach_m > terrain.peak_m()) return;
        const auto below_ray_m = [&](const glm::dvec2& at_m) { return at_m.x * way.y - at_m.y * way.x; };
        while (below_ray_m(far_m) > 0 && far_m.x < way.x * kRayReach_m) {
            near_m = far_m;
            far_m = place_of(vertex += Side);
        }
        if (below_ray_m(far_m) > 0) continue;
        const double share = below_ray_m(near_m) / (below_ray_m(near_m) - below_ray_m(far_m));
        const glm::dvec2 hit_m = near_m + (far_m - near_m) * share;
        ranges_m[Side > 0 ? kPlumbRay + out : kPlumbRay - out] =
            std::min(hit_m.x * way.x + hit_m.y * way.y, kRayReach_m);
    }
}

}  // namespace

const std::array<glm::dvec2, kRays>& ray_directions() {
    static const std::array<glm::dvec2, kRays> kDirections = [] {
        constexpr double kSpacing_deg = 20;
        std::array<glm::dvec2, kRays> directions{};
        for (std::size_t ray = 0; ray < kRays; ++ray) {
            const SinCos angle = sin_cos(radians(kSpacing_deg * (static_cast<double>(ray) - kPlumbRay)));
            directions[ray] = {angle.sin, -angle.cos};
        }
        return directions;
    }();
    return kDirections;
}

std::array<double, kRays> ray_ranges_m(const Scenario& scenario, const glm::dvec2& from_m) {
    const Terrain& terrain = *scenario.terrain;
    std::array<double, kRays> ranges_m{};
    ranges_m.fill(kRayReach_m);
    if (from_m.y - terrain.peak_m() > kRayReach_m) return ranges_m;
    // A beam follows the curve of a round world, and can skip over fine ground.
    const bool is_fine = static_cast<double>(terrain.points().size()) > terrain.width_m() / 2;
    if (scenario.world.is_round() || is_fine) {
        for (std::size_t ray = 0; ray < kRays; ++ray)
            ranges_m[ray] = beam_range_m(scenario, from_m, ray_directions()[ray], kRayReach_m).value_or(kRayReach_m);
        return ranges_m;
    }
    const std::int64_t vertex = terrain.vertex_before(from_m.x);
    const double over_m = from_m.y - terrain.height_after_m(vertex, from_m.x);
    if (over_m <= 0) return {};
    ranges_m[kPlumbRay] = std::min(over_m, kRayReach_m);
    walk_side<-1>(terrain, from_m, over_m, vertex, ranges_m);
    walk_side<1>(terrain, from_m, over_m, vertex + 1, ranges_m);
    return ranges_m;
}

}  // namespace lander::learning

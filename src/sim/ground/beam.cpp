// Where a beam meets the terrain.
#include <algorithm>
#include <cmath>

#include "lander/sim/inertial_sensors.hpp"
#include "lander/sim/math.hpp"

namespace lander {
namespace {

/// The share of the way from one point to the other at which a line first goes under the ground.
std::optional<double> share_to_ground(const Terrain& terrain, const glm::dvec2& from_m, const glm::dvec2& to_m) {
    constexpr double kPlumb_m = 1e-9;
    constexpr int kShortWalk = 16;  // vertices; one look into the tree of heights costs about as much
    const glm::dvec2 way_m = to_m - from_m;
    if (std::min(from_m.y, to_m.y) > terrain.peak_m()) return std::nullopt;
    if (std::abs(way_m.x) < kPlumb_m) {
        const double ground_m = terrain.height_m(from_m.x);
        if (from_m.y <= ground_m) return 0;
        return to_m.y <= ground_m ? std::optional((ground_m - from_m.y) / way_m.y) : std::nullopt;
    }
    const double slope = way_m.y / way_m.x;
    const std::int64_t onward = way_m.x > 0 ? 1 : -1;
    const auto share_at = [&](double x_m) { return (x_m - from_m.x) / way_m.x; };
    double clear = 0;  // the share that is known to be
    for (double ceiling_m = terrain.peak_m(); clear < 1;
         ceiling_m = terrain.highest_m(from_m.x + clear * way_m.x, to_m.x)) {
        if (way_m.y < 0) clear = std::max(clear, (ceiling_m - from_m.y) / way_m.y);
        if (clear > 1) break;
        double x_m = from_m.x + clear * way_m.x;
        std::int64_t number = terrain.vertex_before(x_m) + (onward > 0 ? 1 : 0);
        double over_m = from_m.y + slope * (x_m - from_m.x) - terrain.height_m(x_m);
        if (over_m <= 0) return clear;
        const double start_m = x_m;
        for (int walked = 0; walked < kShortWalk || x_m == start_m; ++walked, number += onward) {
            const TerrainPoint vertex = terrain.vertex(number);
            const double next_over_m = from_m.y + slope * (vertex.x_m - from_m.x) - vertex.y_m;
            if (next_over_m <= 0) {
                const double share = share_at(x_m + (vertex.x_m - x_m) * over_m / (over_m - next_over_m));
                return share <= 1 ? std::optional(share) : std::nullopt;
            }
            x_m = vertex.x_m;
            over_m = next_over_m;
            if (share_at(x_m) >= 1) return std::nullopt;
        }
        clear = share_at(x_m);
    }
    return std::nullopt;
}

}  // namespace

std::optional<double> beam_range_m(const Scenario& scenario, const glm::dvec2& from_m, const glm::dvec2& direction,
                                   double longest_m) {
    const Terrain& terrain = *scenario.terrain;
    if (!scenario.world.is_round()) {
        const std::optional<double> share = share_to_ground(terrain, from_m, from_m + direction * longest_m);
        return share ? std::optional(*share * longest_m) : std::nullopt;
    }
    // In the x and y of a round world the beam is a curve. A chord of length L is within L²/8R of it.
    constexpr double kChordError_m = 0.01;
    const double radius_m = scenario.world.radius_m;
    const double chord_m = std::sqrt(8 * radius_m * kChordError_m);
    const auto point_m = [&](double range_m) {
        const glm::dvec2 from_centre_m = glm::dvec2(0, radius_m + from_m.y) + direction * range_m;
        return glm::dvec2(from_m.x + radius_m * arctan2(from_centre_m.x, from_centre_m.y),
                          std::sqrt(square(from_centre_m.x) + square(from_centre_m.y)) - radius_m);
    };
    // The ground falls away, so it is no nearer than the level of the highest peak.
    double near_m = direction.y < 0 ? std::max(0.0, (terrain.peak_m() - from_m.y) / direction.y) : 0;
    for (glm::dvec2 start_m = point_m(near_m); near_m < longest_m;) {
        const double length_m = std::min(chord_m, longest_m - near_m);
        const glm::dvec2 end_m = point_m(near_m + length_m);
        if (const std::optional<double> share = share_to_ground(terrain, start_m, end_m))
            return near_m + *share * length_m;
        if (end_m.y > std::max(start_m.y, terrain.peak_m())) break;  // it has passed over the horizon
        near_m += chord_m;
        start_m = end_m;
    }
    return std::nullopt;
}

}  // namespace lander

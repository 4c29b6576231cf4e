#include "lander/sim/generated_terrain.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "lander/sim/random.hpp"

namespace lander {
namespace {

constexpr double kWidth_m = 1000;
constexpr std::size_t kKnots = 64;
constexpr double kLowest_m = 10;
constexpr double kPadShoulder_m = 6;  // no knot this near a pad, which would make a wall of the slope beside it
// Where in its share of the world a pad's centre may lie, so that neighbours keep clear of each other.
constexpr double kEarliestPad = 0.15;
constexpr double kLatestPad = 0.85;

/// Midpoint displacement on a ring, so the seam is like any other place.
std::vector<TerrainPoint> relief(Random& random, const TerrainRecipe& recipe) {
    std::array<double, kKnots> heights{};
    double amplitude = 1;
    for (std::size_t stride = kKnots / 2; stride > 0; stride /= 2) {
        for (std::size_t i = stride; i < kKnots; i += 2 * stride) {
            const double mean = (heights[i - stride] + heights[(i + stride) % kKnots]) / 2;
            heights[i] = mean + amplitude * random.uniform(-1, 1);
        }
        amplitude *= recipe.roughness;
    }
    const auto [low, high] = std::minmax_element(heights.begin(), heights.end());
    const auto shift = static_cast<std::size_t>(random.below(kKnots));
    std::vector<TerrainPoint> points;
    for (std::size_t i = 0; i < kKnots; ++i) {
        const double share = (heights[(i + shift) % kKnots] - *low) / (*high - *low);
        const double y_m = kLowest_m + share * (recipe.highest_m - kLowest_m);
        points.push_back({kWidth_m * static_cast<double>(i) / kKnots, std::round(y_m * 10) / 10});
    }
    return points;
}

void grade(std::vector<TerrainPoint>& points, const Pad& pad) {
    std::erase_if(points, [&](const TerrainPoint& point) {
        return point.x_m > pad.left_m - kPadShoulder_m && point.x_m < pad.right_m + kPadShoulder_m;
    });
    const auto after =
        std::find_if(points.begin(), points.end(), [&](const TerrainPoint& point) { return point.x_m > pad.left_m; });
    points.insert(after, {{pad.left_m, pad.y_m, pad.multiplier}, {pad.right_m, pad.y_m, 0}});
}

}  // namespace

Terrain flat_terrain() {
    return {{{0, 0, 1}}, kWidth_m};
}

Terrain random_terrain(std::uint64_t seed) {
    return random_terrain(seed, {});
}

Terrain random_terrain(std::uint64_t seed, TerrainRecipe recipe) {
    Random random(seed);
    std::vector<TerrainPoint> points = relief(random, recipe);
    const Terrain ungraded(points, kWidth_m);

    std::vector<TerrainRecipe::PadKind>& pads = recipe.pads;
    for (std::size_t i = pads.size() - 1; i > 0; --i) {
        std::swap(pads[i], pads[static_cast<std::size_t>(random.below(static_cast<int>(i) + 1))]);
    }
    // Each pad has an equal share of the world, which keeps them apart.
    const double zone_m = kWidth_m / static_cast<double>(pads.size());
    double zone_start_m = 0;
    for (const auto& [multiplier, width_m] : pads) {
        const double half_width_m = width_m / 2;
        const double center_m = zone_start_m + std::round(random.uniform(kEarliestPad, kLatestPad) * zone_m);
        const double y_m = std::round(ungraded.height_m(center_m) * 10) / 10;
        grade(points, {center_m - half_width_m, center_m + half_width_m, y_m, multiplier});
        zone_start_m += zone_m;
    }
    return {std::move(points), kWidth_m};
}

}  // namespace lander

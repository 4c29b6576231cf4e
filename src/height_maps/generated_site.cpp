// Made-up hills of any size.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "height_maps/site.hpp"
#include "lander/io/input_error.hpp"
#include "lander/io/terrain_file.hpp"
#include "lander/sim/random.hpp"

namespace lander {
namespace {

// Each halving of the scale keeps this much of the relief. At a half, slopes are alike at every scale; more is
// craggier.
constexpr double kOctaveShare = 0.52;
constexpr std::size_t kLargestHills = 3;  // random heights round the world, in the first octave
constexpr double kFewestSteps = 4;        // enough for that octave
constexpr int kPointsPerPad = 4;          // its two ends, and the feet of its two ramps

/// Smooth noise with `knots` random heights round the ring, so the seam is like any other place.
void add_octave(std::vector<double>& heights, std::size_t knots, double amplitude, Random& random) {
    std::vector<double> values(knots);
    for (double& value : values) value = random.uniform(-amplitude, amplitude);
    const double shift = random.uniform(0, 1);
    for (std::size_t i = 0; i < heights.size(); ++i) {
        const double place = static_cast<double>(i * knots) / static_cast<double>(heights.size()) + shift;
        const auto knot = static_cast<std::size_t>(place);
        const double t = place - static_cast<double>(knot);
        heights[i] += values[knot % knots] + (values[(knot + 1) % knots] - values[knot % knots]) * t * t * (3 - 2 * t);
    }
}

}  // namespace

Terrain generated_site(const ReliefPlan& relief, const PadPlan& pads) {
    const double steps = std::max(kFewestSteps, std::ceil(relief.width_m / relief.step_m));
    if (const double most_points = steps + kPointsPerPad * pads.count; most_points > kMostTerrainPoints) {
        throw InputError("--spacing",
                         fmt::format("gives {:.0f} points, and the limit is {}", most_points, kMostTerrainPoints));
    }
    const auto count = static_cast<std::size_t>(steps);
    HeightProfile profile{relief.width_m / steps, std::vector<double>(count), std::vector<bool>(count)};
    Random random(relief.seed);
    double amplitude = 1000;  // any scale will do, so long as grading's millimetres are fine beside it
    for (std::size_t knots = kLargestHills; knots <= count; knots *= 2) {
        add_octave(profile.heights_m, knots, amplitude, random);
        amplitude *= kOctaveShare;
    }
    // Grading may cut off the top or fill in the bottom, so the relief is set after it.
    const Terrain unscaled = graded(profile, pads);
    std::vector<TerrainPoint> points = unscaled.points();
    const double low_m = lowest_m(unscaled);
    const double scale = relief.relief_m / std::max(unscaled.peak_m() - low_m, 1e-3);
    for (TerrainPoint& point : points) point.y_m = to_millimetres((point.y_m - low_m) * scale);
    return {std::move(points), unscaled.width_m()};
}

}  // namespace lander

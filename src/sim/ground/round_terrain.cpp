#include "lander/sim/round_terrain.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <utility>

#include "lander/sim/math.hpp"
#include "lander/sim/random.hpp"

namespace lander {
namespace {

constexpr double kFinestSegment_m = 20;
constexpr double kSegmentsAtLeast = 2048;  // round a large world
constexpr double kSegmentGrowth = 0.05;    // a segment may be this share of its distance from the nearest pad
constexpr double kSpanTolerance = 1e-5;    // a width that was typed with six digits still matches

/// Midpoint displacement between given points. Segments are short near those, where people land, and long far from
/// them.
class Relief {
public:
    Relief(std::uint64_t seed, double radius_m)
        : random_(seed),
          longest_m_(std::max(kFinestSegment_m, circumference_m(radius_m) / kSegmentsAtLeast)),
          // 2% of the radius on a small world, and on the Moon a range of about 5 km.
          tallest_m_(0.02 * radius_m / (1 + radius_m / 60'000)) {}

    /// Adds the points that lie strictly between two.
    void fill(std::vector<TerrainPoint>& points, const TerrainPoint& from, const TerrainPoint& to) {
        ends_m_ = {from.x_m, to.x_m};
        divide(points, from, to);
    }

    double rise_m(double span_m) {
        // Slopes of about 1 in 10 over 20 m, and 1 in 40 over 5 km, as in the lunar maria.
        const double root_m = std::sqrt(span_m);
        return std::min(tallest_m_, 0.15 * root_m * std::sqrt(root_m)) * random_.uniform(-1, 1);
    }

private:
    void divide(std::vector<TerrainPoint>& points, const TerrainPoint& from, const TerrainPoint& to) {
        const double span_m = to.x_m - from.x_m;
        const double from_ends_m = std::min(from.x_m - ends_m_[0], ends_m_[1] - to.x_m);
        if (span_m <= std::clamp(kSegmentGrowth * from_ends_m, kFinestSegment_m, longest_m_)) return;
        const TerrainPoint middle{std::round((from.x_m + to.x_m) * 5) / 10,
                                  std::round(((from.y_m + to.y_m) / 2 + rise_m(span_m)) * 10) / 10};
        divide(points, from, middle);
        points.push_back(middle);
        divide(points, middle, to);
    }

    Random random_;
    double longest_m_;
    double tallest_m_;
    std::array<double, 2> ends_m_{};
};

/// Points that may run past the width, as a terrain.
Terrain wrapped_terrain(std::vector<TerrainPoint> points, double width_m) {
    const auto past = std::ranges::find_if(points, [&](const TerrainPoint& point) { return point.x_m >= width_m; });
    for (TerrainPoint& point : std::span(past, points.end())) point.x_m -= width_m;
    std::rotate(points.begin(), past, points.end());
    return {std::move(points), width_m};
}

}  // namespace

double circumference_m(double radius_m) {
    return 2 * kPi * radius_m;
}

Terrain random_round_terrain(std::uint64_t seed, double radius_m) {
    const double width_m = circumference_m(radius_m);
    Relief relief(seed, radius_m);
    Random random(seed, ~std::uint64_t{0});
    // One pad in each fifth of the world. The third is near the default start, since a large world is a long way round.
    std::vector<Pad> pads;
    const double zone_m = width_m / 5;
    for (const int multiplier : {2, 1, 2, 1, 2}) {
        const double leeway_m = pads.size() == 2 ? std::min(0.3 * zone_m, 400.0) : 0.3 * zone_m;
        const double center_m =
            std::round((static_cast<double>(pads.size()) + 0.5) * zone_m + random.uniform(-leeway_m, leeway_m));
        const double half_width_m = multiplier == 1 ? 15 : 7.5;
        pads.push_back(
            {center_m - half_width_m, center_m + half_width_m, std::round(relief.rise_m(zone_m)), multiplier});
    }
    std::vector<TerrainPoint> points;
    for (std::size_t i = 0; i < pads.size(); ++i) {
        const Pad& next = pads[(i + 1) % pads.size()];
        const TerrainPoint right{pads[i].right_m, pads[i].y_m};
        points.insert(points.end(), {{pads[i].left_m, pads[i].y_m, pads[i].multiplier}, right});
        relief.fill(points, right, {next.left_m + (i + 1 == pads.size() ? width_m : 0), next.y_m});
    }
    return wrapped_terrain(std::move(points), width_m);
}

bool spans_world(const Terrain& terrain, double radius_m) {
    return std::abs(terrain.width_m() / circumference_m(radius_m) - 1) <= kSpanTolerance;
}

Terrain set_into_relief(const Terrain& site, std::uint64_t seed, double radius_m) {
    const double width_m = circumference_m(radius_m);
    std::vector<TerrainPoint> points = site.points();
    if (spans_world(site, radius_m)) {
        for (TerrainPoint& point : points) point.x_m = std::min(point.x_m, width_m);
        return {std::move(points), width_m};
    }
    // The site ends where it would have begun again.
    const TerrainPoint first = points.front();
    const TerrainPoint last = points.back().x_m < site.width_m() ? TerrainPoint{first.x_m + site.width_m(), first.y_m}
                                                                 : TerrainPoint{points.back().x_m, points.back().y_m};
    if (points.back().x_m == last.x_m) points.pop_back();
    points.push_back(last);
    Relief(seed, radius_m).fill(points, last, {first.x_m + width_m, first.y_m});
    return wrapped_terrain(std::move(points), width_m);
}

}  // namespace lander

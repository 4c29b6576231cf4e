#include "render/land/knobs.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "lander/sim/math.hpp"

namespace lander {
namespace {

/// How many of these points, from the first, are the foot, the top and the other foot of a knob; 0 if none are.
std::size_t knob_length(std::span<const TerrainPoint> points) {
    constexpr double kWidest_m = 8;
    constexpr std::size_t kMostPoints = 12;
    const auto rises = [](const TerrainPoint& foot, const TerrainPoint& top) {
        constexpr double kLeastSlope = 1.5;
        return top.y_m - foot.y_m > kLeastSlope * std::abs(top.x_m - foot.x_m);
    };
    if (points.size() < 3 || !rises(points[0], points[1])) return 0;
    for (std::size_t last = 2; last < std::min(points.size(), kMostPoints); ++last) {
        const double width_m = points[last].x_m - points[0].x_m;
        if (width_m > kWidest_m || points[last - 1].multiplier > 0) return 0;
        const bool is_near_level = std::abs(points[last].y_m - points[0].y_m) < width_m;
        if (rises(points[last], points[last - 1]) && is_near_level) return last + 1;
    }
    return 0;
}

}  // namespace

Knobs::Knobs(std::shared_ptr<const Terrain> terrain, bool are_wanted) : bare_(std::move(terrain)) {
    if (!are_wanted) return;
    std::vector<TerrainPoint> kept;
    for (std::span<const TerrainPoint> rest = bare_->points(); !rest.empty();) {
        kept.push_back(rest.front());
        const std::size_t length = knob_length(rest);
        if (length > 0) knobs_.push_back({rest.front().x_m, rest[length - 1].x_m});
        rest = rest.subspan(length > 0 ? length - 1 : 1);
    }
    if (knobs_.empty() || find_terrain_fault(kept, bare_->width_m())) {
        knobs_.clear();
    } else {
        bare_ = std::make_shared<const Terrain>(std::move(kept), bare_->width_m());
    }
}

double Knobs::reach_m(double x_m) const {
    const double on_lap_m = wrap_positive(x_m, bare_->width_m());
    const auto knob = std::ranges::lower_bound(knobs_, on_lap_m, {}, &Knob::right_m);
    if (knob == knobs_.end() || on_lap_m <= knob->left_m) return 0;
    return std::sqrt((on_lap_m - knob->left_m) * (knob->right_m - on_lap_m));
}

double Knobs::crowding(double x_m, double z_m) const {
    constexpr double kStretch_m = 40;  // to each side
    constexpr double kThickField = 7;  // knobs in that stretch
    constexpr double kFieldDepth_m = 260;
    const auto count_to = [&](double end_m) { return std::ranges::lower_bound(knobs_, end_m, {}, &Knob::right_m); };
    const double on_lap_m = wrap_positive(x_m, bare_->width_m());
    const auto count = static_cast<double>(count_to(on_lap_m + kStretch_m) - count_to(on_lap_m - kStretch_m));
    return std::min(count / kThickField, 1.0) * square(std::max(1 - std::abs(z_m) / kFieldDepth_m, 0.0));
}

}  // namespace lander

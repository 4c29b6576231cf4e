#include "render/land/line_blur.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>

#include "lander/sim/math.hpp"

namespace lander {
namespace {

constexpr std::size_t kRecentKnots = 512;   // for each level: more than a row of a tile needs
constexpr double kKnotsApart_blurs = 0.75;  // the knots' spacing, for a blur of 1

struct Knot {
    std::uint64_t serial = 0;
    std::int64_t number = 0;
    double height_m = 0;
};

std::uint64_t next_serial() {
    static std::atomic<std::uint64_t> last = 0;
    return ++last;
}

}  // namespace

LineBlur::LineBlur(std::vector<glm::dvec2> points_m)
    : points_m_(std::move(points_m)),
      areas_m2_(points_m_.size()),
      width_m_(points_m_.back().x),
      finest_level_(std::ilogb(width_m_) + 2),  // knots from a quarter to half a metre apart
      serial_(next_serial()) {
    for (std::size_t i = 1; i < points_m_.size(); ++i) {
        areas_m2_[i] =
            areas_m2_[i - 1] + (points_m_[i].x - points_m_[i - 1].x) * (points_m_[i].y + points_m_[i - 1].y) / 2;
    }
    mean_m_ = areas_m2_.back() / width_m_;
    for (std::size_t i = 0; i < points_m_.size(); ++i) {
        points_m_[i].y -= mean_m_;
        areas_m2_[i] -= mean_m_ * points_m_[i].x;
    }
}

double LineBlur::area_to_m2(double x_m) const {
    x_m = wrap_positive(x_m, width_m_);
    const auto after = std::upper_bound(points_m_.begin() + 1, points_m_.end() - 1, x_m,
                                        [](double x, const glm::dvec2& point_m) { return x < point_m.x; });
    const glm::dvec2& from_m = *(after - 1);
    const double run_m = x_m - from_m.x;
    const double rise_m = run_m > 0 ? (after->y - from_m.y) * run_m / (after->x - from_m.x) : 0;
    return areas_m2_[static_cast<std::size_t>(after - 1 - points_m_.begin())] + run_m * (from_m.y + rise_m / 2);
}

double LineBlur::knot_m(int level, std::int64_t number) const {
    thread_local std::vector<Knot> recent;  // tiles are made on several threads
    const std::size_t first = static_cast<std::size_t>(level) * kRecentKnots;
    if (recent.size() <= first) recent.resize(first + kRecentKnots);
    Knot& knot = recent[first + static_cast<std::size_t>(number) % kRecentKnots];
    if (knot.number != number || knot.serial != serial_) {
        const double apart_m = std::ldexp(width_m_, -level);
        const double x_m = (static_cast<double>(number) + 0.5) * apart_m;
        knot = {serial_, number, (area_to_m2(x_m + apart_m) - area_to_m2(x_m - apart_m)) / (2 * apart_m)};
    }
    return knot.height_m;
}

double LineBlur::spline_m(int level, double laps) const {
    const double at = laps * static_cast<double>(std::int64_t{1} << level);
    const double whole = std::floor(at);
    const auto number = static_cast<std::int64_t>(whole);
    const double middle_m = knot_m(level, number);
    return middle_m + (square(1 - (at - whole)) * (knot_m(level, number - 1) - middle_m) +
                       square(at - whole) * (knot_m(level, number + 1) - middle_m)) /
                          2;
}

double LineBlur::height_m(double x_m, double blur_m) const {
    const float level = std::clamp(std::log2(static_cast<float>(width_m_ / (kKnotsApart_blurs * blur_m))), 0.0F,
                                   static_cast<float>(finest_level_));
    const auto coarser = static_cast<int>(level);
    const double laps = x_m / width_m_;
    const double soft_m = spline_m(coarser, laps);
    return mean_m_ + soft_m + (spline_m(coarser + 1, laps) - soft_m) * (level - static_cast<float>(coarser));
}

}  // namespace lander

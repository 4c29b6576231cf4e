#include "lander/sim/terrain.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <stdexcept>
#include <utility>

#include "lander/sim/math.hpp"

namespace lander {
namespace {

constexpr double kLeastWidth_m = 1;
constexpr double kLargestCoordinate_m = 1e8;  // ten times round the Moon; doubles still resolve 15 nm there

}  // namespace

std::optional<TerrainFault> find_terrain_fault(const std::vector<TerrainPoint>& points, double width_m) {
    if (points.empty()) return TerrainFault{0, "the terrain has no points"};
    for (std::size_t i = 0; i < points.size(); ++i) {
        const TerrainPoint& point = points[i];
        if (!(std::abs(point.x_m) <= kLargestCoordinate_m && std::abs(point.y_m) <= kLargestCoordinate_m)) {
            return TerrainFault{i, "x and y must be finite and within 1e8 m of zero"};
        }
        if (point.x_m < 0) return TerrainFault{i, "x is negative; the terrain runs from 0 to its width"};
        if (point.multiplier < 0) return TerrainFault{i, "the multiplier is negative"};
        if (i > 0 && point.x_m < points[i - 1].x_m) return TerrainFault{i, "x goes backwards, which is an overhang"};
    }
    if (!(width_m >= kLeastWidth_m && width_m <= kLargestCoordinate_m)) {
        return TerrainFault{points.size() - 1, "the terrain must be from 1 m to 1e8 m wide", true};
    }
    for (std::size_t i = 0; i < points.size(); ++i) {
        if (points[i].x_m > width_m) return TerrainFault{i, "x is beyond the terrain's width"};
        if (points[i].multiplier > 0 && points[i].y_m != points[(i + 1) % points.size()].y_m) {
            return TerrainFault{i, "the pad that starts here is not level"};
        }
    }
    return std::nullopt;
}

Terrain::Terrain(std::vector<TerrainPoint> points, double width_m) : points_(std::move(points)), width_m_(width_m) {
    if (const auto fault = find_terrain_fault(points_, width_m_)) throw std::invalid_argument(fault->cause);
    const std::size_t count = points_.size();
    highest_.resize(2 * count);
    for (std::size_t i = 0; i < count; ++i) highest_[count + i] = points_[i].y_m;
    for (std::size_t i = count - 1; i > 0; --i) highest_[i] = std::max(highest_[2 * i], highest_[2 * i + 1]);
    find_pads();
}

void Terrain::find_pads() {
    const auto continues = [](const Pad& left, const Pad& right, double shift_m) {
        return left.right_m == right.left_m + shift_m && left.y_m == right.y_m && left.multiplier == right.multiplier;
    };
    for (std::int64_t i = 0; i < std::ssize(points_); ++i) {
        const TerrainPoint from = vertex(i);
        const Pad piece{from.x_m, vertex(i + 1).x_m, from.y_m, from.multiplier};
        if (piece.multiplier == 0 || piece.width_m() == 0) continue;
        if (!pads_.empty() && continues(pads_.back(), piece, 0)) {
            pads_.back().right_m = piece.right_m;
        } else {
            pads_.push_back(piece);
        }
    }
    if (pads_.size() > 1 && continues(pads_.back(), pads_.front(), width_m_)) {
        pads_.front().left_m = pads_.back().left_m - width_m_;
        pads_.pop_back();
    } else if (!pads_.empty() && pads_.back().right_m > width_m_) {
        pads_.back().left_m -= width_m_;
        pads_.back().right_m -= width_m_;
        std::rotate(pads_.begin(), pads_.end() - 1, pads_.end());
    }
}

TerrainPoint Terrain::vertex_on_other_lap(std::int64_t number) const {
    const std::int64_t count = std::ssize(points_);
    const std::int64_t lap = (number < 0 ? number - count + 1 : number) / count;
    TerrainPoint point = points_[static_cast<std::size_t>(number - lap * count)];
    point.x_m += static_cast<double>(lap) * width_m_;
    return point;
}

std::int64_t Terrain::points_up_to(double x_m) const {
    // Most terrains are about evenly spaced. So it first counts, with no branch, among the points where x should be.
    constexpr std::int64_t kWindow = 8;
    const std::int64_t count = std::ssize(points_);
    if (const double guess = x_m / width_m_ * static_cast<double>(count);
        count >= kWindow && guess >= 0 && x_m < width_m_) {
        const std::int64_t first =
            std::clamp<std::int64_t>(static_cast<std::int64_t>(guess) - kWindow / 2 + 1, 0, count - kWindow);
        std::int64_t within = 0;
        for (std::int64_t i = 0; i < kWindow; ++i)
            within += points_[static_cast<std::size_t>(first + i)].x_m <= x_m ? 1 : 0;
        if ((within > 0 || first == 0) && (within < kWindow || first + kWindow == count)) return first + within;
    }
    return std::upper_bound(points_.begin(), points_.end(), x_m,
                            [](double x, const TerrainPoint& point) { return x < point.x_m; }) -
           points_.begin();
}

std::int64_t Terrain::vertex_before(double x_m) const {
    const double lap = x_m >= 0 && x_m < width_m_ ? 0 : std::floor(x_m / width_m_);
    return static_cast<std::int64_t>(lap) * std::ssize(points_) + points_up_to(x_m - lap * width_m_) - 1;
}

double Terrain::height_after_m(std::int64_t number, double x_m) const {
    const TerrainPoint from = vertex(number);
    const TerrainPoint to = vertex(number + 1);
    if (to.x_m <= from.x_m) return to.y_m;
    return from.y_m + (to.y_m - from.y_m) * (x_m - from.x_m) / (to.x_m - from.x_m);
}

double Terrain::height_m(double x_m) const {
    return height_after_m(vertex_before(x_m), x_m);
}

double Terrain::highest_point_m(std::size_t first, std::size_t end) const {
    double highest_m = -std::numeric_limits<double>::infinity();
    for (first += points_.size(), end += points_.size(); first < end; first /= 2, end /= 2) {
        if (first % 2 == 1) highest_m = std::max(highest_m, highest_[first++]);
        if (end % 2 == 1) highest_m = std::max(highest_m, highest_[--end]);
    }
    return highest_m;
}

double Terrain::highest_m(double from_x_m, double to_x_m) const {
    if (from_x_m > to_x_m) std::swap(from_x_m, to_x_m);
    if (to_x_m - from_x_m >= width_m_) return peak_m();
    const std::int64_t count = std::ssize(points_);
    const std::int64_t first_vertex = vertex_before(from_x_m) + 1;
    const std::int64_t last_vertex = vertex_before(to_x_m);
    const double ends_m = std::max(height_after_m(first_vertex - 1, from_x_m), height_after_m(last_vertex, to_x_m));
    if (last_vertex < first_vertex) return ends_m;
    const auto inside = static_cast<std::size_t>(std::min(last_vertex + 1 - first_vertex, count));
    const auto first = static_cast<std::size_t>(
        first_vertex >= 0 && first_vertex < count ? first_vertex : (first_vertex % count + count) % count);
    const std::size_t end = std::min(first + inside, points_.size());
    return std::max({ends_m, highest_point_m(first, end), highest_point_m(0, first + inside - end)});
}

std::optional<int> Terrain::pad_under(double from_x_m, double to_x_m) const {
    if (pads_.empty()) return std::nullopt;
    const double origin_m = pads_.front().left_m;
    double left_m = std::min(from_x_m, to_x_m);
    left_m -= width_m_ * std::floor((left_m - origin_m) / width_m_);
    const auto after = std::upper_bound(pads_.begin() + 1, pads_.end(), left_m,
                                        [](double x, const Pad& pad) { return x < pad.left_m; });
    const Pad& pad = *(after - 1);
    if (!is_endless(pad) && left_m + std::abs(to_x_m - from_x_m) > pad.right_m) return std::nullopt;
    return static_cast<int>(after - 1 - pads_.begin());
}

double Terrain::offset_m(double from_x_m, double to_x_m) const {
    return wrap_signed(to_x_m - from_x_m, width_m_);
}

}  // namespace lander

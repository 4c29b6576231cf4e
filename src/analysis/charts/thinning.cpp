// Thinning a long line for drawing, without losing its peaks.
#include <algorithm>

#include "lander/analysis/chart.hpp"

namespace lander {
namespace {

constexpr int kLeastPieceLimit =
    2000;  // a line that breaks more often than this, and in every stretch, is a solid block

}  // namespace

LineThinner::LineThinner(const Interval& x_range, int buckets)
    : first_x_(x_range.low),
      buckets_per_x_(x_range.size() > 1e-12 ? buckets / x_range.size() : 0),
      most_pieces_(static_cast<std::size_t>(std::max(buckets, kLeastPieceLimit))) {}

void LineThinner::add(const glm::dvec2& point) {
    const auto bucket = static_cast<std::int64_t>((point.x - first_x_) * buckets_per_x_);
    if (bucket != bucket_) close_bucket();
    bucket_ = bucket;
    if (held_++ == 0) first_ = lowest_ = highest_ = point;
    if (point.y < lowest_.y) lowest_ = point;
    if (point.y > highest_.y) highest_ = point;
    last_ = point;
}

void LineThinner::keep(const glm::dvec2& point) {
    close_bucket();
    pieces_.back().push_back(point);
}

void LineThinner::close_bucket() {
    if (held_ == 0) return;
    held_ = 0;
    const bool rises = lowest_.x <= highest_.x;
    Line& line = pieces_.back();
    for (const glm::dvec2& point : {first_, rises ? lowest_ : highest_, rises ? highest_ : lowest_, last_}) {
        if (line.empty() || line.back() != point) line.push_back(point);
    }
}

void LineThinner::lift_pen() {
    if (pieces_.size() >= most_pieces_) return;
    close_bucket();
    if (!pieces_.back().empty()) pieces_.emplace_back();
}

std::vector<Line> LineThinner::finish() {
    close_bucket();
    return std::move(pieces_);
}

}  // namespace lander

#include "analysis/flight_plots/side_view.hpp"

#include <fmt/core.h>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace lander {
namespace {

constexpr double kSmallestLander_px = 20;
// These bound the size of the file.
constexpr std::size_t kMostPathPoints = 8000;
constexpr std::size_t kMostDrawnPads = 1000;
constexpr double kMostDrawnLaps = 50;

/// The terrain's own corners, or where they are finer than the pixels, the highest ground in each column.
Series ground_between(const Terrain& terrain, const Interval& x, int columns) {
    const std::int64_t first = terrain.vertex_before(x.low) + 1;
    const std::int64_t last = terrain.vertex_before(x.high);
    Line ground{{x.low, terrain.height_m(x.low)}};
    if (last - first < 2 * std::int64_t{columns}) {
        for (std::int64_t number = first; number <= last; ++number) {
            ground.emplace_back(terrain.vertex(number).x_m, terrain.vertex(number).y_m);
        }
    } else {
        const double column_m = x.size() / columns;
        for (int i = 0; i < columns; ++i) {
            ground.emplace_back(x.low + (i + 0.5) * column_m,
                                terrain.highest_m(x.low + i * column_m, x.low + (i + 1) * column_m));
        }
    }
    ground.emplace_back(x.high, terrain.height_m(x.high));
    return {"", {Role::Ground, 0, 1}, {ground}, Mark::Ground};
}

/// Calls `visit` with each pad's number, and the pad where it lies in this stretch.
template <class Visit>
void for_pads_between(const Terrain& terrain, const Interval& x, const Visit& visit) {
    const double first_lap = std::floor(x.low / terrain.width_m());
    const double laps = x.size() / terrain.width_m() + 2;
    if (laps >= kMostDrawnLaps) return;
    std::size_t visited = 0;
    for (int lap = 0; lap < laps; ++lap) {
        const double shift_m = (first_lap + lap) * terrain.width_m();
        for (int number = 0; number < std::ssize(terrain.pads()) && visited < kMostDrawnPads; ++number) {
            Pad pad = terrain.pad(number);
            pad.left_m += shift_m;
            pad.right_m += shift_m;
            if (pad.right_m < x.low || pad.left_m > x.high) continue;
            visit(number, pad);
            ++visited;
        }
    }
}

}  // namespace

void Extent::take_in(const glm::dvec2& point_m, double margin_m) {
    low_m = glm::min(low_m, point_m - margin_m);
    high_m = glm::max(high_m, point_m + margin_m);
}

void Extent::take_in_track(const Track& track) {
    for (std::size_t row = track.first_row; row < track.base().rows.size(); ++row) take_in(track.place_m(row));
}

SideView::SideView(const Extent& extent, const glm::dvec2& pixel_m, const glm::dvec2& plot_px) : pixel_m_(pixel_m) {
    const glm::dvec2 middle_m = (extent.low_m + extent.high_m) / 2.0;
    shown_ = {middle_m - pixel_m * plot_px / 2.0, middle_m + pixel_m * plot_px / 2.0};
}

glm::dvec2 SideView::pixel_to_fit_m(const Extent& extent, const glm::dvec2& plot_px) {
    constexpr double kLeastSize_m = 10;  // so that a flight that hardly moves still has a scale
    constexpr double kMargins_px = 56;
    return glm::max(extent.size_m(), kLeastSize_m) / (plot_px - glm::min(plot_px / 2.0, kMargins_px));
}

void SideView::add_ground(const Terrain& terrain) {
    constexpr double kFurthestTerrain_m = 1e10;  // an edited log may hold an x too large to number the corners at
    constexpr double kLeastPad_px = 5;
    const Interval x{shown_.low_m.x, shown_.high_m.x};
    if (std::max(-x.low, x.high) > kFurthestTerrain_m) return;
    add(ground_between(terrain, x, static_cast<int>(x.size() / pixel_m_.x)));
    constexpr double kWholeLabel_px = 70;
    // Where the pads are too close for their names, each has only its number.
    const bool is_crowded =
        terrain.width_m() / pixel_m_.x < kWholeLabel_px * static_cast<double>(terrain.pads().size());
    Series pads{"pad", {Role::Pad, 0, 4}, {}};
    for_pads_between(terrain, x, [&](int number, const Pad& pad) {
        if (pad.y_m < shown_.low_m.y || pad.y_m > shown_.high_m.y) return;
        const double half_m = std::max(pad.width_m(), kLeastPad_px * pixel_m_.x) / 2;
        pads.pieces.push_back({{pad.center_m() - half_m, pad.y_m}, {pad.center_m() + half_m, pad.y_m}});
        if (terrain.is_endless(pad) && pads.pieces.size() > 1) return;
        const double middle_m = (std::max(pad.left_m, x.low) + std::min(pad.right_m, x.high)) / 2;
        add(ChartLabel{{middle_m, pad.y_m},
                       is_crowded ? std::to_string(number) : fmt::format("pad {} ({}x)", number, pad.multiplier),
                       {0, 13}});
    });
    if (!pads.pieces.empty()) add(std::move(pads));
}

/// The rows that are at least this far from the last one kept, and the last of all.
std::vector<std::size_t> SideView::spaced_rows(const Track& track, double spacing_px) const {
    const std::size_t last = track.base().rows.size() - 1;
    std::vector<std::size_t> kept{track.first_row};
    glm::dvec2 kept_m = track.place_m(track.first_row);
    for (std::size_t row = track.first_row + 1; row <= last; ++row) {
        const glm::dvec2 place_m = track.place_m(row);
        if (row < last && !(glm::length((place_m - kept_m) / pixel_m_) >= spacing_px)) continue;
        kept.push_back(row);
        kept_m = place_m;
    }
    return kept;
}

void SideView::add_track(const Track& track, const std::string& label) {
    std::vector<std::size_t> rows = spaced_rows(track, 1);
    for (int widening = 2; rows.size() > kMostPathPoints && widening < 1000; widening *= 2) {
        rows = spaced_rows(track, widening);
    }
    rows.resize(std::min(rows.size(), kMostPathPoints));
    const std::vector<std::size_t>& breaks = track.base().breaks;
    Series path{label, track.pen, {}};
    for (const std::size_t row : rows) {
        const bool follows_missing_rows =
            std::ranges::binary_search(breaks, row) && path.pieces.size() < kMostDrawnPads;
        if (path.pieces.empty() || follows_missing_rows) path.pieces.emplace_back();
        if (!std::isnan(track.y_m.value(row))) path.pieces.back().push_back(track.place_m(row));
    }
    add(std::move(path));
    tracks_.push_back(track);
}

double SideView::magnification(const Vehicle& vehicle) const {
    const double size_px = 2 * outline_radius_m(vehicle) / pixel_m_.y;
    return std::max(kSmallestLander_px / size_px, 1.0);
}

Line SideView::outline_px(const Vehicle& vehicle) const {
    // It grows from its feet, so that they still stand on the ground.
    const glm::dvec2 feet_m(0, -vehicle.center_height_m);
    const double scale = magnification(vehicle);
    Line outline;
    for (const glm::dvec2& corner_m : outline_of(vehicle))
        outline.push_back((feet_m + (corner_m - feet_m) * scale) / pixel_m_.y);
    outline.push_back(outline.front());
    return outline;
}

void SideView::add_landers(const Track& track) {
    constexpr double kApart_sizes = 1.5;
    constexpr std::size_t kMostLanders = 60;
    if (track.vehicle == nullptr || !track.angle_deg) return;
    const double scale = magnification(*track.vehicle);
    const double size_px = 2 * outline_radius_m(*track.vehicle) * scale / pixel_m_.y;
    std::vector<std::size_t> rows = spaced_rows(track, kApart_sizes * size_px);
    if (rows.size() > 1) rows.erase(rows.end() - 2);  // it would overlap the last
    const bool is_true = scale == 1 && pixel_m_.x == pixel_m_.y;
    Series earlier{"", {Role::Series, 1, 1.2, false, 0.55}, {}};
    Series last{is_true ? "lander" : "lander, not to scale", {Role::Series, 1, 1.8}, {}};
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const bool is_last = i + 1 == rows.size();
        const glm::dvec2 place_m = track.place_m(rows[i]);
        const double angle_deg = track.angle_deg->value(rows[i]);
        if ((!is_last && i % (1 + rows.size() / kMostLanders) != 0) || std::isnan(angle_deg + place_m.y)) continue;
        // It is turned on the page, so that stretching the picture does not change its lean.
        const Pose turned{{0, 0}, sin_cos(wrap_angle(radians(angle_deg)))};
        Line& outline = (is_last ? last : earlier).pieces.emplace_back();
        for (const glm::dvec2& corner_px : outline_px(*track.vehicle))
            outline.push_back(place_m + turned.to_world(corner_px) * pixel_m_);
    }
    add(std::move(earlier));
    add(std::move(last));
}

void SideView::name(std::string title, const std::string& x_name, const std::string& y_name,
                    const glm::dvec2& origin_m) {
    constexpr double kLongestInMetres_m = 20'000;
    origin_m_ = origin_m;
    const glm::dvec2 reach_m = glm::max(glm::abs(shown_.low_m - origin_m), glm::abs(shown_.high_m - origin_m));
    const bool is_long = std::max(reach_m.x, reach_m.y) > kLongestInMetres_m;
    for (const int axis : {0, 1}) unit_m_[axis] = is_long && reach_m[axis] > kLongestInMetres_m / 10 ? 1000 : 1;
    const double stretch = std::max(pixel_m_.x / pixel_m_.y, pixel_m_.y / pixel_m_.x);
    chart_.title = std::move(title);
    if (stretch > 1) {
        chart_.title += fmt::format(", with {} stretched {:.{}f} times", pixel_m_.x > pixel_m_.y ? "heights" : "widths",
                                    stretch, stretch < 9.95 && std::abs(stretch - std::round(stretch)) > 0.05 ? 1 : 0);
    }
    chart_.x_label = x_name + (unit_m_.x > 1 ? " (km)" : " (m)");
    chart_.y_label = y_name + (unit_m_.y > 1 ? " (km)" : " (m)");
}

Chart SideView::chart() const {
    Chart chart = chart_;
    for (Series& series : chart.series) {
        for (Line& piece : series.pieces) {
            for (glm::dvec2& point : piece) point = on_axes(point);
        }
    }
    for (ChartLabel& label : chart.labels) label.at = on_axes(label.at);
    chart.x_range = {on_axes(shown_.low_m).x, on_axes(shown_.high_m).x};
    chart.y_range = {on_axes(shown_.low_m).y, on_axes(shown_.high_m).y};
    return chart;
}

}  // namespace lander

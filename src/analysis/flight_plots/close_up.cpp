// The end of a flight as seen from the side, from close by.
#include <fmt/core.h>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

#include "analysis/flight_plots/flight_views.hpp"

namespace lander {
namespace {

constexpr double kTouchdownCloseUp_s = 10;
constexpr double kDockingCloseUp_s = 60;
constexpr double kCloseUpReach_sizes = 3;  // of the lander, which must stay large enough to show how it stands
constexpr double kFurthestPad_sizes = 12;
constexpr Pen kMeasurePen{Role::Text, 0, 1};

/// Takes the track back from its end, for as long as it stays near and recent.
Extent start_near_end(Track& track, double size_m, double longest_s) {
    const TimeBase& base = track.base();
    const std::size_t last = base.rows.size() - 1;
    Extent extent;
    for (track.first_row = last; track.first_row > 0; --track.first_row) {
        const glm::dvec2 place_m = track.place_m(track.first_row);
        if (glm::distance(place_m, track.place_m(last)) > kCloseUpReach_sizes * size_m) break;
        extent.take_in(place_m, size_m * 0.6);
        if (base.time_s(last) - base.time_s(track.first_row) >= longest_s) break;
    }
    extent.take_in(track.place_m(last), size_m * 0.6);
    return extent;
}

SideView view_to_one_scale(const Extent& extent, const glm::dvec2& plot_px) {
    const glm::dvec2 least_m = SideView::pixel_to_fit_m(extent, plot_px);
    return {extent, glm::dvec2(std::max(least_m.x, least_m.y)), plot_px};
}

/// The track, with dots at round times before its end.
void add_last_seconds(SideView& view, const Track& track) {
    constexpr double kMostDots = 10.5;
    const TimeBase& base = track.base();
    const double end_s = base.span_s().high;
    const double shown_s = end_s - base.time_s(track.first_row);
    view.add_track(track, "centre");
    view.add_landers(track);
    if (!(shown_s > 0)) return;
    const double step_s = round_step(shown_s / kMostDots);
    const glm::dvec2 way_m = track.place_m(base.rows.size() - 1) - track.place_m(track.first_row);
    const bool is_steep = std::abs(way_m.y) >= std::abs(way_m.x);
    Series dots{fmt::format("every {:g} s", step_s), {Role::Series, 0, 1.6}, {{}}, Mark::Dots};
    for (const double before_s : ticks_in({0, shown_s}, step_s)) {
        const std::size_t row = base.row_by(end_s - before_s);
        const std::size_t next = std::min(row + 1, base.rows.size() - 1);
        const double between_s = base.time_s(next) - base.time_s(row);
        const double share = between_s > 0 ? std::max(0.0, end_s - before_s - base.time_s(row)) / between_s : 0;
        const glm::dvec2 place_m = track.place_m(row) + (track.place_m(next) - track.place_m(row)) * share;
        if (std::isnan(place_m.y) || std::ranges::binary_search(base.breaks, next)) continue;
        dots.pieces[0].push_back(place_m);
        if (before_s == 0) continue;
        view.add(ChartLabel{place_m,
                            fmt::format("−{} s", tick_text(before_s, step_s)),
                            is_steep ? glm::dvec2(8, 0) : glm::dvec2(0, -12),
                            is_steep ? Anchor::Start : Anchor::Middle,
                            {Role::Series, 0}});
    }
    view.add(std::move(dots));
}

std::string miss_text(const LandingSite& site) {
    const double miss_m = std::abs(site.miss_m);
    if (miss_m < 0.005) return fmt::format("on the centre of pad {}", site.number);
    return fmt::format("{:.{}f} m {} of the centre of pad {}", miss_m, miss_m < 10 ? 2 : 1,
                       site.miss_m < 0 ? "left" : "right", site.number);
}

/// A dimension line along the foot of the picture, from the pad's centre to the lander's.
void add_miss(SideView& view, const LandingSite& site, const glm::dvec2& end_m) {
    constexpr double kAboveFoot_px = 24;
    const double y_m = view.shown().low_m.y + kAboveFoot_px * view.pixel_m().y;
    const double tick_m = 5 * view.pixel_m().y;
    view.add(Series{"",
                    kMeasurePen,
                    {{{site.x_m, y_m}, {end_m.x, y_m}},
                     {{site.x_m, y_m - tick_m}, {site.x_m, y_m + tick_m}},
                     {{end_m.x, y_m - tick_m}, {end_m.x, y_m + tick_m}}}});
    const double middle_m = (std::clamp(site.x_m, view.shown().low_m.x, view.shown().high_m.x) + end_m.x) / 2;
    view.add(ChartLabel{{middle_m, y_m}, miss_text(site), {0, 14}});
}

SideView touchdown_view(const PlottedFlight& flight, double size_m, const glm::dvec2& plot_px) {
    constexpr double kGroundShown = 0.14;  // of the picture's height: room for the pad's number and the miss
    Track track = ground_track(flight);
    Extent extent = start_near_end(track, size_m, kTouchdownCloseUp_s);
    const glm::dvec2 end_m = track.place_m(flight.last_row());
    const std::optional<LandingSite>& site = flight.site();
    const bool has_pad = site && !site->is_endless;
    if (has_pad && glm::distance(end_m, {site->x_m, site->pad.y_m}) < kFurthestPad_sizes * size_m) {
        const double half_m = std::min(site->pad.width_m() / 2, kCloseUpReach_sizes * size_m);
        for (const double side : {-1, 1}) extent.take_in({site->x_m + side * half_m, site->pad.y_m});
    }
    extent.low_m.y -= kGroundShown * extent.size_m().y;
    SideView view = view_to_one_scale(extent, plot_px);
    if (has_pad) add_miss(view, *site, end_m);
    view.add_ground(*flight.scenario()->terrain);
    add_last_seconds(view, track);
    if (has_pad) {
        view.name("Touchdown", fmt::format("x from the centre of pad {}", site->number), "height over that pad",
                  {site->x_m, site->pad.y_m});
    } else {
        view.name("Touchdown", "x from the touchdown", "y", {end_m.x, 0});
    }
    return view;
}

SideView docking_view(const PlottedFlight& flight, double size_m, const glm::dvec2& plot_px) {
    constexpr int kCirclePoints = 72;
    Track track = target_track(flight);
    Extent extent = start_near_end(track, size_m, kDockingCloseUp_s);
    extent.take_in({0, 0}, kDockingRange_m);
    SideView view = view_to_one_scale(extent, plot_px);
    Line circle;
    for (int i = 0; i <= kCirclePoints; ++i) {
        const SinCos round = sin_cos(wrap_angle(2 * kPi * i / kCirclePoints));
        circle.push_back(glm::dvec2(round.cos, round.sin) * kDockingRange_m);
    }
    view.add(Series{"docking range", {Role::Pad, 0, 1.6, true}, {circle}});
    view.add(Series{"target", {Role::Series, 6, 2}, {{{0, 0}}}, Mark::Crosses});
    add_last_seconds(view, track);
    view.name("Docking", "ahead of the target", "above the target", {0, 0});
    return view;
}

}  // namespace

std::optional<SideView> close_up_view(const PlottedFlight& flight, const glm::dvec2& plot_px) {
    if (flight.scenario() == nullptr || !flight.has_path()) return std::nullopt;
    if (!flight.stored().telemetry.has_cell(&TelemetryRow::y_m, flight.last_row())) return std::nullopt;
    const double size_m = 2 * outline_radius_m(flight.scenario()->vehicle);
    if (flight.has_met_target() && flight.is_rendezvous()) return docking_view(flight, size_m, plot_px);
    if (flight.has_come_down()) return touchdown_view(flight, size_m, plot_px);
    return std::nullopt;
}

}  // namespace lander

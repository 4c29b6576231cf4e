// Whole flights as seen from the side.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <deque>

#include "analysis/flight_plots/flight_events.hpp"
#include "analysis/flight_plots/flight_plots.hpp"
#include "analysis/flight_plots/flight_views.hpp"

namespace lander {
namespace {

constexpr Pen kTargetPen{Role::Series, 6, 1.2, true};

Track track_of(const PlottedFlight& flight, Signal x_m, Signal y_m) {
    Track track{
        std::move(x_m), std::move(y_m), {}, flight.scenario() != nullptr ? &flight.scenario()->vehicle : nullptr};
    if (flight.has({&TelemetryRow::angle_rad})) {
        const Quantity& angle = *std::ranges::find(quantities(), "angle", &Quantity::id);
        track.angle_deg = signal_of(angle, angle.traces[0], flight.columns());
    }
    return track;
}

/// The terrain, if every flight has a record and all were flown over the same one.
const Terrain* shared_terrain(PlottedFlights flights) {
    const Terrain* shared = nullptr;
    for (const PlottedFlight* flight : flights) {
        if (flight->scenario() == nullptr) return nullptr;
        const Terrain& terrain = *flight->scenario()->terrain;
        if (shared != nullptr && *shared != terrain) return nullptr;
        shared = &terrain;
    }
    return shared;
}

/// Round the paths and their pads. It reaches the ground under them too, unless that is so far down as to hide them.
Extent paths_extent(PlottedFlights flights) {
    constexpr double kFurthestGround_flights = 3;
    constexpr int kSoundings = 200;
    Extent extent;
    for (const PlottedFlight* flight : flights) extent.take_in_track(ground_track(*flight));
    const Terrain* terrain = shared_terrain(flights);
    if (terrain == nullptr) return extent;
    for (const PlottedFlight* flight : flights) {
        if (const std::optional<LandingSite>& site = flight->site()) extent.take_in({site->x_m, site->pad.y_m});
        if (flight->is_rendezvous()) extent.take_in({extent.low_m.x, flight->scenario()->target.y_m.value_or(0)});
    }
    const double size_m = std::max(extent.size_m().y, 2 * outline_radius_m(flights[0]->scenario()->vehicle));
    if (extent.low_m.y - terrain->peak_m() > kFurthestGround_flights * size_m) return extent;
    for (int i = 0; i <= kSoundings; ++i) {
        const double x_m = extent.low_m.x + extent.size_m().x * i / kSoundings;
        extent.take_in({x_m, terrain->height_m(wrap_positive(x_m, terrain->width_m()))});
    }
    return extent;
}

/// One scale for both directions, unless the flights would then be a sliver, or the world would repeat beside them.
glm::dvec2 path_pixel_m(const Extent& extent, const glm::dvec2& plot_px, double world_width_m) {
    constexpr double kLeastStretch = 2.5;
    const glm::dvec2 least_m = SideView::pixel_to_fit_m(extent, plot_px);
    if (least_m.y >= least_m.x) return {std::clamp(world_width_m / plot_px.x, least_m.x, least_m.y), least_m.y};
    const double room = least_m.x / least_m.y;
    return {least_m.x, room < kLeastStretch ? least_m.x : least_m.x / round_step(room / kLeastStretch)};
}

void add_tracks(SideView& view, PlottedFlights flights, std::span<const std::string> labels,
                Track (*track_for)(const PlottedFlight&)) {
    for (std::size_t i = 0; i < flights.size(); ++i) {
        Track track = track_for(*flights[i]);
        track.pen.shade = i;
        view.add_track(track, labels[i]);
    }
    if (flights.size() == 1) view.add_landers(view.tracks()[0]);
}

void mark_apsides(SideView& view, const PlottedFlight& flight) {
    Series marks{"", {Role::Series, 6, 2}, {{}}, Mark::Dots};
    for (const ApsisPass& pass : apsis_passes(flight)) {
        const glm::dvec2 place_m = view.tracks()[0].place_m(pass.row);
        marks.pieces[0].push_back(place_m);
        view.add(ChartLabel{place_m, pass.text(), {0, pass.is_lowest ? 24 : -24}});
    }
    view.add(std::move(marks));
}

}  // namespace

Track ground_track(const PlottedFlight& flight) {
    return track_of(flight, flight.unwrapped_x(), flight.column(&TelemetryRow::y_m));
}

Track target_track(const PlottedFlight& flight) {
    const Scenario& scenario = *flight.scenario();
    const auto place_m = [&scenario, origin_s = flight.base().origin_s](const TelemetryRow& row) {
        return place_from_target_m(scenario, row.time_s - origin_s, {row.x_m, row.y_m});
    };
    return track_of(flight,
                    flight.derived("x from the target", [=](const TelemetryRow& row) { return place_m(row).x; }),
                    flight.derived("y from the target", [=](const TelemetryRow& row) { return place_m(row).y; }));
}

bool are_paths_wide(PlottedFlights flights) {
    if (!std::ranges::all_of(flights, &PlottedFlight::has_path)) return false;
    const glm::dvec2 size_m = paths_extent(flights).size_m();
    return size_m.x > size_m.y;
}

std::optional<SideView> path_view(PlottedFlights flights, std::span<const std::string> labels,
                                  const glm::dvec2& plot_px) {
    if (!std::ranges::all_of(flights, &PlottedFlight::has_path)) return std::nullopt;
    const PlottedFlight& first = *flights[0];
    const Terrain* terrain = shared_terrain(flights);
    Extent extent = paths_extent(flights);
    const glm::dvec2 pixel_m =
        path_pixel_m(extent, plot_px, terrain != nullptr ? terrain->width_m() : std::numeric_limits<double>::max());
    // Room to spare is better as sky than as rock.
    if (terrain != nullptr && extent.low_m.y <= terrain->peak_m())
        extent.high_m.y += (pixel_m.y - SideView::pixel_to_fit_m(extent, plot_px).y) * plot_px.y * 0.85;
    SideView view(extent, pixel_m, plot_px);
    if (terrain != nullptr) view.add_ground(*terrain);
    if (terrain != nullptr && first.is_rendezvous()) {
        const double y_m = first.scenario()->target.y_m.value_or(0);
        view.add(
            Series{"the target's orbit", kTargetPen, {{{view.shown().low_m.x, y_m}, {view.shown().high_m.x, y_m}}}});
    }
    add_tracks(view, flights, labels, ground_track);
    if (flights.size() == 1) mark_apsides(view, first);

    const std::optional<LandingSite>& site = first.site();
    const bool crosses_seam = terrain == nullptr || extent.low_m.x < 0 || extent.high_m.x > terrain->width_m();
    if (progress_for(first) == Progress::WrappedX) {
        view.name("Path", crosses_seam ? "x, continued across the seam" : "x", "y", {0, 0});
    } else if (site && !site->is_endless) {
        view.name("Path", fmt::format("x from pad {}", site->number), "y", {site->x_m, 0});
    } else {
        view.name("Path", "x from the start", "y", {first.stored().unwrapped_x_m(0), 0});
    }
    return view;
}

std::optional<SideView> approach_view(PlottedFlights flights, std::span<const std::string> labels,
                                      const glm::dvec2& plot_px) {
    const auto is_fit = [](const PlottedFlight* flight) { return flight->is_rendezvous() && flight->has_path(); };
    if (!std::ranges::all_of(flights, is_fit)) return std::nullopt;
    Extent extent;
    extent.take_in({0, 0});
    for (const PlottedFlight* flight : flights) extent.take_in_track(target_track(*flight));
    SideView view(extent, path_pixel_m(extent, plot_px, std::numeric_limits<double>::max()), plot_px);
    add_tracks(view, flights, labels, target_track);
    view.add(Series{"target", {Role::Series, 6, 2}, {{{0, 0}}}, Mark::Crosses});
    view.name("As the target sees it", "ahead of the target", "above the target", {0, 0});
    return view;
}

Chart path_chart(std::span<const StoredFlight> flights, std::span<const std::string> labels,
                 const glm::dvec2& plot_size) {
    std::deque<PlottedFlight> plotted;
    std::vector<const PlottedFlight*> pointers;
    for (const StoredFlight& flight : flights) pointers.push_back(&plotted.emplace_back(flight));
    const std::optional<SideView> view = path_view(pointers, labels, plot_size);
    return view ? view->chart() : Chart{"Path", "x (m)", "y (m)"};
}

}  // namespace lander

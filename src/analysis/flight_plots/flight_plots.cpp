#include "analysis/flight_plots/flight_plots.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <set>

#include "analysis/flight_plots/lab_plots.hpp"
#include "lander/io/text.hpp"
#include "lander/sim/math.hpp"
#include "lander/sim/orbit.hpp"

namespace lander {
namespace {

constexpr double kNoValue = std::numeric_limits<double>::quiet_NaN();
constexpr double kLastSeconds_s = 5;

Interval range_of(const Signal& signal) {
    Interval range{std::numeric_limits<double>::max(), std::numeric_limits<double>::lowest()};
    for (std::size_t row = 0; row < signal.base->rows.size(); ++row) {
        const double value = signal.value(row);
        if (!std::isnan(value)) range = {std::min(range.low, value), std::max(range.high, value)};
    }
    return range;
}

TimePlot progress_plot(const PlottedFlight& flight, Progress progress) {
    const Signal x = flight.unwrapped_x();
    const double start_m = x.value(0);
    if (progress == Progress::DistanceFlown) {
        const Signal flown{x.base, "distance flown", [=](std::size_t row) { return (x.value(row) - start_m) / 1000; }};
        return {"x", "Distance over the ground", "distance (km)", 1e-3, {{"", {}, flown}}};
    }
    const std::optional<LandingSite>& site = flight.site();
    const double goal_m = site ? site->x_m : x.value(flight.last_row());
    const double sense = goal_m >= start_m ? 1 : -1;
    const Signal to_go{x.base, "range to go", [=](std::size_t row) { return sense * (goal_m - x.value(row)); }};
    return {"x", "Range to go", "range (m)", 1, {{"", {}, to_go}}};
}

/// Only for a flight that is in orbit at some time, or nearly. An apsis that is far off its scale is left out.
std::optional<TimePlot> apsides_plot(const PlottedFlight& flight) {
    constexpr double kFurthestApoapsis_heights = 50;
    if (!apsides_at(flight, 0)) return std::nullopt;
    const double highest_m = range_of(flight.column(&TelemetryRow::y_m)).high;
    const auto apsis = [&](const char* name, auto height_m) {
        return Signal{&flight.base(), name, [&flight, highest_m, height_m](std::size_t row) {
                          const double apsis_m = height_m(apsides_at(flight, row).value_or(Apsides()));
                          const bool fits = apsis_m >= -highest_m && apsis_m <= kFurthestApoapsis_heights * highest_m;
                          return fits ? apsis_m / 1000 : kNoValue;
                      }};
    };
    const Signal periapsis = apsis("periapsis", [](const Apsides& orbit) { return orbit.periapsis_m; });
    if (range_of(periapsis).size() < 0) return std::nullopt;
    const Signal apoapsis = apsis("apoapsis", [](const Apsides& orbit) { return orbit.apoapsis_m.value_or(kNoValue); });
    const Signal height = flight.derived("y in km", [](const TelemetryRow& row) { return row.y_m / 1000; });
    return TimePlot{"apsides",
                    "Apsides of the orbit",
                    "y (km)",
                    1e-3,
                    {{"lander", {Role::Series, 0}, height},
                     {"apoapsis", {Role::Series, 1, 1.2, true}, apoapsis},
                     {"periapsis", {Role::Series, 2, 1.2, true}, periapsis}}};
}

void add_extra_plots(std::vector<TimePlot>& plots, const PlottedFlight& flight) {
    constexpr std::size_t kLongestTitle = 60;
    std::set<std::string> ids;
    for (const ExtraColumn& column : flight.stored().telemetry.extras) {
        // In lower case, for file systems that do not tell the cases apart.
        const std::string word = "column-" + lower_case(file_word(column.name));
        std::string id = word;
        for (int number = 2; !ids.insert(id).second; ++number) id = fmt::format("{}-{}", word, number);
        const std::string title =
            column.name.size() > kLongestTitle ? printable(column.name.substr(0, kLongestTitle)) + "…" : column.name;
        const Signal signal{&flight.base(), id, [&column](std::size_t row) { return column.values[row]; }};
        const Interval range = range_of(signal);
        const double size = std::max(std::abs(range.low), std::abs(range.high));
        // Its unit is not known, so only a constant is given room.
        plots.push_back({id, title, "", range.size() > 0 ? 0 : (size > 0 ? size / 10 : 1), {{"", {}, signal}}});
    }
}

TimePlot as_one_of(const PlottedFlight& flight, TimePlot plot) {
    plot.time_axis = flight.time_axis();
    if (flight.has({&TelemetryRow::phase})) plot.phases = &flight.base();
    return plot;
}

}  // namespace

Progress progress_for(const PlottedFlight& flight) {
    constexpr double kLargestJump_flights = 10;
    if (!flight.has({&TelemetryRow::x_m})) return Progress::WrappedX;
    const bool is_hidden = range_of(flight.column(&TelemetryRow::x_m)).size() >
                           kLargestJump_flights * std::max(range_of(flight.unwrapped_x()).size(), 1.0);
    if (!flight.is_on_round_world() && !is_hidden) return Progress::WrappedX;
    return flight.has_come_down() ? Progress::RangeToGo : Progress::DistanceFlown;
}

std::vector<TimePlot> plots_of(const PlottedFlight& flight, Progress progress) {
    const Telemetry& telemetry = flight.stored().telemetry;
    std::vector<TimePlot> plots;
    for (const Quantity& quantity : quantities(telemetry.column_set)) {
        TimePlot plot = plot_of(quantity, flight.columns(), telemetry.missing);
        if (plot.lines.empty()) continue;
        const bool is_replaced = quantity.wrap == Wrap::World && progress != Progress::WrappedX;
        plots.push_back(is_replaced ? progress_plot(flight, progress) : std::move(plot));
    }
    if (std::optional<TimePlot> apsides = apsides_plot(flight)) plots.push_back(std::move(*apsides));
    if (std::optional<TimePlot> stuck = stuck_pair_plot(flight)) plots.push_back(std::move(*stuck));
    std::ranges::move(navigation_plots(flight), std::back_inserter(plots));
    add_extra_plots(plots, flight);
    for (TimePlot& plot : plots) plot = as_one_of(flight, std::move(plot));
    return plots;
}

std::vector<TimePlot> ending_plots_of(const PlottedFlight& flight) {
    using Log = TelemetryRow;
    const Interval span_s = flight.base().span_s();
    std::vector<TimePlot> plots;
    const auto add = [&](TimePlot plot, Signal signal, std::vector<double> limits) {
        plot.lines = {{"", {}, std::move(signal)}};
        if (flight.scenario() != nullptr) plot.limits = std::move(limits);
        plot.span_s = {std::max(span_s.low, span_s.high - kLastSeconds_s), span_s.high};
        plots.push_back(as_one_of(flight, std::move(plot)));
    };
    if (flight.has_met_target() && has_group(flight.stored().telemetry.column_set, ColumnSet::WithTarget)) {
        if (flight.has({&Log::target_range_m}))
            add({"last-range", "Range", "range (m)", 0.1}, flight.column(&Log::target_range_m), {});
        if (flight.has({&Log::target_speed_mps})) {
            add({"last-speed", "Relative speed", "speed (m/s)", 0.1}, flight.column(&Log::target_speed_mps),
                {kDockingSpeed_mps});
        }
    }
    if (!flight.has_come_down()) return plots;
    const Limits limits = flight.scenario() != nullptr ? flight.scenario()->limits : Limits();
    if (flight.has({&Log::vy_mps}))
        add({"last-vy", "Vertical velocity", "vy (m/s)", 0.1}, flight.column(&Log::vy_mps), {-limits.vertical_mps});
    if (flight.has({&Log::vx_mps})) {
        add({"last-vx", "Horizontal velocity", "vx (m/s)", 0.1}, flight.column(&Log::vx_mps),
            {-limits.horizontal_mps, limits.horizontal_mps});
    }
    if (flight.has({&Log::angle_rad, &Log::pitch_rad})) {
        const auto tilt_deg = [](const Log& row) {
            return degrees(std::acos(std::cos(row.angle_rad) * std::cos(row.pitch_rad)));
        };
        add({"last-tilt", "Tilt", "tilt (°)", 1}, flight.derived("tilt", tilt_deg), {limits.tilt_deg});
    }
    return plots;
}

std::optional<Apsides> apsides_at(const PlottedFlight& flight, std::size_t row) {
    if (!flight.is_on_round_world() || !flight.has({&TelemetryRow::y_m, &TelemetryRow::vx_mps, &TelemetryRow::vy_mps}))
        return std::nullopt;
    const World& world = flight.scenario()->world;
    const TelemetryRow& at = flight.base().rows[row];
    const Orbit orbit(world, {0, at.y_m}, {at.vx_mps, at.vy_mps});
    const std::optional<double> apoapsis_m = orbit.apoapsis_m();
    return Apsides{orbit.periapsis_m() - world.radius_m,
                   apoapsis_m ? std::optional(*apoapsis_m - world.radius_m) : std::nullopt};
}

std::string file_word(std::string text) {
    constexpr std::size_t kLongestWord = 60;
    text.resize(std::min(text.size(), kLongestWord));
    std::ranges::replace_if(
        text, [](char letter) { return std::isalnum(static_cast<unsigned char>(letter)) == 0 && letter != '-'; }, '_');
    return text;
}

}  // namespace lander

// What there is to plot of a flight.
#pragma once

#include <span>

#include "lander/analysis/chart.hpp"
#include "lander/io/stored_flight.hpp"

namespace lander {

/// One line of a time chart: the column `field`, less the column `minus` if that is set.
struct Trace {
    std::string_view label;
    TelemetryField field = nullptr;
    TelemetryField setpoint = nullptr;  ///< Drawn over it, dashed.
    TelemetryField minus = nullptr;
};

/// Where a quantity jumps, so that its line must break: at the world's seam, or at half a turn.
enum class Wrap { Never, World, Angle };

/// What one time chart shows.
struct Quantity {
    std::string_view id;  ///< For file names.
    std::string_view title;
    std::string_view axis;  ///< With its unit.
    std::vector<Trace> traces;
    double scale = 1;       ///< From the column's unit to the axis's.
    double least_span = 1;  ///< Of the axis, in its unit.
    Wrap wrap = Wrap::Never;
};

/// The first six are the course's: x, y, vx, vy, throttle and angle.
std::span<const Quantity> quantities(ColumnSet set = ColumnSet::Usual);
inline constexpr std::size_t kCourseQuantities = 6;

/// Thinned to `buckets` stretches, and broken at each wrap.
std::vector<Line> trace_lines(Rows rows, const Quantity& quantity, const Trace& trace, int buckets);

/// The quantity against time, with the phases shaded. Leaves out what needs a `missing` column.
Chart time_chart(Rows rows, const Quantity& quantity, std::span<const TelemetryField> missing, int buckets);

/// The paths over the terrain, on a plot of this size. x and y have one scale, unless the title says otherwise. One
/// flight gets its lander drawn too.
Chart path_chart(std::span<const StoredFlight> flights, std::span<const std::string> labels,
                 const glm::dvec2& plot_size);

}  // namespace lander

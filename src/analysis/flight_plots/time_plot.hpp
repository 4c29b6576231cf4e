// A plot against time that can be drawn in any detail: coarsely for a picture, and row by row for a page that zooms.
#pragma once

#include <functional>
#include <limits>

#include "lander/analysis/flight_charts.hpp"

namespace lander {

/// When each row of a log was taken.
struct TimeBase {
    explicit TimeBase(Rows all_rows, double zero_s = 0, std::vector<std::size_t> rows_after_gaps = {});

    Rows rows;
    double origin_s;                  ///< What is plotted as 0.
    std::vector<std::size_t> breaks;  ///< The rows that come after missing ones, in order.
    std::vector<double> times_s;      ///< From the origin. They are read much faster from here than from the rows.
    std::span<const std::string> phase_names{};  ///< By code, from the record.

    double time_s(std::size_t row) const { return times_s[row]; }
    Interval span_s() const { return {time_s(0), time_s(rows.size() - 1)}; }
    std::size_t row_by(double plotted_s) const { return row_at(rows, plotted_s + origin_s); }
};

/// A figure that each row has.
struct Signal {
    const TimeBase* base = nullptr;
    std::string key;                           ///< Signals of one base and one key are the same.
    std::function<double(std::size_t)> value;  ///< NaN where there is none.
    std::function<bool(std::size_t before, std::size_t after)> jumps{};  ///< Its line must break between them.
};

struct RowRange {
    std::size_t first = 0;
    std::size_t end = std::numeric_limits<std::size_t>::max();
};

struct Detail {
    static constexpr int kEveryRow = std::numeric_limits<int>::max();

    int buckets = kEveryRow;
    RowRange rows{};
    std::vector<RowRange> unthinned{};  ///< In order of their first rows.
};

std::vector<Line> lines_of(const Signal& signal, const Detail& detail);

struct TimeLine {
    std::string label;
    Pen pen;
    Signal signal;
};

struct TimePlot {
    std::string id;  ///< For its file's name.
    std::string title;
    std::string axis;
    double least_span = 1e-6;
    std::vector<TimeLine> lines{};
    std::vector<double> limits{};
    std::optional<Interval> span_s{};  ///< If it is not to show the whole flight.
    const TimeBase* phases = nullptr;  ///< Whose phases are shaded.
    std::string time_axis = "time (s)";
};

inline constexpr Pen kLimitPen{Role::Series, 1, 1.2, true};

/// Gives a column's values, in its own unit.
using ColumnSource = std::function<Signal(TelemetryField)>;

/// Straight from the rows. `base` must outlive the signal.
Signal column_of(const TimeBase& base, TelemetryField field);
Signal signal_of(const Quantity& quantity, const Trace& trace, const ColumnSource& columns);
/// Leaves out what needs a `missing` column.
TimePlot plot_of(const Quantity& quantity, const ColumnSource& columns, std::span<const TelemetryField> missing);

/// A phase that is briefer than one of the buckets is left to the one before it. Missing rows have no phase.
std::vector<Band> phase_bands(const TimeBase& base, int buckets);

/// The span of time that the plot shows.
Interval span_of(const TimePlot& plot);
/// It has no bands.
Chart chart_of(const TimePlot& plot, int buckets);

}  // namespace lander

#include "analysis/flight_plots/time_plot.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "lander/sim/math.hpp"

namespace lander {
namespace {

bool wraps_between(Wrap wrap, const TelemetryRow& before, const TelemetryRow& after, double change) {
    constexpr double kLeastWrap_m = 0.9;  // no world is under 1 m wide
    switch (wrap) {
        case Wrap::Never: return false;
        case Wrap::World: return std::abs(change - (after.downrange_m - before.downrange_m)) > kLeastWrap_m;
        case Wrap::Angle: return std::abs(change) > kPi;
    }
    return false;
}

/// Takes the stretches of missing rows out of the bands.
std::vector<Band> without_breaks(const std::vector<Band>& bands, const TimeBase& base, double briefest_s) {
    std::vector<Band> parts;
    auto next = base.breaks.begin();
    for (Band band : bands) {
        for (; next != base.breaks.end() && base.time_s(*next) <= band.x.high; ++next) {
            const Interval missing{base.time_s(*next - 1), base.time_s(*next)};
            if (missing.size() < briefest_s) continue;
            parts.emplace_back(band).x.high = missing.low;
            band.x.low = missing.high;
        }
        parts.push_back(band);
    }
    return parts;
}

std::string phase_label(const TimeBase& base, std::size_t code) {
    if (code < kPhaseNames.size()) return std::string(kPhaseNames[code]);
    return code < base.phase_names.size() ? base.phase_names[code] : std::to_string(code);
}

}  // namespace

TimeBase::TimeBase(Rows all_rows, double zero_s, std::vector<std::size_t> rows_after_gaps)
    : rows(all_rows), origin_s(zero_s), breaks(std::move(rows_after_gaps)), times_s(rows.size()) {
    std::ranges::transform(rows, times_s.begin(), [&](const TelemetryRow& row) { return row.time_s - origin_s; });
}

std::vector<Line> lines_of(const Signal& signal, const Detail& detail) {
    const TimeBase& base = *signal.base;
    const std::size_t end = std::min(detail.rows.end, base.rows.size());
    LineThinner thinner({base.time_s(detail.rows.first), base.time_s(end - 1)}, detail.buckets);
    auto next_break = std::ranges::upper_bound(base.breaks, detail.rows.first);
    auto unthinned = detail.unthinned.begin();
    std::optional<std::size_t> before;
    std::size_t drawn = 0;  // since the pen was last lifted for an empty cell
    for (std::size_t row = detail.rows.first; row < end; ++row) {
        if (next_break != base.breaks.end() && *next_break == row) {
            thinner.lift_pen();
            ++next_break;
        }
        const double value = signal.value(row);
        if (std::isnan(value)) {
            // A column that is filled only now and then is still a line.
            if (drawn > 1) {
                thinner.lift_pen();
                drawn = 0;
            }
            continue;
        }
        ++drawn;
        if (before && signal.jumps && signal.jumps(*before, row)) thinner.lift_pen();
        before = row;
        while (unthinned != detail.unthinned.end() && unthinned->end <= row) ++unthinned;
        if (detail.buckets == Detail::kEveryRow || (unthinned != detail.unthinned.end() && unthinned->first <= row)) {
            thinner.keep({base.time_s(row), value});
        } else {
            thinner.add({base.time_s(row), value});
        }
    }
    return thinner.finish();
}

Signal column_of(const TimeBase& base, TelemetryField field) {
    const auto value = [rows = base.rows, field](std::size_t row) {
        // A column's cells are too far apart for the processor to fetch ahead by itself.
        constexpr std::size_t kRowsAhead = 16;
        __builtin_prefetch(&(rows[std::min(row + kRowsAhead, rows.size() - 1)].*field));
        return rows[row].*field;
    };
    return {&base, std::string(name_of(field)), value};
}

Signal signal_of(const Quantity& quantity, const Trace& trace, const ColumnSource& columns) {
    Signal signal = columns(trace.field);
    if (trace.minus != nullptr) {
        const Signal minus = columns(trace.minus);
        signal.key += " - " + minus.key;
        signal.value = [whole = signal.value, less = minus.value](std::size_t row) { return whole(row) - less(row); };
    }
    if (quantity.scale != 1) {
        signal.key += fmt::format(" * {}", quantity.scale);
        signal.value = [plain = signal.value, scale = quantity.scale](std::size_t row) { return plain(row) * scale; };
    }
    if (quantity.wrap == Wrap::Never) return signal;
    signal.jumps = [rows = signal.base->rows, wrap = quantity.wrap, field = trace.field](std::size_t a, std::size_t b) {
        return wraps_between(wrap, rows[a], rows[b], rows[b].*field - rows[a].*field);
    };
    return signal;
}

TimePlot plot_of(const Quantity& quantity, const ColumnSource& columns, std::span<const TelemetryField> missing) {
    const auto has = [&](TelemetryField field) { return std::ranges::find(missing, field) == missing.end(); };
    TimePlot plot{std::string(quantity.id), std::string(quantity.title), std::string(quantity.axis),
                  quantity.least_span};
    const std::size_t count = quantity.traces.size();
    for (std::size_t i = 0; i < count; ++i) {
        const Trace& trace = quantity.traces[i];
        if (!has(trace.field) || !has(trace.minus)) continue;
        const bool has_setpoint = trace.setpoint != nullptr && has(trace.setpoint);
        const std::string label(trace.label);
        plot.lines.push_back(
            {count > 1 || has_setpoint ? label : "", {Role::Series, i}, signal_of(quantity, trace, columns)});
        if (!has_setpoint) continue;
        plot.lines.push_back({count > 1 ? label + " commanded" : "commanded",
                              {Role::Series, count + i, 1.2, true},
                              signal_of(quantity, {{}, trace.setpoint}, columns)});
    }
    if (!plot.lines.empty() && has(&TelemetryRow::phase)) plot.phases = plot.lines[0].signal.base;
    return plot;
}

std::vector<Band> phase_bands(const TimeBase& base, int buckets) {
    constexpr double kLargestCode = 1e3;  // an edited log may hold any number
    const double briefest_s = base.span_s().size() / buckets;
    std::vector<Band> bands;
    for (std::size_t row = 0; row < base.rows.size(); ++row) {
        if (std::isnan(base.rows[row].phase)) continue;
        const auto code = static_cast<std::size_t>(std::clamp(base.rows[row].phase, 0.0, kLargestCode));
        const double time_s = base.time_s(row);
        if (!bands.empty()) bands.back().x.high = time_s;
        if (!bands.empty() && bands.back().shade == code) continue;
        if (bands.size() > 1 && bands.back().x.size() <= briefest_s) {
            bands.pop_back();
            bands.back().x.high = time_s;
            if (bands.back().shade == code) continue;
        }
        bands.push_back({{time_s, time_s}, code, phase_label(base, code)});
    }
    return without_breaks(bands, base, briefest_s);
}

Interval span_of(const TimePlot& plot) {
    if (plot.span_s) return *plot.span_s;
    Interval span = plot.lines.at(0).signal.base->span_s();
    for (const TimeLine& line : plot.lines) {
        const Interval own = line.signal.base->span_s();
        span = {std::min(span.low, own.low), std::max(span.high, own.high)};
    }
    return span;
}

Chart chart_of(const TimePlot& plot, int buckets) {
    Chart chart{plot.title, plot.time_axis, plot.axis};
    chart.least_y_span = plot.least_span;
    if (plot.lines.empty()) return chart;
    const Interval span = span_of(plot);
    chart.x_range = span;
    for (const auto& [label, pen, signal] : plot.lines) {
        const TimeBase& base = *signal.base;
        const RowRange rows = plot.span_s ? RowRange{base.row_by(span.low), base.row_by(span.high) + 2} : RowRange();
        chart.series.push_back({label, pen, lines_of(signal, {buckets, rows})});
    }
    if (!plot.limits.empty()) chart.series.push_back({"limit", kLimitPen, {}});
    for (const double limit : plot.limits)
        chart.series.back().pieces.push_back({{span.low, limit}, {span.high, limit}});
    return chart;
}

}  // namespace lander

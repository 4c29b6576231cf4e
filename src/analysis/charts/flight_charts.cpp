#include "lander/analysis/flight_charts.hpp"

#include <algorithm>
#include <cmath>

#include "lander/sim/math.hpp"

namespace lander {
namespace {

using Row = TelemetryRow;

bool wraps_between(Wrap wrap, const Row& before, const Row& after, double change) {
    constexpr double kLeastWrap_m = 0.9;  // no world is under 1 m wide
    switch (wrap) {
        case Wrap::Never: return false;
        case Wrap::World: return std::abs(change - (after.downrange_m - before.downrange_m)) > kLeastWrap_m;
        case Wrap::Angle: return std::abs(change) > kPi;
    }
    return false;
}

/// A phase too brief to see is left to the one before it.
std::vector<Band> phase_bands(Rows rows, int buckets) {
    constexpr double kLargestCode = 1e3;  // an edited log may hold any number
    const double briefest_s = (rows.back().time_s - rows.front().time_s) / buckets;
    std::vector<Band> bands;
    for (const Row& row : rows) {
        if (std::isnan(row.phase)) continue;
        const auto code = static_cast<std::size_t>(std::clamp(row.phase, 0.0, kLargestCode));
        if (!bands.empty()) bands.back().x.high = row.time_s;
        if (!bands.empty() && bands.back().shade == code) continue;
        if (bands.size() > 1 && bands.back().x.size() < briefest_s) {
            bands.pop_back();
            bands.back().x.high = row.time_s;
            if (bands.back().shade == code) continue;
        }
        bands.push_back({{row.time_s, row.time_s},
                         code,
                         code < kPhaseNames.size() ? std::string(kPhaseNames[code]) : std::to_string(code)});
    }
    return bands;
}

const std::vector<Quantity>& all_quantities() {
    constexpr double kDegrees = degrees(1);
    static const std::vector<Quantity> all{
        {"x", "Horizontal position", "x (m)", {{"x", &Row::x_m}}, 1, 1, Wrap::World},
        {"y", "Vertical position", "y (m)", {{"y", &Row::y_m}}},
        {"vx", "Horizontal velocity", "vx (m/s)", {{"vx", &Row::vx_mps}}, 1, 0.1},
        {"vy", "Vertical velocity", "vy (m/s)", {{"vy", &Row::vy_mps}}, 1, 0.1},
        {"throttle", "Throttle", "throttle (%)", {{"throttle", &Row::throttle, &Row::throttle_command}}, 100, 10},
        {"angle",
         "Angle",
         "angle (°)",
         {{"angle", &Row::angle_rad, &Row::desired_angle_rad}},
         kDegrees,
         1,
         Wrap::Angle},
        {"altitude", "Altitude", "altitude (m)", {{"altitude", &Row::altitude_m}}},
        {"fuel", "Fuel", "fuel (kg)", {{"fuel", &Row::fuel_kg}}},
        {"pitch-yaw",
         "Pitch and yaw",
         "angle (°)",
         {{"pitch", &Row::pitch_rad, &Row::desired_pitch_rad}, {"yaw", &Row::yaw_rad, &Row::desired_yaw_rad}},
         kDegrees,
         1,
         Wrap::Angle},
        {"rates",
         "Body rates",
         "rate (°/s)",
         {{"roll", &Row::roll_rate_radps}, {"pitch", &Row::pitch_rate_radps}, {"yaw", &Row::yaw_rate_radps}},
         kDegrees},
        {"thrusters",
         "Thruster use",
         "level (%)",
         {{"right - left", &Row::rcs_right, nullptr, &Row::rcs_left},
          {"front - back", &Row::rcs_front, nullptr, &Row::rcs_back},
          {"yaw left - right", &Row::rcs_yaw_left, nullptr, &Row::rcs_yaw_right}},
         100},
        {"range", "Range to the target", "range (m)", {{"range", &Row::target_range_m}}},
        {"closing",
         "Speed relative to the target",
         "speed (m/s)",
         {{"closing", &Row::target_closing_mps}, {"whole", &Row::target_speed_mps}}},
    };
    return all;
}

}  // namespace

std::span<const Quantity> quantities(ColumnSet set) {
    // For every ColumnSet, by its value.
    static const auto lists = [] {
        std::vector<std::vector<Quantity>> made(static_cast<std::size_t>(kEveryColumnGroup) + 1);
        for (std::size_t each = 0; each < made.size(); ++each) {
            for (const Quantity& quantity : all_quantities()) {
                if (has_group(static_cast<ColumnSet>(each), group_of(quantity.traces[0].field)))
                    made[each].push_back(quantity);
            }
        }
        return made;
    }();
    return lists.at(static_cast<std::size_t>(set));
}

std::vector<Line> trace_lines(Rows rows, const Quantity& quantity, const Trace& trace, int buckets) {
    LineThinner thinner({rows.front().time_s, rows.back().time_s}, buckets);
    const Row* before = nullptr;
    std::size_t drawn = 0;  // since the pen was last lifted for a gap
    for (const Row& row : rows) {
        const double value = (row.*trace.field - (trace.minus != nullptr ? row.*trace.minus : 0)) * quantity.scale;
        if (std::isnan(value)) {
            // A lone point would not show, so it is joined to the next.
            if (drawn > 1) {
                thinner.lift_pen();
                drawn = 0;
            }
            continue;
        }
        ++drawn;
        if (before != nullptr && wraps_between(quantity.wrap, *before, row, row.*trace.field - before->*trace.field)) {
            thinner.lift_pen();
        }
        thinner.add({row.time_s, value});
        before = &row;
    }
    return thinner.finish();
}

Chart time_chart(Rows rows, const Quantity& quantity, std::span<const TelemetryField> missing, int buckets) {
    const auto has = [&](TelemetryField field) {
        return std::find(missing.begin(), missing.end(), field) == missing.end();
    };
    Chart chart{std::string(quantity.title), "time (s)", std::string(quantity.axis)};
    chart.least_y_span = quantity.least_span;
    if (rows.empty()) return chart;
    const std::size_t count = quantity.traces.size();
    for (std::size_t i = 0; i < count; ++i) {
        const Trace& trace = quantity.traces[i];
        if (!has(trace.field) || !has(trace.minus)) continue;
        const bool has_setpoint = trace.setpoint != nullptr && has(trace.setpoint);
        const std::string label(trace.label);
        chart.series.push_back(
            {count > 1 || has_setpoint ? label : "", {Role::Series, i}, trace_lines(rows, quantity, trace, buckets)});
        if (!has_setpoint) continue;
        chart.series.push_back({count > 1 ? label + " commanded" : "commanded",
                                {Role::Series, count + i, 1.2, true},
                                trace_lines(rows, quantity, {{}, trace.setpoint}, buckets)});
    }
    if (has(&Row::phase)) chart.bands = phase_bands(rows, buckets);
    return chart;
}

}  // namespace lander

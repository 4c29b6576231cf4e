#include "lander/analysis/flight_charts.hpp"

#include "analysis/flight_plots/time_plot.hpp"
#include "lander/sim/math.hpp"

namespace lander {
namespace {

using Row = TelemetryRow;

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
        {"firings", "Thruster firings so far", "firings", {{"firings", &Row::rcs_firings}}},
        {"thruster-fuel", "Thruster fuel so far", "fuel (kg)", {{"fuel", &Row::rcs_fuel_kg}}, 1, 0.01},
        {"stroke",
         "Stroke of the legs",
         "stroke (m)",
         {{"left", &Row::stroke_left_m}, {"right", &Row::stroke_right_m}},
         1,
         0.1},
        {"translation",
         "Translation on the jets",
         "level (%)",
         {{"body X", &Row::translate_x}, {"body Y", &Row::translate_y}},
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
    const TimeBase base{rows};
    return lines_of(signal_of(quantity, trace, std::bind_front(column_of, std::cref(base))), {buckets});
}

Chart time_chart(Rows rows, const Quantity& quantity, std::span<const TelemetryField> missing, int buckets) {
    const TimeBase base{rows};
    TimePlot plot = plot_of(quantity, std::bind_front(column_of, std::cref(base)), missing);
    if (rows.empty()) plot.lines.clear();
    Chart chart = chart_of(plot, buckets);
    if (plot.phases != nullptr && !rows.empty()) chart.bands = phase_bands(base, buckets);
    return chart;
}

}  // namespace lander

#include "lander/analysis/step_response.hpp"

#include <algorithm>

#include "analysis/logged_axes.hpp"

namespace lander {

StepMetrics measure_step(const Line& response) {
    StepGauge gauge;
    for (const glm::dvec2& point : response) gauge.add(point.x, point.y);
    return gauge.metrics();
}

std::vector<AxisWatch> watch_axes(const Telemetry& telemetry, std::span<const std::size_t> rows_after_gaps) {
    std::vector<AxisWatch> watches;
    for (const LoggedAxis& axis : kLoggedAxes) {
        AxisWatch& watch = watches.emplace_back(axis.name);
        if (!telemetry.has(axis.angle) || !telemetry.has(axis.command)) continue;
        for (std::size_t i = 0; i < telemetry.rows.size(); ++i) {
            const TelemetryRow& row = telemetry.rows[i];
            const auto take = std::ranges::binary_search(rows_after_gaps, i) ? &AxisWatch::resume : &AxisWatch::add;
            (watch.*take)(row.time_s, row.*axis.angle, row.*axis.command);
        }
    }
    return watches;
}

std::vector<AttitudeStep> steps_in_order(std::span<const AxisWatch> axes,
                                         std::vector<AttitudeStep> (AxisWatch::*steps_of)() const) {
    std::vector<AttitudeStep> steps;
    for (const AxisWatch& axis : axes) std::ranges::copy((axis.*steps_of)(), std::back_inserter(steps));
    std::ranges::stable_sort(steps, {}, &AttitudeStep::time_s);
    return steps;
}

std::vector<AttitudeStep> find_attitude_steps(const Telemetry& telemetry) {
    return steps_in_order(watch_axes(telemetry), &AxisWatch::steps);
}

}  // namespace lander

#include "lander/analysis/step_response.hpp"

#include <algorithm>
#include <cmath>

#include "lander/sim/math.hpp"

namespace lander {
namespace {

// The textbook definitions, as shares of the step.
constexpr double kRiseFrom = 0.1;
constexpr double kRiseTo = 0.9;
constexpr double kSettlingBand = 0.02;

// These tell a step from steering. With less, a report would list a pilot's every correction.
constexpr double kSmallestStep_rad = radians(0.5);
constexpr double kShortestHold_s = 0.5;
constexpr double kSteadyShare = 0.01;  // of the step: a command that wanders less is holding

double crossing_s(const glm::dvec2& before, const glm::dvec2& after, double level) {
    return before.x + (after.x - before.x) * (level - before.y) / (after.y - before.y);
}

std::optional<double> first_reaches_s(const Line& response, double level) {
    for (std::size_t i = 1; i < response.size(); ++i) {
        if (response[i - 1].y < level && response[i].y >= level) return crossing_s(response[i - 1], response[i], level);
    }
    return std::nullopt;
}

/// One axis of a log.
struct AxisLog {
    const std::vector<TelemetryRow>& rows;
    TelemetryField angle;
    TelemetryField command;

    double error_rad(std::size_t row) const { return wrap_angle(rows[row].*command - rows[row].*angle); }
    double command_moved_rad(std::size_t from, std::size_t to) const {
        return std::abs(wrap_angle(rows[to].*command - rows[from].*command));
    }

    /// The command was steady, and has just jumped away from the attitude. The first row counts as a jump.
    bool starts_step(std::size_t row) const {
        const double size_rad = std::abs(error_rad(row));
        const bool jumped = row < 1 || command_moved_rad(row - 1, row) >= kSmallestStep_rad;
        const bool was_steady = row < 2 || command_moved_rad(row - 2, row - 1) <= kSteadyShare * size_rad;
        return size_rad >= kSmallestStep_rad && jumped && was_steady;
    }

    /// A point for each row, for as long as the command holds.
    Line response_from(std::size_t first) const {
        const double size_rad = error_rad(first);
        const double steady_rad = kSteadyShare * std::abs(size_rad);
        double left_rad = size_rad;  // summed row by row, so that it does not wrap
        Line response{{rows[first].time_s, 0}};
        for (std::size_t row = first + 1; row < rows.size() && command_moved_rad(first, row) <= steady_rad; ++row) {
            left_rad -= wrap_angle(rows[row].*angle - rows[row - 1].*angle);
            response.emplace_back(rows[row].time_s, 1 - left_rad / size_rad);
        }
        return response;
    }
};

void find_steps(const AxisLog& log, std::string_view axis, std::vector<AttitudeStep>& steps) {
    for (std::size_t row = 0; row < log.rows.size(); ++row) {
        if (!log.starts_step(row)) continue;
        const Line response = log.response_from(row);
        if (response.back().x - response.front().x >= kShortestHold_s) {
            steps.push_back({axis, response.front().x, log.error_rad(row), measure_step(response)});
        }
        row += response.size() - 1;
    }
}

}  // namespace

StepMetrics measure_step(const Line& response) {
    StepMetrics metrics;
    const std::optional<double> rising_s = first_reaches_s(response, kRiseFrom);
    const std::optional<double> risen_s = first_reaches_s(response, kRiseTo);
    if (rising_s && risen_s) metrics.rise_s = *risen_s - *rising_s;
    for (const glm::dvec2& point : response) metrics.overshoot = std::max(metrics.overshoot, point.y - 1);
    // It has settled at the last crossing into the band, unless it ends outside.
    const auto outside = std::find_if(response.rbegin(), response.rend(),
                                      [](const glm::dvec2& point) { return std::abs(point.y - 1) > kSettlingBand; });
    if (outside != response.rbegin() && outside != response.rend()) {
        metrics.settling_s =
            crossing_s(*outside, *(outside - 1), 1 + std::copysign(kSettlingBand, outside->y - 1)) - response.front().x;
    }
    return metrics;
}

std::vector<AttitudeStep> find_attitude_steps(const Telemetry& telemetry) {
    std::vector<AttitudeStep> steps;
    const auto search = [&](std::string_view axis, TelemetryField angle, TelemetryField command) {
        if (telemetry.has(angle) && telemetry.has(command)) find_steps({telemetry.rows, angle, command}, axis, steps);
    };
    search("roll", &TelemetryRow::angle_rad, &TelemetryRow::desired_angle_rad);
    search("pitch", &TelemetryRow::pitch_rad, &TelemetryRow::desired_pitch_rad);
    search("yaw", &TelemetryRow::yaw_rad, &TelemetryRow::desired_yaw_rad);
    std::stable_sort(steps.begin(), steps.end(),
                     [](const AttitudeStep& a, const AttitudeStep& b) { return a.time_s < b.time_s; });
    return steps;
}

}  // namespace lander

#include "lander/analysis/step_response.hpp"

#include <algorithm>
#include <cmath>

#include "lander/sim/math.hpp"

namespace lander {
namespace {

constexpr double kSettlingBand = 0.02;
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

void find_steps(const std::vector<TelemetryRow>& rows, std::string_view axis, TelemetryField angle,
                TelemetryField command, std::vector<AttitudeStep>& steps) {
    const auto moved_rad = [&](std::size_t from, std::size_t to) {
        return std::abs(wrap_angle(rows[to].*command - rows[from].*command));
    };
    for (std::size_t first = 0; first < rows.size(); ++first) {
        const double goal_rad = rows[first].*command;
        double left_rad = wrap_angle(goal_rad - rows[first].*angle);
        const double size_rad = left_rad;
        const double steady_rad = kSteadyShare * std::abs(size_rad);
        if (std::abs(size_rad) < kSmallestStep_rad || (first > 0 && moved_rad(first - 1, first) < kSmallestStep_rad) ||
            (first > 1 && moved_rad(first - 2, first - 1) > steady_rad)) {
            continue;
        }
        Line response{{rows[first].time_s, 0}};
        std::size_t next = first + 1;
        for (; next < rows.size() && moved_rad(first, next) <= steady_rad; ++next) {
            left_rad -= wrap_angle(rows[next].*angle - rows[next - 1].*angle);
            response.emplace_back(rows[next].time_s, 1 - left_rad / size_rad);
        }
        if (response.back().x - response.front().x >= kShortestHold_s) {
            steps.push_back({axis, rows[first].time_s, size_rad, measure_step(response)});
        }
        first = next - 1;
    }
}

}  // namespace

StepMetrics measure_step(const Line& response) {
    StepMetrics metrics;
    const std::optional<double> tenth_s = first_reaches_s(response, 0.1);
    const std::optional<double> nine_tenths_s = first_reaches_s(response, 0.9);
    if (tenth_s && nine_tenths_s) metrics.rise_s = *nine_tenths_s - *tenth_s;
    for (const glm::dvec2& point : response) metrics.overshoot = std::max(metrics.overshoot, point.y - 1);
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
        if (telemetry.has(angle) && telemetry.has(command)) find_steps(telemetry.rows, axis, angle, command, steps);
    };
    search("roll", &TelemetryRow::angle_rad, &TelemetryRow::desired_angle_rad);
    search("pitch", &TelemetryRow::pitch_rad, &TelemetryRow::desired_pitch_rad);
    search("yaw", &TelemetryRow::yaw_rad, &TelemetryRow::desired_yaw_rad);
    std::stable_sort(steps.begin(), steps.end(),
                     [](const AttitudeStep& a, const AttitudeStep& b) { return a.time_s < b.time_s; });
    return steps;
}

}  // namespace lander

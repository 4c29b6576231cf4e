// How well the attitude follows a step in its command.
#pragma once

#include "lander/analysis/chart.hpp"
#include "lander/io/telemetry_reader.hpp"

namespace lander {

/// Times are interpolated between samples. A time is unset if the response never gets that far.
struct StepMetrics {
    std::optional<double> rise_s;      ///< From 10% of the step to 90%.
    double overshoot = 0;              ///< As a share of the step.
    std::optional<double> settling_s;  ///< Until it stays within 2% of the step.
};

/// Each point is a time, and the share of the step made by then: from 0 towards 1.
StepMetrics measure_step(const Line& response);

struct AttitudeStep {
    std::string_view axis;
    double time_s = 0;
    double size_rad = 0;
    StepMetrics metrics;
};

/// Each time that a steady command jumps half a degree or more from the attitude and holds for half a second, in order
/// of time. A disturbed start counts.
std::vector<AttitudeStep> find_attitude_steps(const Telemetry& telemetry);

}  // namespace lander

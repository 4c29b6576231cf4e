// How well the attitude follows a step in its command.
#pragma once

#include "lander/analysis/chart.hpp"
#include "lander/io/telemetry_reader.hpp"
#include "lander/sim/step_metrics.hpp"

namespace lander {

/// Each point is a time, and the share of the step made by then: from 0 towards 1.
StepMetrics measure_step(const Line& response);

/// Each time that a steady command jumps half a degree or more from the attitude and holds for half a second, in order
/// of time. A disturbed start counts.
std::vector<AttitudeStep> find_attitude_steps(const Telemetry& telemetry);

}  // namespace lander

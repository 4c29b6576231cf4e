// Searches for PD gains, by flying attitude steps with the real tick.
#pragma once

#include "lander/analysis/step_response.hpp"

namespace lander {

/// The cost of a step, in seconds: settling time + overshoot_weight · overshoot in percent + fuel_weight · the RCS
/// fuel, counted as seconds of one thruster at full level.
struct TuningGoal {
    double step_deg = 10;
    double overshoot_weight = 0.1;
    double fuel_weight = 0.5;
};

/// The attitude loop as a linear second-order system. It is one until a thruster or the turn rate reaches its limit.
struct LoopShape {
    double frequency_radps = 0;
    double damping_ratio = 0;
};
LoopShape loop_shape(double kp, double kd, double inertia_kgm2, double damping_ps);

struct AxisTrial {
    LoopShape shape;
    StepMetrics metrics;
    double fuel_kg = 0;
    double cost = 0;
};

/// One step about a body axis (0 pitch, 1 yaw, 2 roll), from rest, with the scenario's starting fuel.
AxisTrial try_gains(const Scenario& scenario, const PdGains& gains, int axis, const TuningGoal& goal);

/// Finds the kp and kd that cost least over roll and pitch together, and the kp_yaw and kd_yaw that cost least in yaw.
/// The result never costs more than the scenario's own gains.
PdGains tune_gains(const Scenario& scenario, const TuningGoal& goal);

}  // namespace lander

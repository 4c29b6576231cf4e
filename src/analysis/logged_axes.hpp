// The three axes of the attitude, as a log has them.
#pragma once

#include "lander/io/telemetry_reader.hpp"
#include "sim/body/axis_watch.hpp"

namespace lander {

struct LoggedAxis {
    std::string_view name;
    TelemetryField angle;
    TelemetryField command;
};

inline constexpr std::array<LoggedAxis, 3> kLoggedAxes{{
    {kAttitudeAxes[0], &TelemetryRow::angle_rad, &TelemetryRow::desired_angle_rad},
    {kAttitudeAxes[1], &TelemetryRow::pitch_rad, &TelemetryRow::desired_pitch_rad},
    {kAttitudeAxes[2], &TelemetryRow::yaw_rad, &TelemetryRow::desired_yaw_rad},
}};

/// One for each of kLoggedAxes. That of an axis which the log lacks has seen nothing.
std::vector<AxisWatch> watch_axes(const Telemetry& telemetry, std::span<const std::size_t> rows_after_gaps = {});

/// What `steps_of` gives for each axis, in order of time.
std::vector<AttitudeStep> steps_in_order(std::span<const AxisWatch> axes,
                                         std::vector<AttitudeStep> (AxisWatch::*steps_of)() const);

}  // namespace lander

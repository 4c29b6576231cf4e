// The rows of telemetry.csv; docs/formats.md describes the columns.
#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>

#include "lander/pilots/pilot.hpp"

namespace lander {

struct TelemetryRow {
    double time_s = 0;
    double x_m = 0;
    double y_m = 0;
    double vx_mps = 0;
    double vy_mps = 0;
    double throttle = 0;
    double angle_rad = 0;
    double altitude_m = 0;
    double downrange_m = 0;
    double mass_kg = 0;
    double fuel_kg = 0;
    double thrust_n = 0;
    double flow_kgps = 0;
    double desired_angle_rad = 0;
    double pitch_rad = 0;
    double yaw_rad = 0;
    double roll_rate_radps = 0;
    double pitch_rate_radps = 0;
    double yaw_rate_radps = 0;
    double torque_roll_nm = 0;
    double torque_pitch_nm = 0;
    double torque_yaw_nm = 0;
    double rcs_left = 0;
    double rcs_right = 0;
    double rcs_front = 0;
    double rcs_back = 0;
    double rcs_yaw_left = 0;
    double rcs_yaw_right = 0;
    double throttle_command = 0;
    double afterburner = 0;
    double desired_pitch_rad = 0;
    double desired_yaw_rad = 0;
    double phase = 0;
    double status = 0;
    double target_range_m = 0;
    double target_closing_mps = 0;
    double target_speed_mps = 0;

    bool operator==(const TelemetryRow&) const = default;
};

using Rows = std::span<const TelemetryRow>;

/// The last row at or before the time, or the first.
std::size_t row_at(Rows rows, double time_s);

using TelemetryField = double TelemetryRow::*;

struct TelemetryColumn {
    std::string_view name;
    TelemetryField field;
};

/// Only a flight that has a target logs the target's columns.
enum class ColumnSet { Usual, WithTarget };

ColumnSet column_set_of(const Scenario& scenario);

/// In the file's order. Scripts depend on it, so new columns go at the end.
std::span<const TelemetryColumn> telemetry_columns(ColumnSet set = ColumnSet::Usual);

std::string_view name_of(TelemetryField field);

inline constexpr double kHighestLogRate_hz = 1e6;

/// The codes of the `status` column.
enum class FlightStatus { Flying, Landed, Crashed, Docked };

/// `actuation` and `command` are those of the tick that starts at `state`.
TelemetryRow make_row(const Scenario& scenario, const State& state, const Command& command, const Actuation& actuation,
                      Phase phase, FlightStatus status);

enum class CsvDialect { CommasAndPoints, SemicolonsAndCommas };

/// Each appends one whole line.
void append_csv_header(std::string& text, ColumnSet set = ColumnSet::Usual,
                       CsvDialect dialect = CsvDialect::CommasAndPoints);
void append_csv_row(std::string& text, const TelemetryRow& row, ColumnSet set = ColumnSet::Usual,
                    CsvDialect dialect = CsvDialect::CommasAndPoints);

/// The shortest digits that read back as the same number, with a decimal point in every locale.
void append_number(std::string& text, double value);

}  // namespace lander

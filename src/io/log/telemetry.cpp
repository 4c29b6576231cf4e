#include "lander/io/telemetry.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "lander/sim/target.hpp"

namespace lander {
namespace {

using Row = TelemetryRow;

char separator_of(CsvDialect dialect) {
    return dialect == CsvDialect::CommasAndPoints ? ',' : ';';
}

constexpr std::size_t kTargetColumns = 3;

constexpr std::array<TelemetryColumn, 37> kTelemetryColumns{{
    {"time_s", &Row::time_s},
    {"x_m", &Row::x_m},
    {"y_m", &Row::y_m},
    {"vx_mps", &Row::vx_mps},
    {"vy_mps", &Row::vy_mps},
    {"throttle", &Row::throttle},
    {"angle_rad", &Row::angle_rad},
    {"altitude_m", &Row::altitude_m},
    {"downrange_m", &Row::downrange_m},
    {"mass_kg", &Row::mass_kg},
    {"fuel_kg", &Row::fuel_kg},
    {"thrust_n", &Row::thrust_n},
    {"flow_kgps", &Row::flow_kgps},
    {"desired_angle_rad", &Row::desired_angle_rad},
    {"pitch_rad", &Row::pitch_rad},
    {"yaw_rad", &Row::yaw_rad},
    {"roll_rate_radps", &Row::roll_rate_radps},
    {"pitch_rate_radps", &Row::pitch_rate_radps},
    {"yaw_rate_radps", &Row::yaw_rate_radps},
    {"torque_roll_nm", &Row::torque_roll_nm},
    {"torque_pitch_nm", &Row::torque_pitch_nm},
    {"torque_yaw_nm", &Row::torque_yaw_nm},
    {"rcs_left", &Row::rcs_left},
    {"rcs_right", &Row::rcs_right},
    {"rcs_front", &Row::rcs_front},
    {"rcs_back", &Row::rcs_back},
    {"rcs_yaw_left", &Row::rcs_yaw_left},
    {"rcs_yaw_right", &Row::rcs_yaw_right},
    {"throttle_command", &Row::throttle_command},
    {"afterburner", &Row::afterburner},
    {"desired_pitch_rad", &Row::desired_pitch_rad},
    {"desired_yaw_rad", &Row::desired_yaw_rad},
    {"phase", &Row::phase},
    {"status", &Row::status},
    {"target_range_m", &Row::target_range_m},
    {"target_closing_mps", &Row::target_closing_mps},
    {"target_speed_mps", &Row::target_speed_mps},
}};

}  // namespace

ColumnSet column_set_of(const Scenario& scenario) {
    return has_target(scenario) ? ColumnSet::WithTarget : ColumnSet::Usual;
}

std::span<const TelemetryColumn> telemetry_columns(ColumnSet set) {
    return {kTelemetryColumns.data(), kTelemetryColumns.size() - (set == ColumnSet::Usual ? kTargetColumns : 0)};
}

std::size_t row_at(Rows rows, double time_s) {
    const auto after =
        std::upper_bound(rows.begin(), rows.end(), time_s, [](double t, const Row& row) { return t < row.time_s; });
    return after == rows.begin() ? 0 : static_cast<std::size_t>(after - rows.begin()) - 1;
}

std::string_view name_of(TelemetryField field) {
    return std::find_if(kTelemetryColumns.begin(), kTelemetryColumns.end(),
                        [&](const TelemetryColumn& column) { return column.field == field; })
        ->name;
}

TelemetryRow make_row(const Scenario& scenario, const State& state, const Command& command, const Actuation& actuation,
                      Phase phase, FlightStatus status) {
    const AttitudeAngles angles = to_angles(state.attitude);
    const glm::dvec3& level = actuation.rcs_level;
    const glm::dvec3 torque_nm = level * scenario.vehicle.max_torque_nm();
    const RelativeMotion target = has_target(scenario) ? target_from(scenario, state) : RelativeMotion{};
    return {
        .time_s = state.time_s,
        .x_m = state.position_m.x,
        .y_m = state.position_m.y,
        .vx_mps = state.velocity_mps.x,
        .vy_mps = state.velocity_mps.y,
        .throttle = actuation.throttle,
        .angle_rad = angles.angle_rad,
        .altitude_m = altitude_m(scenario, state),
        .downrange_m = state.downrange_m,
        .mass_kg = scenario.vehicle.mass_kg(state.fuel_kg),
        .fuel_kg = state.fuel_kg,
        .thrust_n = actuation.thrust_n,
        .flow_kgps = actuation.flow_kgps,
        .desired_angle_rad = command.desired.angle_rad,
        .pitch_rad = angles.pitch_rad,
        .yaw_rad = angles.yaw_rad,
        .roll_rate_radps = state.body_rate_radps.z,
        .pitch_rate_radps = state.body_rate_radps.x,
        .yaw_rate_radps = state.body_rate_radps.y,
        .torque_roll_nm = torque_nm.z,
        .torque_pitch_nm = torque_nm.x,
        .torque_yaw_nm = torque_nm.y,
        .rcs_left = std::max(0.0, -level.z),
        .rcs_right = std::max(0.0, level.z),
        .rcs_front = std::max(0.0, level.x),
        .rcs_back = std::max(0.0, -level.x),
        .rcs_yaw_left = std::max(0.0, level.y),
        .rcs_yaw_right = std::max(0.0, -level.y),
        .throttle_command = command.throttle,
        .afterburner = actuation.afterburner ? 1.0 : 0.0,
        .desired_pitch_rad = command.desired.pitch_rad,
        .desired_yaw_rad = command.desired.yaw_rad,
        .phase = static_cast<double>(phase),
        .status = static_cast<double>(status),
        .target_range_m = target.range_m(),
        .target_closing_mps = target.closing_mps(),
        .target_speed_mps = target.speed_mps(),
    };
}

void append_number(std::string& text, double value) {
    if (value == 0) {  // most of a log, and never "-0"
        text += '0';
        return;
    }
    std::array<char, 32> digits{};
    char* const last = digits.data() + digits.size();
    // 100000 reads better than the shorter 1e+05.
    const bool whole = std::abs(value) < 1e15 && value == std::trunc(value);
    text.append(digits.data(), whole ? std::to_chars(digits.data(), last, static_cast<std::int64_t>(value)).ptr
                                     : std::to_chars(digits.data(), last, value).ptr);
}

void append_csv_header(std::string& text, ColumnSet set, CsvDialect dialect) {
    for (const TelemetryColumn& column : telemetry_columns(set)) {
        text += column.name;
        text += separator_of(dialect);
    }
    text.back() = '\n';
}

void append_csv_row(std::string& text, const TelemetryRow& row, ColumnSet set, CsvDialect dialect) {
    const std::ptrdiff_t start = std::ssize(text);
    for (const TelemetryColumn& column : telemetry_columns(set)) {
        append_number(text, row.*column.field);
        text += separator_of(dialect);
    }
    text.back() = '\n';
    if (dialect == CsvDialect::SemicolonsAndCommas) std::replace(text.begin() + start, text.end(), '.', ',');
}

}  // namespace lander

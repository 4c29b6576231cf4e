// The rows of telemetry.csv; docs/formats.md describes the columns.
#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>

#include "lander/pilots/inertial_navigator.hpp"
#include "lander/pilots/pilot.hpp"
#include "lander/sim/thruster_tally.hpp"

namespace lander {

/// A double for each column, named as the column is: time_s, x_m, y_m, vx_mps... telemetry_fields.inc lists them.
struct TelemetryRow {
#define LANDER_GROUP(name, bit, condition)
#define LANDER_COLUMN(name, group, source) double name = 0;
#define LANDER_UNLOGGED(name, group, source)
#include "lander/io/telemetry_fields.inc"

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

/// The groups of columns that a log has beside the usual ones, as a bit for each. WithTarget is that of a rendezvous.
enum class ColumnSet {
    Usual = 0,
#define LANDER_GROUP(name, bit, condition) name = (bit),
#define LANDER_COLUMN(name, group, source)
#define LANDER_UNLOGGED(name, group, source)
#include "lander/io/telemetry_fields.inc"
};

constexpr ColumnSet operator|(ColumnSet a, ColumnSet b) {
    return static_cast<ColumnSet>(static_cast<int>(a) | static_cast<int>(b));
}

constexpr bool has_group(ColumnSet set, ColumnSet group) {
    return (set | group) == set;
}

inline constexpr ColumnSet kEveryColumnGroup = ColumnSet::Usual
#define LANDER_GROUP(name, bit, condition) | ColumnSet::name
#define LANDER_COLUMN(name, group, source)
#define LANDER_UNLOGGED(name, group, source)
#include "lander/io/telemetry_fields.inc"
    ;

/// The groups that the scenario turns on.
ColumnSet column_set_of(const Scenario& scenario);
ColumnSet group_of(TelemetryField field);

/// In the file's order.
std::span<const TelemetryColumn> telemetry_columns(ColumnSet set = ColumnSet::Usual);

std::string_view name_of(TelemetryField field);

inline constexpr double kHighestLogRate_hz = 1e6;

/// The codes of the `status` column.
enum class FlightStatus { Flying, Landed, Crashed, Docked, InOrbit };

/// `actuation` and `command` are those of the tick that starts at `state`.
TelemetryRow make_row(const Scenario& scenario, const State& state, const Command& command, const Actuation& actuation,
                      Phase phase, FlightStatus status);
TelemetryRow make_row(const Scenario& scenario, const State& state, const Command& command, const Actuation& actuation,
                      Phase phase, FlightStatus status, const Navigation& navigation, const ThrusterTally& tally);

enum class CsvDialect { CommasAndPoints, SemicolonsAndCommas };

/// Each appends one whole line.
void append_csv_header(std::string& text, ColumnSet set = ColumnSet::Usual,
                       CsvDialect dialect = CsvDialect::CommasAndPoints);
void append_csv_row(std::string& text, const TelemetryRow& row, ColumnSet set = ColumnSet::Usual,
                    CsvDialect dialect = CsvDialect::CommasAndPoints);

/// Each adds a cell to the line that `text` ends with.
void extend_csv_line(std::string& text, std::string_view name, CsvDialect dialect);
void extend_csv_line(std::string& text, double value, CsvDialect dialect);

/// The shortest digits that read back as the same number, with a decimal point in every locale.
void append_number(std::string& text, double value);

}  // namespace lander

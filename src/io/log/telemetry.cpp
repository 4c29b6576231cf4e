#include "lander/io/telemetry.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <vector>

#include "io/log/flight_fields.hpp"
#include "lander/io/text.hpp"

namespace lander {
namespace {

char separator_of(CsvDialect dialect) {
    return dialect == CsvDialect::CommasAndPoints ? ',' : ';';
}

const FlightField& field_of_column(TelemetryField column) {
    return *std::ranges::find(flight_fields(), column, &FlightField::column);
}

/// For every ColumnSet, by its value.
const std::vector<std::vector<TelemetryColumn>>& columns_by_set() {
    static const auto lists = [] {
        std::vector<std::vector<TelemetryColumn>> made(static_cast<std::size_t>(kEveryColumnGroup) + 1);
        for (std::size_t set = 0; set < made.size(); ++set) {
            for (const FlightField& field : flight_fields()) {
                if (field.column != nullptr && has_group(static_cast<ColumnSet>(set), field.group)) {
                    made[set].push_back({field.name, field.column});
                }
            }
        }
        return made;
    }();
    return lists;
}

}  // namespace

std::span<const TelemetryColumn> telemetry_columns(ColumnSet set) {
    return columns_by_set().at(static_cast<std::size_t>(set));
}

ColumnSet group_of(TelemetryField field) {
    return field_of_column(field).group;
}

std::size_t row_at(Rows rows, double time_s) {
    const auto after = std::upper_bound(rows.begin(), rows.end(), time_s,
                                        [](double t, const TelemetryRow& row) { return t < row.time_s; });
    return after == rows.begin() ? 0 : static_cast<std::size_t>(after - rows.begin()) - 1;
}

std::string_view name_of(TelemetryField field) {
    return field_of_column(field).name;
}

TelemetryRow make_row(const Scenario& scenario, const State& state, const Command& command, const Actuation& actuation,
                      Phase phase, FlightStatus status) {
    return make_row(scenario, state, command, actuation, phase, status, {}, {});
}

TelemetryRow make_row(const Scenario& scenario, const State& state, const Command& command, const Actuation& actuation,
                      Phase phase, FlightStatus status, const Navigation& navigation, const ThrusterTally& tally) {
    Moment moment = moment_of(scenario, state);
    moment.state.actuation = actuation;
    moment.command = command;
    moment.phase = phase;
    moment.status = status;
    moment.navigation = navigation;
    moment.tally = tally;
    const ColumnSet set = column_set_of(scenario);
    TelemetryRow row;
    for (const FlightField& field : flight_fields()) {
        if (field.column != nullptr && has_group(set, field.group)) row.*field.column = field.source.get(moment);
    }
    return row;
}

void append_number(std::string& text, double value) {
    if (value == 0) {  // most of a log, and never "-0"
        text += '0';
        return;
    }
    std::array<char, 32> digits{};
    char* const last = digits.data() + digits.size();
    // 100000 reads better than the shorter 1e+05.
    text.append(digits.data(), is_whole_number(value)
                                   ? std::to_chars(digits.data(), last, static_cast<std::int64_t>(value)).ptr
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

void extend_csv_line(std::string& text, std::string_view name, CsvDialect dialect) {
    text.back() = separator_of(dialect);
    text.append(name) += '\n';
}

void extend_csv_line(std::string& text, double value, CsvDialect dialect) {
    std::string cell = std::isfinite(value) ? "" : "NaN";
    if (cell.empty()) append_number(cell, value);
    if (dialect == CsvDialect::SemicolonsAndCommas) std::ranges::replace(cell, '.', ',');
    extend_csv_line(text, cell, dialect);
}

}  // namespace lander

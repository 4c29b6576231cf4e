// Reads a log, as the program wrote it or as a spreadsheet saved it again.
#pragma once

#include <string>
#include <vector>

#include "lander/io/files.hpp"
#include "lander/io/input_error.hpp"
#include "lander/io/telemetry.hpp"

namespace lander {

/// A run of empty cells in one column.
struct TelemetryGap {
    TelemetryField field = nullptr;
    std::size_t first_row = 0;
    std::size_t end_row = 0;  ///< One past the last.
};

/// A column of numbers that is not one of the log's own.
struct ExtraColumn {
    std::string name;            ///< As it is headed, with its unit in brackets if a row of units gives one.
    std::vector<double> values;  ///< One for each row, and NaN where the cell is not a number.
};

struct Telemetry {
    std::vector<TelemetryRow> rows;       ///< Never empty, and in order of time.
    std::vector<TelemetryField> missing;  ///< Columns that the file lacked; they read as 0.
    ColumnSet column_set = ColumnSet::Usual;
    /// In `rows`, a gap is bridged from the values on either side, so that a replay can go through it.
    std::vector<TelemetryGap> gaps{};
    std::vector<ExtraColumn> extras{};

    bool has(TelemetryField field) const;
    /// Whether the file has a value in this cell.
    bool has_cell(TelemetryField field, std::size_t row) const;
};

/// A log's rows with NaN in each gap. They are copied only if it has any, so the log must outlive this.
class ExactRows {
public:
    explicit ExactRows(const Telemetry& telemetry);
    Rows rows() const { return holed_.empty() ? whole_ : Rows(holed_); }

private:
    Rows whole_;
    std::vector<TelemetryRow> holed_;
};

/// Throws InputError. It warns of gaps, and of a last row that was cut off, which is dropped.
Telemetry read_telemetry(const Path& path, const Warn& warn);

}  // namespace lander

// Reads a log, as the program wrote it or as a spreadsheet saved it again.
#pragma once

#include <vector>

#include "lander/io/files.hpp"
#include "lander/io/input_error.hpp"
#include "lander/io/telemetry.hpp"

namespace lander {

struct Telemetry {
    std::vector<TelemetryRow> rows;       ///< Never empty, and in order of time.
    std::vector<TelemetryField> missing;  ///< Columns that the file lacked; they read as 0.
    ColumnSet column_set = ColumnSet::Usual;

    bool has(TelemetryField field) const;
};

/// Throws InputError. A last row that was cut off is dropped, with a warning.
Telemetry read_telemetry(const Path& path, const Warn& warn);

}  // namespace lander

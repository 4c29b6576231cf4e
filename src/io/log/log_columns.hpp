// Which of a file's columns is which of the log's, and in what unit.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "lander/io/telemetry_reader.hpp"

namespace lander {

inline constexpr double kLargestLogValue = 1e15;

/// An empty cell, or how NumPy, R, MATLAB or a spreadsheet writes one.
inline bool is_gap(std::string_view cell) {
    return cell.empty() || cell == "nan" || cell == "NaN" || cell == "NA" || cell == "#N/A";
}

struct FileColumn {
    TelemetryField field = nullptr;  ///< Null for a column that is not ours.
    double factor = 1;               ///< From the file's unit to the log's.
};

/// A column may have another unit than ours: altitude_ft, or "Angle (deg)". It then gives way to one that has our name.
std::vector<FileColumn> columns_headed(std::span<const std::string_view> headings);

/// Takes a cell of a row of units. False if it is no unit for that column, which then keeps the one that it had.
bool take_unit(FileColumn& column, std::string_view unit);

/// Bridges the NaNs in the rows, and returns where they were. A column that has nothing else is added to `missing`.
std::vector<TelemetryGap> bridge_gaps(std::vector<TelemetryRow>& rows, std::span<const FileColumn> columns,
                                      std::vector<TelemetryField>& missing);

}  // namespace lander

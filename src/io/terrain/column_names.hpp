// What the heading of a table of heights says that its columns are.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lander {

enum class ColumnKind {
    Unknown,
    X,
    Y,
    Z,
    Distance,
    Height,
    Multiplier,
    Longitude,
    Latitude,
    Unrelated,  ///< Known, and no part of a terrain, as a time or a speed is.
};

struct ColumnName {
    std::string text;  ///< As written.
    ColumnKind kind = ColumnKind::Unknown;
    std::string unit;  ///< Empty if it gives none.
};

using ColumnNames = std::vector<ColumnName>;

/// A row's cells, with the empty ones before the last value kept. A space as `separator` is any run of blanks.
std::vector<std::string> cells_between(std::string_view line, char separator);

ColumnNames column_names_in(std::string_view line, char separator);

/// The first of kCellSeparators that divides the line, or else a space.
char separator_of(std::string_view line);

/// Where the column of the first of these kinds is that the table has just one of.
std::optional<std::size_t> place_of(const ColumnNames& names, std::initializer_list<ColumnKind> kinds);

/// Takes the units from a row of them, such as "ft,ft,". False if it names no unit of length, or holds a number.
bool read_row_of_units(std::string_view line, char separator, ColumnNames& names);

}  // namespace lander

// One line of a terrain file, however an editor or a spreadsheet divided it.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lander {

/// Without their quotes, and with no empty ones. A decimal comma stays in its cell.
std::vector<std::string> cells_of(std::string_view line);

/// With either decimal mark, and any thousands separators. A lone mark, as in 1,250, is taken for a decimal one.
std::optional<double> cell_number(std::string cell);

/// Why the cells of a row of numbers may not be the ones that were meant, if there is a reason.
std::optional<std::string> doubt_about_cells(std::string_view line, std::string_view previous_line);

/// Where a row of names puts the columns.
struct TerrainColumns {
    char separator = ' ';  ///< A space is any run of blanks.
    std::size_t count = 0;
    std::vector<std::size_t> places;  ///< Of x, y, and the multiplier if it is named.
    bool in_metres = true;

    /// Then rows may be divided in any way, as in a file with no names.
    bool are_usual() const;
    /// x, y and any multiplier; nothing if the row has too many cells, or lacks x or y.
    std::optional<std::vector<std::string>> pick(std::string_view line) const;
};

/// Nothing unless the line names one x and a y.
std::optional<TerrainColumns> columns_named_in(std::string_view line);

/// What follows a line's first word, without a spreadsheet's quotes and padding.
std::string text_after_key(std::string_view line);
/// The nearest text that text_after_key gives back unchanged.
std::string header_text(std::string_view text);

}  // namespace lander

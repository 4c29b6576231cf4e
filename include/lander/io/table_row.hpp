// A row of a table that a spreadsheet may have saved.
#pragma once

#include <string_view>
#include <vector>

namespace lander {

inline constexpr std::string_view kCellSeparators = ",;\t|";

/// Without their quotes or padding. A separator inside quotes does not split.
void split_cells(std::string_view line, char separator, std::vector<std::string_view>& cells);

/// True where the # that would start a comment is a spreadsheet's error, such as #N/A.
bool has_error_cell(std::string_view line);

}  // namespace lander

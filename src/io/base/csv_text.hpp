// Words in a cell of a CSV file.
#pragma once

#include <string>
#include <string_view>

namespace lander {

/// In quotes, unless it is empty. A spreadsheet would run text that starts as a formula does, so an apostrophe then
/// comes first.
std::string text_cell(std::string_view text);

/// The inverse.
std::string text_in_cell(std::string_view cell);

}  // namespace lander

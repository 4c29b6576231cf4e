// What comes along when text is copied from a web page, a chat or a word processor.
#pragma once

#include <string>
#include <string_view>

namespace lander {

/// Removes the first line from the text, and gives it without its line end.
std::string_view take_line(std::string_view& text);

/// The ``` or ~~~ that opens or closes a block of code.
bool is_code_fence(std::string_view line);

/// The length in bytes of the no-break or other typeset space that the text starts with, or 0.
std::size_t typeset_space_at(std::string_view text);

/// With code fences emptied, and with plain spaces, quotes and minus signs outside strings. Lines keep their numbers.
std::string tidied_toml(std::string_view text);

/// Whether the typeset spaces between a table's digits all separate thousands. Otherwise they divide its cells.
bool spaces_separate_thousands(std::string_view table);

/// With its typeset spaces made plain, or between digits, dropped if they separate thousands.
std::string tidied_row(std::string_view line, bool spaces_separate_thousands);

}  // namespace lander

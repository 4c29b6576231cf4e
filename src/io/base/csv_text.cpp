#include "io/base/csv_text.hpp"

#include "lander/io/text.hpp"

namespace lander {

std::string text_cell(std::string_view text) {
    if (text.empty()) return {};
    std::string cell = std::string_view("=+-@' ").find(text[0]) == std::string_view::npos ? "\"" : "\"'";
    for (const char letter : printable(text)) cell.append(letter == '"' ? 2 : 1, letter);
    return cell + '"';
}

std::string text_in_cell(std::string_view cell) {
    std::string text;
    for (std::size_t at = cell.starts_with("\"'") ? 2 : 1; at + 1 < cell.size(); at += cell[at] == '"' ? 2U : 1U) {
        text += cell[at];
    }
    return text;
}

}  // namespace lander

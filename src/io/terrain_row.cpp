#include "lander/io/terrain_row.hpp"

#include <algorithm>
#include <utility>

#include "lander/io/text.hpp"

namespace lander {
namespace {

constexpr std::string_view kCellPadding = " \t,;|\"=:";

bool is_digit_at(std::string_view line, std::size_t at) {
    return at < line.size() && line[at] >= '0' && line[at] <= '9';
}

/// Commas are decimal where something else divides the cells and every comma stands between digits.
bool has_decimal_commas(std::string_view line) {
    if (line.find_first_of(" \t;|=:\"") == std::string_view::npos) return false;
    for (std::size_t at = line.find(','); at != std::string_view::npos; at = line.find(',', at + 1)) {
        if (!is_digit_at(line, at - 1) || !is_digit_at(line, at + 1)) return false;
    }
    return true;
}

/// "10,,1" is not the point (10, 1). Empty cells at either end are only a spreadsheet's padding.
bool has_empty_cell(std::string_view line) {
    bool seen_value = false;
    int dividers = 0;
    for (const char letter : line) {
        if (letter == ',' || letter == ';' || letter == '|') {
            ++dividers;
        } else if (letter != ' ' && letter != '\t' && letter != '"') {
            if (std::exchange(seen_value, true) && dividers > 1) return true;
            dividers = 0;
        }
    }
    return false;
}

/// People double a tab to line columns up, but a spreadsheet gives every row the same number.
bool has_empty_tabbed_cell(std::string_view line, std::string_view previous_line) {
    const auto doubles_a_tab = [](std::string_view row) { return trimmed(row).find("\t\t") != std::string_view::npos; };
    return doubles_a_tab(line) && !doubles_a_tab(previous_line) &&
           std::count(line.begin(), line.end(), '\t') == std::count(previous_line.begin(), previous_line.end(), '\t');
}

/// As in "1 250;74", where semicolons or quotes show that the space is inside a cell.
bool has_spaced_thousands(std::string_view line) {
    if (line.find_first_of(";|\"") == std::string_view::npos) return false;
    for (std::size_t at = line.find(' '); at != std::string_view::npos; at = line.find(' ', at + 1)) {
        if (is_digit_at(line, at - 1) && is_digit_at(line, at + 1) && is_digit_at(line, at + 2) &&
            is_digit_at(line, at + 3) && !is_digit_at(line, at + 4)) {
            return true;
        }
    }
    return false;
}

}  // namespace

std::vector<std::string> cells_of(std::string_view line) {
    constexpr std::string_view kNoBreakSpace = "\xC2\xA0";
    line = trimmed(line);
    const bool commas_divide = !has_decimal_commas(line);
    std::vector<std::string> cells(1);
    bool in_quotes = false;
    for (std::size_t at = 0; at < line.size(); ++at) {
        const char letter = line[at];
        if (letter == '"') in_quotes = !in_quotes;
        // Between digits, these three belong to the cell, which is then no number: 12:30, or 1 250 as typeset.
        const bool is_no_break = line.substr(at).starts_with(kNoBreakSpace);
        const bool is_weak_divider = (is_no_break || letter == '=' || letter == ':') &&
                                     !(is_digit_at(line, at - 1) && is_digit_at(line, at + (is_no_break ? 2 : 1)));
        if (is_weak_divider || letter == ' ' || letter == '\t' || letter == ';' || letter == '|' || letter == '"' ||
            (letter == ',' && commas_divide && !in_quotes)) {
            if (!cells.back().empty()) cells.emplace_back();
            if (is_no_break) ++at;
        } else {
            cells.back() += letter;
        }
    }
    if (cells.back().empty()) cells.pop_back();
    return cells;
}

std::optional<double> cell_number(std::string cell) {
    std::replace(cell.begin(), cell.end(), ',', '.');
    return parse_number(cell);
}

std::optional<std::string> doubt_about_cells(std::string_view line, std::string_view previous_line) {
    if (has_empty_cell(line) || has_empty_tabbed_cell(line, previous_line)) return "a cell is empty";
    if (has_spaced_thousands(line)) return "a space inside a cell is ambiguous; use no thousands separators";
    return std::nullopt;
}

std::string text_after_key(std::string_view line) {
    const std::size_t key_end = line.find_first_of(kCellPadding, line.find_first_not_of(kCellPadding));
    line.remove_prefix(std::min(line.find_first_not_of(kCellPadding, key_end), line.size()));
    return one_line(line.substr(0, line.find_last_not_of(kCellPadding) + 1));
}

std::string header_text(std::string_view text) {
    std::string safe = one_line(text);
    std::replace(safe.begin(), safe.end(), '#', '_');
    return text_after_key("key " + safe);
}

}  // namespace lander

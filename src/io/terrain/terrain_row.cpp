#include "lander/io/terrain_row.hpp"

#include <algorithm>
#include <utility>

#include "lander/io/table_row.hpp"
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
    return !previous_line.empty() &&
           (doubles_a_tab(line) != doubles_a_tab(previous_line) ||
            line.starts_with('\t') != previous_line.starts_with('\t')) &&
           std::count(line.begin(), line.end(), '\t') == std::count(previous_line.begin(), previous_line.end(), '\t');
}

/// A table may stand some columns in from the edge, but then every row does.
std::ptrdiff_t leading_empty_cells(std::string_view line) {
    const std::string_view margin = line.substr(0, line.find_first_not_of(kCellPadding));
    return std::count_if(margin.begin(), margin.end(), [](char letter) { return letter == ',' || letter == ';'; });
}

std::vector<std::string> cells_between(std::string_view line, char separator) {
    if (separator == ' ') return cells_of(line);
    std::vector<std::string_view> cells;
    split_cells(line, separator, cells);
    while (!cells.empty() && cells.back().empty()) cells.pop_back();
    return {cells.begin(), cells.end()};
}

/// "Height (km)" is height and km.
std::vector<std::string> words_of_column_name(std::string name) {
    std::replace_if(
        name.begin(), name.end(),
        [](char letter) { return std::string_view("_()[]/").find(letter) != std::string_view::npos; }, ' ');
    return cells_of(lower_case(name));
}

std::optional<TerrainColumns> columns_between(std::string_view line, char separator) {
    using Choices = std::initializer_list<std::string_view>;
    const auto is_among = [](const std::string& word, Choices choices) {
        return std::find(choices.begin(), choices.end(), word) != choices.end();
    };
    std::vector<std::vector<std::string>> names;
    for (const std::string& cell : cells_between(line, separator)) {
        const std::vector<std::string> words = words_of_column_name(cell);
        if (separator == ' ' && !names.empty() && (cell.starts_with('(') || cell.starts_with('['))) {
            names.back().insert(names.back().end(), words.begin(), words.end());
        } else {
            names.push_back(words);
        }
    }
    TerrainColumns columns{separator, names.size(), {}};
    const auto add_place_of = [&](Choices choices) {
        const auto matches = [&](const auto& words) { return !words.empty() && is_among(words[0], choices); };
        if (std::count_if(names.begin(), names.end(), matches) != 1) return false;
        const auto name = std::find_if(names.begin(), names.end(), matches);
        columns.places.push_back(static_cast<std::size_t>(name - names.begin()));
        columns.in_metres = columns.in_metres && !is_among(name->back(), {"km", "ft", "feet", "cm", "mm"});
        return true;
    };
    if (!add_place_of({"x"}) && !add_place_of({"distance"})) return std::nullopt;
    if (!add_place_of({"y"}) && !add_place_of({"height", "elevation", "z"})) return std::nullopt;
    add_place_of({"multiplier", "mult", "pad", "score"});
    return columns;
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
    if (has_empty_cell(line)) return "a cell is empty";
    if (has_empty_tabbed_cell(line, previous_line) ||
        (!previous_line.empty() && leading_empty_cells(line) != leading_empty_cells(previous_line))) {
        return "a cell is empty, in this row or the one above";
    }
    if (has_spaced_thousands(line)) return "a space inside a cell is ambiguous; use no thousands separators";
    return std::nullopt;
}

bool TerrainColumns::are_usual() const {
    return count == places.size() && std::is_sorted(places.begin(), places.end());
}

std::optional<std::vector<std::string>> TerrainColumns::pick(std::string_view line) const {
    std::vector<std::string> cells = cells_between(line, separator);
    if (cells.size() > count) return std::nullopt;
    cells.resize(count);
    std::vector<std::string> picked;
    for (const std::size_t place : places) {
        if (cells[place].empty() && picked.size() < 2) return std::nullopt;
        if (!cells[place].empty()) picked.push_back(cells[place]);
    }
    return picked;
}

std::optional<TerrainColumns> columns_named_in(std::string_view line) {
    for (const char separator : kCellSeparators) {
        if (std::optional<TerrainColumns> columns = columns_between(line, separator)) return columns;
    }
    // Among blanks, a title such as "Distance and height of the ridge" must not pass for names.
    const std::optional<TerrainColumns> columns = columns_between(line, ' ');
    return columns && columns->count == columns->places.size() ? columns : std::nullopt;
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

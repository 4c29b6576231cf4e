#include "lander/io/terrain_row.hpp"

#include <algorithm>
#include <utility>

#include "io/base/units.hpp"
#include "io/base/written_number.hpp"
#include "io/terrain/column_names.hpp"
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

std::optional<TerrainColumns> columns_between(std::string_view line, char separator) {
    using enum ColumnKind;
    const ColumnNames names = column_names_in(line, separator);
    // Beside a height, a y is a place on the map. Then so is the x, and a distance is the better choice.
    const bool is_on_map = place_of(names, {Y}) && place_of(names, {Height, Z}) && place_of(names, {Distance});
    const std::optional<std::size_t> x = is_on_map ? place_of(names, {Distance}) : place_of(names, {X, Distance});
    const std::optional<std::size_t> y = is_on_map ? place_of(names, {Height, Z}) : place_of(names, {Height, Y, Z});
    if (!x || !y) return std::nullopt;
    // Under looser names than the format's own, a third column that is not known is the multiplier, by its place.
    const auto is_among = [&](std::size_t place, std::initializer_list<std::string_view> own_names) {
        return std::ranges::count(own_names, split(Heading(names[place].text).name, '_')[0]) > 0;
    };
    if (names.size() == 3 && *x == 0 && *y == 1 && names[2].kind == Unknown &&
        !(is_among(0, {"x", "distance"}) && is_among(1, {"y", "height", "elevation", "z"}))) {
        return std::nullopt;
    }
    TerrainColumns columns{separator, names.size(), {*x, *y}};
    columns.in_metres = metres_in(names[*x].unit).value_or(1) == 1 && metres_in(names[*y].unit).value_or(1) == 1;
    if (const std::optional<std::size_t> multiplier = place_of(names, {Multiplier}))
        columns.places.push_back(*multiplier);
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

// NOLINTNEXTLINE(performance-unnecessary-value-param): as it was released
std::optional<double> cell_number(std::string cell) {
    const std::optional<WrittenNumber> number = written_number(cell);
    return number ? std::optional(number->value) : std::nullopt;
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

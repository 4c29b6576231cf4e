#include "io/terrain/column_names.hpp"

#include <algorithm>
#include <array>

#include "io/base/units.hpp"
#include "lander/io/table_row.hpp"
#include "lander/io/terrain_row.hpp"
#include "lander/io/text.hpp"

namespace lander {
namespace {

ColumnKind kind_named(std::string_view word) {
    using enum ColumnKind;
    constexpr std::array<std::pair<ColumnKind, std::string_view>, 9> kWords{{
        {X, "x easting"},
        {Y, "y northing"},
        {Z, "z"},
        {Distance, "distance dist position pos station chainage range downrange length horizontal"},
        {Height, "height elevation elev altitude alt h dem dtm topography vertical"},
        {Multiplier, "multiplier mult pad score bonus factor"},
        {Longitude, "longitude lon long lng"},
        {Latitude, "latitude lat"},
        {Unrelated, "time date speed velocity vx vy slope depth temperature id index row"},
    }};
    for (const auto& [kind, words] : kWords) {
        if (std::ranges::count(split(words, ' '), word) > 0) return kind;
    }
    return Unknown;
}

/// The first word says what it is. A unit is in brackets, or is the last word: "Height (km)", "height_km", "height/km".
ColumnName column_name(const std::string& text) {
    Heading heading(text);
    std::ranges::replace(heading.name, '/', '_');
    const std::vector<std::string_view> words = split(heading.name, '_');
    const bool ends_in_unit = words.size() > 1 && metres_in(words.back()) &&
                              (kind_named(words[0]) != ColumnKind::Unknown || text.find(' ') == std::string::npos);
    // A remark in brackets may follow the unit, as in "height_ft (MSL)".
    const bool takes_last_word = ends_in_unit && !metres_in(heading.unit) && words.back() != "in";
    return {text, kind_named(words[0]), takes_last_word ? std::string(words.back()) : heading.unit};
}

}  // namespace

std::vector<std::string> cells_between(std::string_view line, char separator) {
    if (separator == ' ') return cells_of(line);
    std::vector<std::string_view> cells;
    split_cells(line, separator, cells);
    while (!cells.empty() && cells.back().empty()) cells.pop_back();
    return {cells.begin(), cells.end()};
}

ColumnNames column_names_in(std::string_view line, char separator) {
    ColumnNames names;
    for (const std::string& cell : cells_between(line, separator)) {
        const bool is_unit = cell.starts_with('(') || cell.starts_with('[') ||
                             (metres_in(cell) && !names.empty() && names.back().kind != ColumnKind::Unknown);
        if (separator == ' ' && !names.empty() && is_unit) {
            names.back() = column_name(names.back().text + ' ' + cell);
        } else {
            names.push_back(column_name(cell));
        }
    }
    return names;
}

char separator_of(std::string_view line) {
    for (const char separator : {';', '\t', '|', ','}) {  // a comma last, since it may be a decimal one
        if (cells_between(line, separator).size() > 1) return separator;
    }
    return ' ';
}

std::optional<std::size_t> place_of(const ColumnNames& names, std::initializer_list<ColumnKind> kinds) {
    for (const ColumnKind kind : kinds) {
        if (std::ranges::count(names, kind, &ColumnName::kind) != 1) continue;
        return static_cast<std::size_t>(std::ranges::find(names, kind, &ColumnName::kind) - names.begin());
    }
    return std::nullopt;
}

bool read_row_of_units(std::string_view line, char separator, ColumnNames& names) {
    const std::vector<std::string> cells = cells_between(line, separator);
    if (std::ranges::none_of(cells, [](const std::string& cell) { return metres_in(cell).has_value(); }) ||
        std::ranges::any_of(cells, [](const std::string& cell) { return cell_number(cell).has_value(); })) {
        return false;
    }
    for (std::size_t i = 0; i < std::min(cells.size(), names.size()); ++i) {
        if (!cells[i].empty() && cells[i] != "-") names[i].unit = cells[i];
    }
    return true;
}

}  // namespace lander

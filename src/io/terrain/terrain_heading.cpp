#include "io/terrain/terrain_heading.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "io/base/units.hpp"
#include "lander/io/text.hpp"

namespace lander {
namespace {

constexpr const char* kTryImport = "lander terrain import takes an elevation profile, and --columns chooses from it";

/// A unit other than the metre, in words such as "in feet", "units: km", "(ft)" or "ft ft". Not in "The Last Mile".
std::optional<std::string> other_unit_in(std::string_view text) {
    const std::vector<std::string> words = cells_of(lower_case(text));
    for (std::size_t i = 0; i < words.size(); ++i) {
        const std::string before = i > 0 ? words[i - 1] : "";
        const bool is_introduced = before == "in" || before == "(in" || before.starts_with("unit") ||
                                   metres_in(before) || words[i].starts_with('(') || words[i].starts_with('[');
        if (is_introduced && metres_in(words[i]).value_or(1) != 1 && !words[i].ends_with("in")) return words[i];
    }
    return std::nullopt;
}

bool suits_place(ColumnKind kind, std::size_t place, std::size_t count) {
    using enum ColumnKind;
    if (kind == Unknown) return true;
    if (count % 2 == 1 && place == count - 1) return kind == Multiplier;
    return place % 2 == 0 ? kind == X || kind == Distance : kind == Y || kind == Z || kind == Height;
}

}  // namespace

bool TerrainHeading::read(std::string_view line, const std::string& where) {
    if (const std::optional<TerrainColumns> named = columns_named_in(line)) {
        const ColumnNames earlier = std::exchange(names_, column_names_in(line, named->separator));
        for (std::size_t axis = 0; axis < 2 && !columns_; ++axis) {
            std::string& unit = names_[named->places[axis]].unit;
            if (unit.empty()) unit = earlier[axis].unit;
        }
        columns_ = named;
        remarks_.push_back({std::string(line), where});
        where_ = where;
        return true;
    }
    const std::vector<std::string> cells = cells_of(line);
    const std::string key = lower_case(cells[0]);
    if ((key == "unit" || key == "units") && cells.size() == 2 && metres_in(cells[1])) {
        for (ColumnName& name : names_) name.unit = cells[1];
        return true;
    }
    const auto is_unit_or_blank = [](const std::string& cell) { return metres_in(cell) || cell == "-"; };
    const bool are_all_units = cells.size() > 1 && std::ranges::all_of(cells, is_unit_or_blank);
    const bool is_under_names = columns_ && cells_between(line, columns_->separator).size() <= names_.size();
    if (!is_under_names && !are_all_units) return false;
    if (!read_row_of_units(line, is_under_names && columns_ ? columns_->separator : ' ', names_) &&
        !(are_all_units && read_row_of_units(line, ' ', names_))) {
        return false;
    }
    where_ = where;
    return true;
}

void TerrainHeading::read_comment(std::string_view comment, const std::string& where) {
    if (other_unit_in(comment)) remarks_.push_back({std::string(comment), where});
    const std::optional<TerrainColumns> named = columns_named_in(comment);
    if (columns_ || !named || !named->are_usual() || named->in_metres) return;
    const ColumnNames names = column_names_in(comment, named->separator);
    if (!metres_in(names[0].unit) || !metres_in(names[1].unit)) return;
    names_ = names;
    where_ = where;
}

void TerrainHeading::note_title(std::string_view line, const std::string& where) {
    last_title_ = remarks_.emplace_back(Remark{std::string(line), where});
}

void TerrainHeading::check_named_columns(const TerrainColumns& columns, const Warn& warn) const {
    using enum ColumnKind;
    const ColumnName& x = names_[columns.places[0]];
    const ColumnName& y = names_[columns.places[1]];
    if (x.unit.empty() && place_of(names_, {Longitude}) && place_of(names_, {Latitude})) {
        // Map sites give the position in kilometres, and do not say so.
        const std::string doubt = fmt::format("this is a profile from a map, and {} has no unit", quote(x.text));
        if (x.kind == Distance && !lower_case(x.text).starts_with("distance")) {
            throw InputError(where_, doubt + "; lander terrain import works it out");
        }
        warn(fmt::format("{}: {}, so it is taken for metres; lander terrain import works it out", where_, doubt));
    } else if (x.kind == X && place_of(names_, {Y}) && place_of(names_, {Height, Z})) {
        warn(fmt::format("{}: took {} and {} for x and the height; {}", where_, quote(x.text), quote(y.text),
                         kTryImport));
    }
}

void TerrainHeading::check_title(const Remark& title, std::string_view first_row, const Warn& warn) const {
    const auto& [text, where] = title;
    const char separator = separator_of(text);
    const ColumnNames names = column_names_in(text, separator);
    const std::size_t count = cells_of(first_row).size();
    const auto unknown = static_cast<std::size_t>(std::ranges::count(names, ColumnKind::Unknown, &ColumnName::kind));
    // Among blanks, any title might have as many words as a row has numbers.
    if (names.size() < count || (separator == ' ' && (unknown > 0 || names.size() > count + 1))) return;
    for (std::size_t place = 0; place < count; ++place) {
        if (suits_place(names[place].kind, place, count)) continue;
        throw InputError(where, fmt::format("the columns are not a terrain's x and y, since one is {}; {}",
                                            quote(names[place].text), kTryImport));
    }
    const bool are_segments = count > 3 && text.find_first_of("12") != std::string::npos;
    if (unknown > 0 && names.size() == count && separator == separator_of(first_row) && !are_segments) {
        warn(fmt::format("{}: took {} and {} for x and y; name them so, and this warning stops", where,
                         quote(names[0].text), quote(names[1].text)));
    }
}

glm::dvec2 TerrainHeading::settle(std::string_view first_row, const Warn& warn) const {
    ColumnNames axes{names_[columns_ ? columns_->places[0] : 0], names_[columns_ ? columns_->places[1] : 1]};
    if (columns_) {
        check_named_columns(*columns_, warn);
    } else if (last_title_) {
        check_title(*last_title_, first_row, warn);
        // Names that mean nothing here, such as "Strecke (km)" or "x1 (ft)", may still give units.
        const ColumnNames names = column_names_in(last_title_->text, separator_of(last_title_->text));
        const bool are_names = names.size() > 1 && names.size() >= cells_of(first_row).size() &&
                               metres_in(names[0].unit) && metres_in(names[1].unit);
        if (are_names && axes[0].unit.empty() && axes[1].unit.empty()) axes = {names[0], names[1]};
    }
    glm::dvec2 unit_m(1);
    for (const int axis : {0, 1}) {
        const std::string& unit = axes[static_cast<std::size_t>(axis)].unit;
        unit_m[axis] = metres_in(unit).value_or(1);
        if (!unit.empty() && !metres_in(unit)) {
            warn(fmt::format("{}: {} is no unit of length that is known here, so {} is taken to be in metres", where_,
                             quote(unit), "xy"[axis]));
        }
    }
    if (axes[0].unit.empty() != axes[1].unit.empty() && unit_m != glm::dvec2(1)) {
        warn(fmt::format("{}: only one of x and y has a unit, so {} is taken to be in metres", where_,
                         axes[0].unit.empty() ? 'x' : 'y'));
    }
    for (const auto& [text, where] : remarks_) {
        const std::optional<std::string> unit = other_unit_in(text);
        if (!unit || !axes[0].unit.empty() || !axes[1].unit.empty()) continue;
        warn(
            fmt::format("{}: it mentions {}, but the points are taken to be in metres; a line such as 'units ft' or "
                        "'units m' settles it",
                        where, quote(*unit)));
        break;
    }
    return unit_m;
}

}  // namespace lander

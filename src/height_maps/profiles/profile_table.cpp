#include "height_maps/profiles/profile_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "height_maps/formats/map_file.hpp"
#include "io/base/pasted_text.hpp"
#include "io/base/written_number.hpp"
#include "lander/io/table_row.hpp"
#include "lander/io/terrain_row.hpp"
#include "lander/io/text.hpp"

namespace lander {
namespace {

constexpr std::size_t kMostProfileRows = 1'000'000;
constexpr std::size_t kMostLinesAboveProfile = 100;
constexpr std::size_t kLongestProfileRow_bytes = 4096;

/// "0,5 100,2" has blanks between its cells, and decimal commas.
char separator_of_numbers(std::string_view line) {
    const char separator = separator_of(line);
    const auto has_blank = [](const std::string& cell) {
        const std::vector<std::string> parts = cells_of(cell);
        return parts.size() > 1 && cell_number(parts[0]) && cell_number(parts[1]);
    };
    return separator == ',' && std::ranges::any_of(cells_between(line, ','), has_blank) ? ' ' : separator;
}

bool names_a_column(const ColumnNames& names) {
    return std::ranges::count(names, ColumnKind::Unknown, &ColumnName::kind) < std::ssize(names);
}

/// Two numbers make a row of them. So does one, under a row of names: the rest is then a gap or a mistake, and no
/// title.
bool is_row_of_numbers(std::string_view line, const std::vector<std::string>& lines_above) {
    const char separator = separator_of_numbers(line);
    const std::vector<std::string> cells = cells_between(line, separator);
    const auto numbers =
        std::ranges::count_if(cells, [](const std::string& cell) { return cell_number(cell).has_value(); });
    if (numbers >= 2 && (separator != ' ' || cell_number(cells[0]))) return true;
    return numbers > 0 && std::ranges::any_of(lines_above, [](const std::string& above) {
               const ColumnNames names = column_names_in(above, separator_of(above));
               return separator_of(above) != ' ' && names_a_column(names);
           });
}

bool is_missing_value(const std::string& cell) {
    const std::string word = lower_case(cell);
    return word.empty() || word == "nan" || word == "na" || word == "n/a" || word == "#n/a" || word == "null" ||
           word == "none" || word == "nodata";
}

}  // namespace

ProfileTable::ProfileTable(const Path& path) : source_(path.string()) {
    constexpr std::size_t kLargestProfile_MiB = 256;
    const std::string text = read_text_file(path, kLargestProfile_MiB);
    const bool has_spaced_thousands = spaces_separate_thousands(text);
    std::vector<std::string> lines_above;
    std::size_t number = 0;
    for (std::string_view rest = text; !rest.empty();) {
        const std::string_view as_written = take_line(rest);
        const auto fail = [&, line = ++number](const char* cause) {
            throw InputError(fmt::format("{}:{}", source_, line), cause);
        };
        if (as_written.size() > kLongestProfileRow_bytes) fail("the line is longer than the limit of 4,096 bytes");
        std::string line = tidied_row(as_written, has_spaced_thousands);
        if (cells_of(line).empty() || is_code_fence(line) || trimmed(line) == "\x1A") continue;
        const bool is_comment = trimmed(line).starts_with('#') && !has_error_cell(line);
        if (rows_.empty() && (is_comment || !is_row_of_numbers(line, lines_above))) {
            // NumPy writes its row of names as a comment.
            lines_above.push_back(is_comment ? line.substr(line.find('#') + 1) : line);
            if (lines_above.size() > kMostLinesAboveProfile) break;
        } else if (!is_comment) {
            if (rows_.size() == kMostProfileRows) fail("more rows than the limit of a million");
            rows_.push_back({number, std::move(line)});
        }
    }
    if (rows_.size() < 2) {
        throw InputError(source_, kNotImportable);
    }
    // The first row may have a gap, so the longer of two shows the layout.
    const std::string& whole_row =
        std::max(rows_[0].text, rows_[1].text, [](const std::string& a, const std::string& b) {
            return cells_between(a, separator_of_numbers(a)).size() < cells_between(b, separator_of_numbers(b)).size();
        });
    separator_ = separator_of_numbers(whole_row);
    read_heading(lines_above, cells_between(whole_row, separator_).size());
}

/// The names are in the last line above the numbers that has enough cells and is not a row of units. Among blanks any
/// title might have enough, so there it must name a column too.
void ProfileTable::read_heading(const std::vector<std::string>& lines_above, std::size_t count) {
    ColumnNames units(count);
    for (auto line = lines_above.rbegin(); line != lines_above.rend() && !has_heading_; ++line) {
        names_ = column_names_in(*line, separator_);
        const bool names_any = names_a_column(names_);
        if (!names_any && read_row_of_units(*line, separator_, units)) continue;
        has_heading_ = separator_ == ' ' ? names_any && names_.size() == count
                                         : names_.size() >= count || (names_any && names_.size() > 1);
    }
    if (!has_heading_) names_.assign(count, {});
    for (std::size_t i = 0; i < std::min(count, names_.size()); ++i) {
        if (!units[i].unit.empty()) names_[i].unit = units[i].unit;
    }
}

std::string ProfileTable::where(std::size_t row) const {
    return fmt::format("{}:{}", source_, rows_[row].line);
}

std::vector<std::vector<double>> ProfileTable::numbers_in(const std::vector<std::size_t>& columns,
                                                          const Warn& warn) const {
    DecimalMark marks;
    std::vector<std::vector<double>> numbers(columns.size());
    for (std::size_t row = 0; row < rows_.size();) {
        std::vector<std::string> cells = cells_between(rows_[row].text, separator_);
        if (cells.size() > names_.size() || (separator_ == ' ' && cells.size() < names_.size())) {
            throw InputError(where(row), fmt::format("the row has {} cells, and the table has {} columns; a number "
                                                     "with a thousands separator needs quotes",
                                                     cells.size(), names_.size()));
        }
        cells.resize(names_.size());
        for (std::size_t i = 0; i < columns.size(); ++i) {
            const std::string& cell = cells[columns[i]];
            const std::optional<WrittenNumber> written =
                is_missing_value(cell) ? WrittenNumber{std::numeric_limits<double>::quiet_NaN()} : written_number(cell);
            if (!written || std::isinf(written->value))
                throw InputError(where(row), quote(cell) + " is not a finite number");
            const std::optional<double> value = marks.read(*written, cell, rows_[row].line);
            if (!value)
                throw InputError(where(row), quote(cell) + " has another decimal mark than the numbers before it");
            numbers[i].push_back(*value);
        }
        ++row;
        if (marks.was_wrong()) {  // so start again, knowing the mark
            marks = DecimalMark(marks.mark());
            numbers.assign(columns.size(), {});
            row = 0;
        }
    }
    marks.warn_of_guess(source_, warn);
    if (const auto& doubt = marks.doubt(); doubt && (doubt->mark == ',' || separator_ == ';')) {
        marks.warn_of_doubt(source_, warn);
    }
    return numbers;
}

}  // namespace lander

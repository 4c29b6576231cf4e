#include "io/log/extra_columns.hpp"

#include <fmt/core.h>

#include <cmath>
#include <limits>

#include "io/base/written_number.hpp"
#include "lander/io/text.hpp"

namespace lander {
namespace {

constexpr std::size_t kMostExtraColumns = 48;  // each takes memory for every row, and a plot
constexpr double kNoNumber = std::numeric_limits<double>::quiet_NaN();

std::optional<WrittenNumber> extra_number(std::string_view cell) {
    if (cell.ends_with('%')) cell = trimmed(cell.substr(0, cell.size() - 1));
    if (const std::optional<WrittenNumber> number = written_number(cell)) return number;
    const std::string word = lower_case(cell);
    if (word == "true" || word == "false") return WrittenNumber{word == "true" ? 1.0 : 0.0};
    return std::nullopt;
}

}  // namespace

ExtraColumns::ExtraColumns(std::span<const FileColumn> columns, std::span<const std::string_view> headings) {
    for (std::size_t place = 0; place < columns.size(); ++place) {
        // pandas and R write their row numbers under no name, and pandas reads that back as "Unnamed: 0".
        if (columns[place].field != nullptr || headings[place].empty() || headings[place].starts_with("Unnamed: "))
            continue;
        readings_.push_back({place, {printable(headings[place]), {}}});
    }
}

void ExtraColumns::read_units(std::span<const std::string_view> cells) {
    for (Reading& reading : readings_) {
        const std::string_view unit = reading.place < cells.size() ? cells[reading.place] : "";
        if (unit.empty() || unit == "-") continue;
        const bool has_brackets = unit.starts_with('(') || unit.starts_with('[');
        reading.column.name += has_brackets ? " " + printable(unit) : " (" + printable(unit) + ")";
    }
}

void ExtraColumns::read_row(std::span<const std::string_view> cells) {
    for (Reading& reading : readings_) {
        if (reading.place < cells.size() && !is_gap(cells[reading.place])) read_cell(reading, cells[reading.place]);
    }
    ++rows_;
}

void ExtraColumns::read_cell(Reading& reading, std::string_view cell) {
    const std::optional<WrittenNumber> number = extra_number(cell);
    if (!number) {
        reading.words += cell.starts_with('#') ? 0U : 1U;  // a formula's error stands for a number
        return;
    }
    if (!(std::abs(number->value) <= kLargestLogValue)) return;
    std::vector<double>& values = reading.column.values;
    const bool is_kept = reading.numbers++ == 0 ? ++columns_kept_ <= kMostExtraColumns : !values.empty();
    if (!is_kept) return;
    values.resize(rows_, kNoNumber);
    values.push_back(number->value);
    if (number->is_ambiguous) {
        if (reading.decimal_mark != number->decimal_mark)
            reading.ambiguous.push_back({rows_, number->decimal_mark, number->as_thousands()});
    } else if (number->decimal_mark != 0) {
        reading.decimal_mark = number->decimal_mark;
    }
}

std::vector<ExtraColumn> ExtraColumns::finish(char decimal_mark, const std::string& source, const Warn& warn) {
    std::vector<ExtraColumn> columns;
    std::size_t left_out = 0;
    for (Reading& reading : readings_) {
        if (reading.numbers == 0 || reading.words > reading.numbers) continue;
        std::vector<double>& values = reading.column.values;
        if (values.empty()) {
            ++left_out;
            continue;
        }
        const char mark = reading.decimal_mark != 0 ? reading.decimal_mark : decimal_mark;
        for (const Ambiguous& cell : reading.ambiguous) {
            if (mark != 0 && cell.mark != mark) values[cell.row] = cell.as_thousands;
        }
        values.resize(rows_, kNoNumber);
        columns.push_back(std::move(reading.column));
    }
    if (left_out > 0 && warn) {
        warn(fmt::format("{}: it has more than {} added columns of numbers, so {} of them are left out", source,
                         kMostExtraColumns, left_out));
    }
    return columns;
}

}  // namespace lander

#include "lander/io/telemetry_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "lander/io/table_row.hpp"
#include "lander/io/text.hpp"

namespace lander {
namespace {

constexpr std::size_t kMostLinesAboveHeader = 50;
constexpr double kLargestValue = 1e15;
constexpr std::size_t kMostLogLines = 20'000'000;  // 55 hours at every tick

void check_log_length(std::size_t lines, const std::string& source) {
    if (lines > kMostLogLines) throw InputError(source, "more rows than the limit of 20 million");
}

TelemetryField column_field_named(std::string_view cell) {
    std::string name = lower_case(cell);
    std::replace(name.begin(), name.end(), ' ', '_');
    for (const TelemetryColumn& column : telemetry_columns(kEveryColumnGroup)) {
        if (column.name == name) return column.field;
    }
    return nullptr;
}

class TelemetryParser {
public:
    TelemetryParser(std::string source, std::size_t most_rows, Warn warn)
        : source_(std::move(source)), warn_(std::move(warn)), most_rows_(most_rows) {}

    void read_line(std::string_view line, bool is_whole) {
        check_log_length(++line_, source_);
        if (fields_.empty()) return look_for_header(line);
        split_cells(line, separator_, cells_);
        while (!cells_.empty() && cells_.back().empty()) cells_.pop_back();
        if (cells_.empty() || (cells_[0].starts_with('#') && !has_error_cell(cells_[0]))) return;
        const bool is_row_of_units =
            line_ == header_line_ + 1 && is_whole && std::none_of(cells_.begin(), cells_.end(), to_number);
        if (is_row_of_units) return;
        if (!is_whole &&
            (cells_.size() < needed_cells_ || (cells_.size() == needed_cells_ && !to_number(cells_.back())))) {
            if (warn_) warn_(where() + ": the last row is cut off, and was dropped");
            return;
        }
        read_row();
    }

    Telemetry finish() {
        if (fields_.empty()) refuse_as_headless();
        if (telemetry_.rows.empty()) throw InputError(source_, "the log has no rows");
        return std::move(telemetry_);
    }

private:
    std::string where() const { return fmt::format("{}:{}", source_, line_); }
    [[noreturn]] void fail(const std::string& cause) const { throw InputError(where(), cause); }
    [[noreturn]] void refuse_as_headless() const {
        throw InputError(source_, "not a telemetry log: no header row with a time_s column");
    }

    void look_for_header(std::string_view line) {
        if (line_ > kMostLinesAboveHeader) refuse_as_headless();
        for (const char separator : kCellSeparators) {
            split_cells(line, separator, cells_);
            std::vector<TelemetryField> fields(cells_.size());
            std::transform(cells_.begin(), cells_.end(), fields.begin(), column_field_named);
            if (fields.size() < 2 || std::find(fields.begin(), fields.end(), &TelemetryRow::time_s) == fields.end()) {
                continue;
            }
            separator_ = separator;
            return adopt_header(std::move(fields));
        }
    }

    void adopt_header(std::vector<TelemetryField> fields) {
        fields_ = std::move(fields);
        header_line_ = line_;
        for (const TelemetryField field : fields_) {
            if (field != nullptr) telemetry_.column_set = telemetry_.column_set | group_of(field);
        }
        for (const TelemetryColumn& column : telemetry_columns(telemetry_.column_set)) {
            const auto count = std::count(fields_.begin(), fields_.end(), column.field);
            if (count > 1) fail(fmt::format("two columns are named {}", column.name));
            if (count == 0) telemetry_.missing.push_back(column.field);
        }
        needed_cells_ = fields_.size();
        while (fields_[needed_cells_ - 1] == nullptr) --needed_cells_;
        telemetry_.rows.reserve(most_rows_);
    }

    static std::optional<double> to_number(std::string_view cell) {
        if (cell == "0") return 0;  // most of a log
        if (const std::optional<double> value = parse_number(cell)) return value;
        std::string pointed(cell);
        std::replace(pointed.begin(), pointed.end(), ',', '.');
        return parse_number(pointed);
    }

    double number(std::string_view cell, TelemetryField field) {
        const std::optional<double> value = to_number(cell);
        if (!value || !(std::abs(*value) <= kLargestValue)) {
            fail(fmt::format("{} is {}, which is not a plain number under 1e15", name_of(field),
                             cell.empty() ? "empty" : quote(cell)));
        }
        // In a file that has both marks, one of them separates thousands, and there is no telling which.
        const auto mark = std::ranges::find_if(cell, [](char letter) { return letter == '.' || letter == ','; });
        if (mark == cell.end()) return *value;
        if (const char earlier = std::exchange(decimal_mark_, *mark); earlier != 0 && earlier != *mark) {
            fail(fmt::format(
                "{} is {}, but earlier numbers have the other decimal mark; save without thousands separators",
                name_of(field), quote(cell)));
        }
        return *value;
    }

    void read_row() {
        if (cells_.size() < needed_cells_ || cells_.size() > fields_.size()) {
            fail(fmt::format("the row has {} cells, and the header has {}", cells_.size(), fields_.size()));
        }
        TelemetryRow row;
        for (std::size_t i = 0; i < needed_cells_; ++i) {
            if (fields_[i] != nullptr) row.*fields_[i] = number(cells_[i], fields_[i]);
        }
        if (!telemetry_.rows.empty() && row.time_s < telemetry_.rows.back().time_s) {
            fail("time_s goes backwards; sort the rows by it");
        }
        telemetry_.rows.push_back(row);
    }

    std::string source_;
    Warn warn_;
    std::size_t most_rows_;
    std::size_t line_ = 0;
    std::size_t header_line_ = 0;
    char separator_ = ',';
    char decimal_mark_ = 0;
    std::vector<TelemetryField> fields_;  ///< For each of the file's columns; null for one that is not ours.
    std::size_t needed_cells_ = 0;
    std::vector<std::string_view> cells_;
    Telemetry telemetry_;
};

}  // namespace

bool Telemetry::has(TelemetryField field) const {
    return std::find(missing.begin(), missing.end(), field) == missing.end();
}

Telemetry read_telemetry(const Path& path, const Warn& warn) {
    // Counting first spares the rows a second copy while they grow. A pipe can be read only once.
    std::size_t lines = 0;
    std::error_code ignored;
    if (std::filesystem::is_regular_file(path, ignored)) {
        const std::string source = path.string();
        for_each_line(path, [&](std::string_view line, bool) {
            if (line.size() > 2) check_log_length(++lines, source);
        });
    }
    TelemetryParser parser(path.string(), lines, warn);
    for_each_line(path, [&](std::string_view line, bool is_whole) { parser.read_line(line, is_whole); });
    return parser.finish();
}

}  // namespace lander

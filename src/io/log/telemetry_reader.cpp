#include "lander/io/telemetry_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "io/base/pasted_text.hpp"
#include "io/base/written_number.hpp"
#include "io/log/extra_columns.hpp"
#include "io/log/log_columns.hpp"
#include "lander/io/table_row.hpp"
#include "lander/io/text.hpp"

namespace lander {
namespace {

constexpr std::size_t kMostLinesAboveHeader = 50;
constexpr std::size_t kMostLogLines = 20'000'000;  // 55 hours at every tick

void check_log_length(std::size_t lines, const std::string& source) {
    if (lines > kMostLogLines) throw InputError(source, "more rows than the limit of 20 million");
}

class TelemetryParser {
public:
    TelemetryParser(std::string source, std::size_t most_rows, Warn warn)
        : source_(std::move(source)), warn_(std::move(warn)), most_rows_(most_rows) {}

    void read_line(std::string_view line, bool is_whole) {
        check_log_length(++line_, source_);
        if (columns_.empty()) return look_for_header(line);
        split_cells(line, separator_, cells_);
        const std::size_t written_cells = cells_.size();
        while (!cells_.empty() && cells_.back().empty()) cells_.pop_back();
        if (cells_.empty() || (cells_[0].starts_with('#') && !has_error_cell(cells_[0])) || is_code_fence(line)) return;
        if (line_ == header_line_ + 1 && is_whole && std::ranges::none_of(cells_, is_number)) return read_units();
        if (!is_whole &&
            (cells_.size() < needed_cells_ || (cells_.size() == needed_cells_ && !is_number(cells_.back())))) {
            return warn(where() + ": the last row is cut off, and was dropped");
        }
        cells_.resize(std::max(cells_.size(), std::min(written_cells, needed_cells_)));
        read_row();
    }

    Telemetry finish() {
        if (columns_.empty()) refuse_as_headless();
        if (telemetry_.rows.empty()) throw InputError(source_, "the log has no rows");
        marks_.warn_of_guess(source_, warn_);
        if (const auto& doubt = marks_.doubt(); doubt && doubt->mark == ',') marks_.warn_of_doubt(source_, warn_);
        if (empty_cells_ > 0) telemetry_.gaps = bridge_gaps(telemetry_.rows, columns_, telemetry_.missing);
        if (!telemetry_.gaps.empty()) {
            warn(fmt::format("{}, which is a gap in the plots; the log has {} such cells", first_gap_, empty_cells_));
        }
        telemetry_.extras = extras_.finish(marks_.mark(), source_, warn_);
        return std::move(telemetry_);
    }

private:
    std::string where() const { return fmt::format("{}:{}", source_, line_); }
    [[noreturn]] void fail(const std::string& cause) const { throw InputError(where(), cause); }
    [[noreturn]] void refuse_as_headless() const {
        throw InputError(source_, "not a telemetry log: no header row with a time_s column");
    }

    void warn(const std::string& warning) const {
        if (warn_) warn_(warning);
    }

    void look_for_header(std::string_view line) {
        constexpr std::size_t kMostColumns = 10'000;
        if (line_ > kMostLinesAboveHeader) refuse_as_headless();
        for (const char separator : kCellSeparators) {
            split_cells(line, separator, cells_);
            if (cells_.size() < 2 || cells_.size() > kMostColumns) continue;
            std::vector<FileColumn> columns = columns_headed(cells_);
            if (std::ranges::count(columns, &TelemetryRow::time_s, &FileColumn::field) == 0) continue;
            if (cells_[0] == "run" && cells_[1] == "pilot") fail("these are a campaign's runs, and not a flight's log");
            separator_ = separator;
            return adopt_header(std::move(columns));
        }
    }

    void adopt_header(std::vector<FileColumn> columns) {
        columns_ = std::move(columns);
        header_line_ = line_;
        extras_ = ExtraColumns(columns_, cells_);
        for (const FileColumn& column : columns_) {
            if (column.field != nullptr) telemetry_.column_set = telemetry_.column_set | group_of(column.field);
        }
        for (const TelemetryColumn& column : telemetry_columns(telemetry_.column_set)) {
            const auto count = std::ranges::count(columns_, column.field, &FileColumn::field);
            if (count > 1) fail(fmt::format("two columns are named {}", column.name));
            if (count == 0) telemetry_.missing.push_back(column.field);
        }
        needed_cells_ = columns_.size();
        while (columns_[needed_cells_ - 1].field == nullptr) --needed_cells_;
        telemetry_.rows.reserve(most_rows_);
    }

    void read_units() {
        extras_.read_units(cells_);
        for (std::size_t i = 0; i < std::min(cells_.size(), columns_.size()); ++i) {
            if (columns_[i].field == nullptr || take_unit(columns_[i], cells_[i])) continue;
            warn(fmt::format("{}: {} is no unit that is known for {}, so its values are taken as they are", where(),
                             quote(cells_[i]), name_of(columns_[i].field)));
        }
    }

    static bool is_number(std::string_view cell) { return written_number(cell).has_value(); }

    double number(std::string_view cell, const FileColumn& column) {
        if (cell == "0") return 0;  // most of a log
        if (is_gap(cell) && column.field != &TelemetryRow::time_s) {
            if (empty_cells_++ == 0) first_gap_ = fmt::format("{}: {} has no value", where(), name_of(column.field));
            return std::numeric_limits<double>::quiet_NaN();
        }
        const std::optional<WrittenNumber> written = written_number(cell);
        if (!written || !(std::abs(written->value * column.factor) <= kLargestLogValue)) {
            fail(fmt::format("{} is {}, which is not a plain number under 1e15", name_of(column.field),
                             cell.empty() ? "empty" : quote(cell)));
        }
        const std::optional<double> value = marks_.read(*written, cell, line_);
        if (!value) {
            fail(fmt::format("{} is {}, but earlier numbers have the other decimal mark", name_of(column.field),
                             quote(cell)));
        }
        if (written->is_ambiguous && marks_.mark() == 0) {
            unsettled_.push_back({telemetry_.rows.size() - 1, column.field, written->as_thousands() * column.factor});
        }
        return *value * column.factor;
    }

    void read_row() {
        if (cells_.size() < needed_cells_ || cells_.size() > columns_.size()) {
            fail(fmt::format("the row has {} cells, and the header has {}", cells_.size(), columns_.size()));
        }
        std::vector<TelemetryRow>& rows = telemetry_.rows;
        TelemetryRow& row = rows.emplace_back();
        for (std::size_t i = 0; i < needed_cells_; ++i) {
            if (columns_[i].field != nullptr) row.*columns_[i].field = number(cells_[i], columns_[i]);
        }
        extras_.read_row(cells_);
        std::size_t first_unchecked = rows.size() - 1;
        if (marks_.was_wrong()) {
            for (const Unsettled& cell : unsettled_) rows[cell.row].*cell.field = cell.as_thousands;
            if (!unsettled_.empty()) first_unchecked = 0;
        }
        if (marks_.mark() != 0) unsettled_.clear();
        const auto from = rows.begin() + static_cast<std::ptrdiff_t>(std::max<std::size_t>(first_unchecked, 1) - 1);
        if (!std::ranges::is_sorted(from, rows.end(), {}, &TelemetryRow::time_s)) {
            fail("time_s goes backwards; sort the rows by it");
        }
    }

    /// A cell such as 1,250 that came before the file had shown its decimal mark.
    struct Unsettled {
        std::size_t row;
        TelemetryField field;
        double as_thousands;
    };

    std::string source_;
    Warn warn_;
    std::size_t most_rows_;
    std::size_t line_ = 0;
    std::size_t header_line_ = 0;
    char separator_ = ',';
    DecimalMark marks_;
    std::vector<Unsettled> unsettled_;
    std::size_t empty_cells_ = 0;
    std::string first_gap_;
    std::vector<FileColumn> columns_;
    std::size_t needed_cells_ = 0;
    std::vector<std::string_view> cells_;
    ExtraColumns extras_;
    Telemetry telemetry_;
};

}  // namespace

bool Telemetry::has(TelemetryField field) const {
    return std::find(missing.begin(), missing.end(), field) == missing.end();
}

bool Telemetry::has_cell(TelemetryField field, std::size_t row) const {
    return has(field) && std::ranges::none_of(gaps, [&](const TelemetryGap& gap) {
               return gap.field == field && row >= gap.first_row && row < gap.end_row;
           });
}

ExactRows::ExactRows(const Telemetry& telemetry) : whole_(telemetry.rows) {
    if (!telemetry.gaps.empty()) holed_ = telemetry.rows;
    for (const TelemetryGap& gap : telemetry.gaps) {
        for (std::size_t row = gap.first_row; row < gap.end_row; ++row) {
            holed_[row].*gap.field = std::numeric_limits<double>::quiet_NaN();
        }
    }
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

#include "lander/io/terrain_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "lander/io/input_error.hpp"
#include "lander/io/text.hpp"

namespace lander {
namespace {

constexpr std::size_t kLargestFile_MiB = 128;
constexpr double kLargestMultiplier = 1000;

bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

/// Commas are decimal where something else divides the fields and every comma stands between digits.
bool has_decimal_commas(std::string_view line) {
    if (line.find_first_of(" \t;\"") == std::string_view::npos) return false;
    for (std::size_t at = line.find(','); at != std::string_view::npos; at = line.find(',', at + 1)) {
        if (at == 0 || at + 1 == line.size() || !is_digit(line[at - 1]) || !is_digit(line[at + 1])) return false;
    }
    return true;
}

std::vector<std::string> fields_of(std::string_view line) {
    const bool commas_divide = !has_decimal_commas(line);
    std::vector<std::string> fields(1);
    bool in_quotes = false;
    for (const char letter : line) {
        if (letter == '"') in_quotes = !in_quotes;
        if (letter == ' ' || letter == '\t' || letter == ';' || letter == '"' ||
            (letter == ',' && commas_divide && !in_quotes)) {
            if (!fields.back().empty()) fields.emplace_back();
        } else {
            fields.back() += letter;
        }
    }
    if (fields.back().empty()) fields.pop_back();
    return fields;
}

/// "10,,1" is not the point (10, 1). Empty cells at either end are only a spreadsheet's padding.
bool has_empty_cell(std::string_view line) {
    bool seen_value = false;
    int dividers = 0;
    for (const char letter : line) {
        if (letter == ',' || letter == ';') {
            ++dividers;
        } else if (letter != ' ' && letter != '\t' && letter != '"') {
            if (std::exchange(seen_value, true) && dividers > 1) return true;
            dividers = 0;
        }
    }
    return false;
}

class TerrainParser {
public:
    explicit TerrainParser(std::string source) : source_(std::move(source)) {}

    void read_line(std::string_view line) {
        ++line_;
        line = trimmed(line.substr(0, line.find('#')));
        const std::vector<std::string> fields = fields_of(line);
        if (fields.empty()) return;
        const std::string word = lower_case(fields[0]);
        if (word == "name") {
            name_ = one_line(trimmed(line.substr(std::min(line.size(), line.find(fields[0]) + word.size() + 1))));
        } else if (word == "width") {
            read_header(fields, width_m_);
        } else if (word == "start_x") {
            read_header(fields, start_x_m_);
        } else if (word == "gravity") {
            read_header(fields, gravity_mps2_);
        } else if (is_numeric(fields[0])) {
            if (has_empty_cell(line)) fail("a cell is empty");
            read_row(fields);
        } else if (!points_.empty() || std::any_of(fields.begin(), fields.end(), is_numeric)) {
            // Words alone above the points are a title or column names; with a number, they may be a misspelt key.
            fail(quote(fields[0]) + " is not a number, nor one of name, width, start_x and gravity");
        } else {
            check_column_names(fields);
        }
    }

    TerrainFile finish() {
        if (points_.empty()) throw InputError(source_, "it has no terrain points");
        const double width_m = width_m_ ? width_m_->value : points_.back().x_m;
        if (const auto fault = find_terrain_fault(points_, width_m)) {
            const bool width_is_at_fault = width_m_ && fault->is_in_width;
            throw InputError(width_is_at_fault ? width_m_->origin : origin(lines_[fault->point]), fault->cause);
        }
        return {Terrain(std::move(points_), width_m), name_, start_x_m_, gravity_mps2_};
    }

private:
    static std::optional<double> to_number(std::string field) {
        std::replace(field.begin(), field.end(), ',', '.');
        return parse_number(field);
    }
    static bool is_numeric(const std::string& field) { return to_number(field).has_value(); }

    std::string origin(int line) const { return fmt::format("{}:{}", source_, line); }
    [[noreturn]] void fail(const std::string& cause) const { throw InputError(origin(line_), cause); }

    double number(const std::string& field) {
        const std::optional<double> value = to_number(field);
        if (!value || !std::isfinite(*value)) fail(quote(field) + " is not a finite number");
        if (const std::size_t mark = field.find_first_of(".,"); mark != std::string::npos) {
            // 1,000 may be a thousand. It is one only in a file that has shown its commas to be decimal.
            const bool may_be_thousands = field[mark] == ',' && field.size() - mark == 4 && decimal_mark_ != ',';
            if (may_be_thousands || decimal_mark_.value_or(field[mark]) != field[mark]) {
                fail(quote(field) + " is ambiguous; use decimal points throughout, and no thousands separators");
            }
            decimal_mark_ = field[mark];
        }
        return *value;
    }

    /// Columns are read by their place, so names that say otherwise must not be passed over.
    void check_column_names(const std::vector<std::string>& names) const {
        const auto place_of = [&](const std::string& axis) {
            return std::find_if(names.begin(), names.end(),
                                [&](const std::string& name) {
                                    return lower_case(name) == axis || lower_case(name) == axis + "_m";
                                }) -
                   names.begin();
        };
        const bool named = place_of("x") < std::ssize(names) && place_of("y") < std::ssize(names);
        if (named && (place_of("x") != 0 || place_of("y") < place_of("x"))) {
            fail("the columns must be in the order x, y, multiplier");
        }
    }

    void read_header(const std::vector<std::string>& fields, std::optional<HeaderValue>& header) {
        if (fields.size() != 2) fail(fields[0] + " needs one number");
        if (header) fail(fields[0] + " is given twice");
        header = HeaderValue{number(fields[1]), origin(line_)};
    }

    void read_row(const std::vector<std::string>& fields) {
        if (fields.size() < 2 || fields.size() > 5) fail("a row is 'x y [multiplier]' or 'x1 y1 x2 y2 [multiplier]'");
        std::vector<double> values;
        values.reserve(fields.size());
        for (const std::string& field : fields) values.push_back(number(field));
        const double multiplier = values.size() % 2 == 1 ? values.back() : 0;
        if (multiplier < 0 || multiplier > kLargestMultiplier || multiplier != std::floor(multiplier)) {
            fail("the multiplier must be a whole number from 0 to 1000, not " + quote(fields.back()));
        }
        const TerrainPoint start{values[0], values[1], static_cast<int>(multiplier)};
        if (values.size() < 4) return add(start);

        if (!points_.empty()) {
            const TerrainPoint last = points_.back();
            if (start.x_m > last.x_m) fail(fmt::format("a gap: the segment before this ends at x = {}", last.x_m));
            if (start.x_m == last.x_m && start.y_m == last.y_m) {
                points_.pop_back();
                lines_.pop_back();
            }
        }
        add(start);
        add({values[2], values[3], 0});
    }

    void add(const TerrainPoint& point) {
        points_.push_back(point);
        lines_.push_back(line_);
    }

    std::string source_;
    int line_ = 0;
    std::optional<char> decimal_mark_;
    std::string name_;
    std::optional<HeaderValue> width_m_;
    std::optional<HeaderValue> start_x_m_;
    std::optional<HeaderValue> gravity_mps2_;
    std::vector<TerrainPoint> points_;
    std::vector<int> lines_;  ///< Where each point came from.
};

}  // namespace

TerrainFile parse_terrain(std::string_view text, const std::string& source) {
    TerrainParser parser(source);
    for (const std::string_view line : split(text, '\n')) parser.read_line(line);
    return parser.finish();
}

std::string to_text(const Terrain& terrain) {
    std::string text = fmt::format("width {}\n", terrain.width_m());
    for (const TerrainPoint& point : terrain.points()) {
        text += fmt::format("{} {} {}\n", point.x_m, point.y_m, point.multiplier);
    }
    return text;
}

TerrainFile read_terrain(const Path& path) {
    return parse_terrain(read_text_file(path, kLargestFile_MiB), path.string());
}

}  // namespace lander

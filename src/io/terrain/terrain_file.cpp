#include "lander/io/terrain_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "lander/io/input_error.hpp"
#include "lander/io/table_row.hpp"
#include "lander/io/terrain_row.hpp"
#include "lander/io/text.hpp"

namespace lander {
namespace {

using Cells = std::vector<std::string>;

constexpr std::size_t kLargestTerrain_MiB = 256;
constexpr std::size_t kLongestTerrainRow_bytes = 4096;
constexpr int kMostTitleRows = 50;
constexpr double kLargestMultiplier = 1000;
constexpr std::array<std::string_view, 6> kTerrainKeys{"name", "width", "start_x", "gravity", "radius", "scenery"};

bool is_numeric_cell(const std::string& cell) {
    return cell_number(cell).has_value();
}

bool resembles_terrain_key(const std::string& word) {
    return std::any_of(kTerrainKeys.begin(), kTerrainKeys.end(), [&](std::string_view key) {
        return word.starts_with(key) || key.starts_with(word) || edit_distance(word, key) <= 2;
    });
}

/// 1,250 may be a thousand and more; 0,250 and 1250,500 cannot be.
bool may_be_thousands(std::string_view cell) {
    cell.remove_prefix(std::min(cell.find_first_of("0123456789,"), cell.size()));
    const std::size_t mark = cell.find(',');
    return mark >= 1 && mark <= 3 && cell[0] != '0' && cell.size() - mark == 4;
}

class TerrainParser {
public:
    explicit TerrainParser(const std::string& source)
        : source_(source), moon_lines_left_(lower_case(Path(source).extension().string()) == ".moon" ? 4 : 0) {}

    void read_line(std::string_view line) {
        ++line_;
        if (has_error_cell(line)) fail("a cell holds a spreadsheet's error, " + quote(line.substr(line.find('#'))));
        line = line.substr(0, line.find('#'));
        if (line.find('\0') != std::string_view::npos)
            fail("not text; lander terrain import makes a terrain from a height map");
        if (line.size() > kLongestTerrainRow_bytes) fail("the line is longer than the limit of 4,096 bytes");
        const Cells cells = cells_of(line);
        if (cells.empty() || cells == Cells{"\x1A"}) return;  // DOS ended a file so
        if (moon_lines_left_ > 0) return read_moon_header(line, cells);
        if (!is_numeric_cell(cells[0]) && (read_key(line, cells) || read_column_names(line))) return;
        if (columns_ && !columns_->are_usual()) {
            const std::optional<Cells> picked = columns_->pick(line);
            if (!picked) fail("x or y is empty, or the row has more cells than there are column names");
            return read_row(*picked);
        }
        if (!is_numeric_cell(cells[0])) return skip_title(line, cells);
        if (const auto doubt = doubt_about_cells(line, std::exchange(previous_row_, line))) fail(*doubt);
        read_row(cells);
    }

    TerrainFile finish() {
        if (points_.empty()) throw InputError(source_, "it has no terrain points");
        if (unproven_comma_) refuse_as_ambiguous(unproven_comma_->first, unproven_comma_->second);
        const double width_m = width_m_ ? width_m_->value : points_.back().x_m;
        if (const auto fault = find_terrain_fault(points_, width_m)) {
            const bool width_is_at_fault = width_m_ && fault->is_in_width;
            throw InputError(width_is_at_fault ? width_m_->origin : origin(lines_[fault->point]), fault->cause);
        }
        const Path scenery = scenery_.empty() ? Path() : Path(source_).parent_path() / scenery_;
        return {Terrain(std::move(points_), width_m), name_, start_x_m_, gravity_mps2_, radius_m_, scenery, warnings_};
    }

private:
    std::string origin(int line) const { return fmt::format("{}:{}", source_, line); }
    [[noreturn]] void fail(const std::string& cause) const { throw InputError(origin(line_), cause); }
    [[noreturn]] void refuse_as_ambiguous(int line, const std::string& cell) const {
        throw InputError(origin(line),
                         quote(cell) + " is ambiguous; use decimal points throughout, and no thousands separators");
    }

    double number(const std::string& cell) {
        const std::optional<double> value = cell_number(cell);
        if (!value && cell.find('.') != std::string::npos && cell.find(',') != std::string::npos)
            refuse_as_ambiguous(line_, cell);
        if (!value || !std::isfinite(*value)) fail(quote(cell) + " is not a finite number");
        const std::size_t mark = cell.find_first_of(".,");
        if (mark == std::string::npos) return *value;
        if (decimal_mark_.value_or(cell[mark]) != cell[mark]) {
            if (unproven_comma_) refuse_as_ambiguous(unproven_comma_->first, unproven_comma_->second);
            refuse_as_ambiguous(line_, cell);
        }
        // One comma that can only be decimal, anywhere in the file, settles them all.
        if (!may_be_thousands(cell)) {
            unproven_comma_.reset();
        } else if (!decimal_mark_) {
            unproven_comma_ = {line_, cell};
        }
        decimal_mark_ = cell[mark];
        return *value;
    }

    HeaderValue header_value(const std::string& cell) { return {number(cell), origin(line_)}; }

    /// Four lines: the name, the game's type, the width and height, and gravity.
    void read_moon_header(std::string_view line, const Cells& cells) {
        const auto expect = [&](std::size_t count, const std::string& what) {
            if (cells.size() != count || !std::all_of(cells.begin(), cells.end(), is_numeric_cell)) {
                fail("a .moon map has " + what + " here, not " + quote(trimmed(line)));
            }
        };
        switch (moon_lines_left_--) {
            case 4: name_ = header_text(line); break;
            case 3: expect(1, "the number of its game type"); break;
            case 2:
                expect(2, "its width and height");
                width_m_ = header_value(cells[0]);
                break;
            default: expect(1, "its gravity"); gravity_mps2_ = header_value(cells[0]);
        }
    }

    bool read_key(std::string_view line, const Cells& cells) {
        const std::string word = lower_case(cells[0]);
        if (word == "name") {
            name_ = text_after_key(line);
        } else if (word == "scenery") {
            scenery_ = text_after_key(line);
        } else if (word == "width") {
            read_header(cells, width_m_);
        } else if (word == "start_x") {
            read_header(cells, start_x_m_);
        } else if (word == "gravity") {
            read_header(cells, gravity_mps2_);
        } else if (word == "radius") {
            read_header(cells, radius_m_);
        } else {
            return false;
        }
        return true;
    }

    void read_header(const Cells& cells, std::optional<HeaderValue>& header) {
        if (cells.size() != 2) fail(cells[0] + " needs one number, and nothing after it");
        if (header) fail(cells[0] + " is given twice");
        header = header_value(cells[1]);
    }

    /// Words above the points are a title, unless they look like a misspelt key or a point with a bad x.
    void skip_title(std::string_view line, const Cells& cells) {
        const std::string word = lower_case(cells[0]);
        const auto numbers = std::count_if(cells.begin(), cells.end(), is_numeric_cell);
        const bool has_value = cells.size() > 1 && is_numeric_cell(cells[1]);
        const bool is_word =
            word.size() > 2 && word.find_first_not_of("abcdefghijklmnopqrstuvwxyz") == std::string::npos;
        const bool may_be_a_point = numbers == std::ssize(cells) - 1 && (!is_word || numbers > 1);
        if (!points_.empty() || (columns_ && line.find_first_of("0123456789") != std::string_view::npos) ||
            (has_value && (may_be_a_point || resembles_terrain_key(word)))) {
            if (word.find_first_of("0123456789") == 0) number(cells[0]);
            fail(fmt::format("{} is not a number, nor one of {}", quote(cells[0]),
                             joined({kTerrainKeys.begin(), kTerrainKeys.end()}, ", ")));
        }
        if (++title_rows_ > kMostTitleRows) fail("not a terrain: there is no point in its first 50 rows");
        const std::string last_cell(trimmed(line.substr(line.find_last_of(kCellSeparators) + 1)));
        if (has_value || is_numeric_cell(last_cell)) {
            warnings_.push_back(origin(line_) + ": took " + quote(trimmed(line)) + " for a title");
        }
    }

    bool read_column_names(std::string_view line) {
        const std::optional<TerrainColumns> named = points_.empty() ? columns_named_in(line) : std::nullopt;
        if (!named) return false;
        if (!named->in_metres) fail("x and y must be in metres");
        columns_ = named;
        return true;
    }

    void read_row(const Cells& cells) {
        if (cells.size() < 2 || cells.size() > 5) fail("a row is 'x y [multiplier]' or 'x1 y1 x2 y2 [multiplier]'");
        if (cells.size() > 3 && columns_) fail("the row has more numbers than x, y and a multiplier");
        std::array<double, 5> values{};
        std::transform(cells.begin(), cells.end(), values.begin(),
                       [&](const std::string& cell) { return number(cell); });
        const double multiplier = cells.size() % 2 == 1 ? values[cells.size() - 1] : 0;
        if (multiplier < 0 || multiplier > kLargestMultiplier || multiplier != std::floor(multiplier)) {
            fail("the multiplier must be a whole number from 0 to 1000, not " + quote(cells.back()));
        }
        const TerrainPoint start{values[0], values[1], static_cast<int>(multiplier)};
        if (cells.size() < 4) return add(start);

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
        if (std::ssize(points_) == kMostTerrainPoints) fail("more points than the limit of 4 million");
        points_.push_back(point);
        lines_.push_back(line_);
    }

    std::string source_;
    int moon_lines_left_;
    int line_ = 0;
    int title_rows_ = 0;
    std::optional<TerrainColumns> columns_;
    std::string_view previous_row_;
    std::optional<char> decimal_mark_;
    std::optional<std::pair<int, std::string>> unproven_comma_;  ///< Its line, and its cell.
    std::string name_;
    std::string scenery_;
    std::optional<HeaderValue> width_m_;
    std::optional<HeaderValue> start_x_m_;
    std::optional<HeaderValue> gravity_mps2_;
    std::optional<HeaderValue> radius_m_;
    std::vector<TerrainPoint> points_;
    std::vector<int> lines_;  ///< Where each point came from.
    std::vector<std::string> warnings_;
};

}  // namespace

TerrainFile parse_terrain(std::string_view text, const std::string& source) {
    TerrainParser parser(source);
    while (!text.empty()) {
        const std::string_view line = text.substr(0, text.find('\n'));
        parser.read_line(line);
        text.remove_prefix(std::min(line.size() + 1, text.size()));
    }
    return parser.finish();
}

TerrainFile read_terrain(const Path& path) {
    return parse_terrain(read_text_file(path, kLargestTerrain_MiB), path.string());
}

std::string to_text(const Terrain& terrain, const TerrainHeader& header) {
    std::string text;
    if (!header.comment.empty()) text += "# " + one_line(header.comment) + "\n";
    if (!header.name.empty()) text += "name " + header_text(header.name).substr(0, 200) + "\n";
    text += fmt::format("width {}\n", terrain.width_m());
    if (header.start_x_m) text += fmt::format("start_x {}\n", *header.start_x_m);
    if (header.radius_m) text += fmt::format("radius {}\n", *header.radius_m);
    if (!header.scenery.empty()) text += "scenery " + header.scenery + "\n";
    for (const TerrainPoint& point : terrain.points()) {
        text += fmt::format("{} {} {}\n", point.x_m, point.y_m, point.multiplier);
    }
    return text;
}

}  // namespace lander

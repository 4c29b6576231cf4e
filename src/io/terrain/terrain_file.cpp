#include "lander/io/terrain_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>
#include <utility>

#include "io/base/pasted_text.hpp"
#include "io/base/units.hpp"
#include "io/base/written_number.hpp"
#include "io/terrain/terrain_heading.hpp"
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

class TerrainParser {
public:
    /// `decimal_mark` is 0 unless an earlier reading has found it.
    TerrainParser(const std::string& source, char decimal_mark)
        : source_(source),
          moon_lines_left_(lower_case(Path(source).extension().string()) == ".moon" ? 4 : 0),
          marks_(decimal_mark) {}

    /// Stops early if it finds that it has taken thousands separators for decimal marks.
    void read(std::string_view text) {
        spaces_separate_thousands_ = spaces_separate_thousands(text);
        while (!text.empty() && !marks_.was_wrong()) read_line(take_line(text));
    }

    const DecimalMark& marks() const { return marks_; }

    TerrainFile finish() {
        if (points_.empty()) throw InputError(source_, "it has no terrain points");
        const std::optional<DecimalMark::Doubt>& doubt = marks_.doubt();
        if (doubt && doubt->mark == ',') refuse_as_ambiguous(doubt->line, doubt->cell);
        for (const auto& key : {&width_m_, &start_x_m_}) {
            if (*key && !keys_with_units_.contains(key)) (*key)->value *= unit_m_.x;
        }
        const double width_m = width_m_ ? width_m_->value : points_.back().x_m;
        if (const auto fault = find_terrain_fault(points_, width_m)) {
            const bool width_is_at_fault = width_m_ && fault->is_in_width;
            if (suspect_) refuse_as_thousands(*suspect_);
            throw InputError(width_is_at_fault ? width_m_->origin : origin(lines_[fault->point]), fault->cause);
        }
        marks_.warn_of_guess(source_, warn());
        // Spreadsheets that divide cells with semicolons mostly have decimal commas.
        if (previous_row_.find_first_of(";\t") != std::string::npos) marks_.warn_of_doubt(source_, warn());
        const Path scenery = scenery_.empty() ? Path() : Path(source_).parent_path() / scenery_;
        return {Terrain(std::move(points_), width_m), name_, start_x_m_, gravity_mps2_, radius_m_, scenery, warnings_};
    }

private:
    std::string origin(std::size_t line) const { return fmt::format("{}:{}", source_, line); }
    Warn warn() {
        return [this](const std::string& warning) { warnings_.push_back(warning); };
    }
    [[noreturn]] void fail(const std::string& cause) const { throw InputError(origin(line_), cause); }
    [[noreturn]] void refuse_as_ambiguous(std::size_t line, const std::string& cell) const {
        throw InputError(origin(line),
                         quote(cell) + " is ambiguous; use decimal points throughout, and no thousands separators");
    }
    [[noreturn]] void refuse_as_thousands(const DecimalMark::Doubt& number) const {
        throw InputError(origin(number.line),
                         fmt::format("{} is read as {:g}, since its separator is taken for a decimal mark; leave out "
                                     "thousands separators",
                                     quote(number.cell), cell_number(number.cell).value_or(0)));
    }

    void read_line(std::string_view as_written) {
        ++line_;
        if (has_error_cell(as_written)) {
            fail("a cell holds a spreadsheet's error, " + quote(as_written.substr(as_written.find('#'))));
        }
        const std::size_t comment = as_written.find('#');
        if (points_.empty() && trimmed(as_written).starts_with('#') && as_written.size() <= kLongestTerrainRow_bytes) {
            heading_.read_comment(as_written.substr(comment + 1), origin(line_));
        }
        as_written = as_written.substr(0, comment);
        if (as_written.find('\0') != std::string_view::npos)
            fail("not text; lander terrain import makes a terrain from a height map");
        if (as_written.size() > kLongestTerrainRow_bytes) fail("the line is longer than the limit of 4,096 bytes");
        const std::string line = tidied_row(as_written, spaces_separate_thousands_);
        const Cells cells = cells_of(line);
        if (cells.empty() || is_code_fence(line) || cells == Cells{"\x1A"}) return;  // DOS ended a file with the last
        if (moon_lines_left_ > 0) return read_moon_header(line, cells);
        const bool starts_with_word = !is_numeric_cell(cells[0]);
        if (starts_with_word && read_key(as_written, line, cells)) return;
        if (starts_with_word && points_.empty() && heading_.read(line, origin(line_))) return;
        const std::optional<TerrainColumns>& columns = heading_.columns();
        const bool is_by_name = columns && !columns->are_usual();
        if (starts_with_word && !is_by_name) return skip_title(line, cells);
        if (points_.empty()) unit_m_ = heading_.settle(line, warn());
        const std::string previous_row = std::exchange(previous_row_, line);
        if (is_by_name) {
            const std::optional<Cells> picked = columns->pick(line);
            if (!picked) fail("x or y is empty, or the row has more cells than there are column names");
            return read_row(*picked);
        }
        if (const auto doubt = doubt_about_cells(line, previous_row)) fail(*doubt);
        read_row(cells);
    }

    double number(const std::string& cell) {
        const std::optional<WrittenNumber> written = written_number(cell);
        if (!written && cell.find('.') != std::string::npos && cell.find(',') != std::string::npos)
            refuse_as_ambiguous(line_, cell);
        if (!written || !std::isfinite(written->value)) fail(quote(cell) + " is not a finite number");
        const std::optional<double> value = marks_.read(*written, cell, line_);
        if (!value) refuse_as_ambiguous(line_, cell);
        return *value;
    }

    /// Remembers an x such as 1.000 that goes backwards, but would not if it were a thousand.
    void note_if_suspect(const std::string& cell, double x_m, double least_m) {
        if (suspect_ || x_m >= least_m || 1000 * x_m < least_m) return;
        if (written_number(cell).value_or(WrittenNumber{}).is_ambiguous) suspect_ = DecimalMark::Doubt{line_, cell};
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

    bool read_key(std::string_view as_written, std::string_view line, const Cells& cells) {
        const Heading key(cells[0]);
        if (key.name == "name") {
            name_ = text_after_key(line);
        } else if (key.name == "scenery") {
            // A file's own name may have a no-break space.
            scenery_ = text_after_key(as_written.starts_with("scenery ") ? as_written : line);
        } else if (key.name == "width") {
            read_header(cells, "m", width_m_);
        } else if (key.name == "start_x") {
            read_header(cells, "m", start_x_m_);
        } else if (key.name == "gravity") {
            read_header(cells, "mps2", gravity_mps2_);
        } else if (key.name == "radius") {
            read_header(cells, "m", radius_m_);
        } else {
            return false;
        }
        return true;
    }

    /// A unit may stand after the number, or in brackets before it.
    void read_header(Cells cells, std::string_view si, std::optional<HeaderValue>& header) {
        if (const Heading key(cells[0]); !key.unit.empty()) cells.push_back(key.unit);
        if (cells.size() == 3 && !is_numeric_cell(cells[1])) std::swap(cells[1], cells[2]);
        const std::optional<double> factor = cells.size() == 3 ? factor_to(si, cells[2]) : std::nullopt;
        if (cells.size() != 2 && !factor) fail(cells[0] + " needs one number, and nothing after it but its unit");
        if (header) fail(cells[0] + " is given twice");
        header = header_value(cells[1]);
        header->value *= factor.value_or(1);
        if (factor) keys_with_units_.insert(&header);
        if (&header == &width_m_ && written_number(cells[1]).value_or(WrittenNumber{}).is_ambiguous) {
            ambiguous_width_ = DecimalMark::Doubt{line_, cells[1]};
        }
    }

    /// Words above the points are a title, unless they look like a misspelt key or a point with a bad x.
    void skip_title(std::string_view line, const Cells& cells) {
        const std::string word = lower_case(cells[0]);
        const auto numbers = std::count_if(cells.begin(), cells.end(), is_numeric_cell);
        const bool has_value = cells.size() > 1 && is_numeric_cell(cells[1]);
        const bool is_word =
            word.size() > 2 && word.find_first_not_of("abcdefghijklmnopqrstuvwxyz") == std::string::npos;
        const bool may_be_a_point = numbers == std::ssize(cells) - 1 && (!is_word || numbers > 1);
        if (!points_.empty() || (heading_.columns() && line.find_first_of("0123456789") != std::string_view::npos) ||
            (has_value && (may_be_a_point || resembles_terrain_key(word)))) {
            if (word.find_first_of("0123456789") == 0) number(cells[0]);
            fail(fmt::format("{} is not a number, nor one of {}", quote(cells[0]),
                             joined({kTerrainKeys.begin(), kTerrainKeys.end()}, ", ")));
        }
        if (++title_rows_ > kMostTitleRows) fail("not a terrain: there is no point in its first 50 rows");
        heading_.note_title(line, origin(line_));
        const std::string last_cell(trimmed(line.substr(line.find_last_of(kCellSeparators) + 1)));
        if (has_value || is_numeric_cell(last_cell)) {
            warnings_.push_back(origin(line_) + ": took " + quote(trimmed(line)) + " for a title");
        }
    }

    void read_row(const Cells& cells) {
        if (cells.size() < 2 || cells.size() > 5) fail("a row is 'x y [multiplier]' or 'x1 y1 x2 y2 [multiplier]'");
        if (cells.size() > 3 && heading_.columns()) fail("the row has more numbers than x, y and a multiplier");
        std::array<double, 5> values{};
        std::transform(cells.begin(), cells.end(), values.begin(),
                       [&](const std::string& cell) { return number(cell); });
        const double multiplier = cells.size() % 2 == 1 ? values[cells.size() - 1] : 0;
        if (multiplier < 0 || multiplier > kLargestMultiplier || multiplier != std::floor(multiplier)) {
            fail("the multiplier must be a whole number from 0 to 1000, not " + quote(cells.back()));
        }
        const TerrainPoint start{values[0] * unit_m_.x, values[1] * unit_m_.y, static_cast<int>(multiplier)};
        if (!points_.empty()) note_if_suspect(cells[0], start.x_m, points_.back().x_m);
        if (cells.size() > 3) note_if_suspect(cells[2], values[2], values[0]);
        if (!suspect_ && width_m_ && values[0] > width_m_->value && !keys_with_units_.contains(&width_m_)) {
            suspect_ = ambiguous_width_;
        }
        if (cells.size() < 4) return add(start);

        if (!points_.empty()) {
            const TerrainPoint last = points_.back();
            if (start.x_m > last.x_m && suspect_) refuse_as_thousands(*suspect_);
            if (start.x_m > last.x_m) fail(fmt::format("a gap: the segment before this ends at x = {}", last.x_m));
            if (start.x_m == last.x_m && start.y_m == last.y_m) {
                points_.pop_back();
                lines_.pop_back();
            }
        }
        add(start);
        add({values[2] * unit_m_.x, values[3] * unit_m_.y, 0});
    }

    void add(const TerrainPoint& point) {
        if (std::ssize(points_) == kMostTerrainPoints) fail("more points than the limit of 4 million");
        points_.push_back(point);
        lines_.push_back(line_);
    }

    std::string source_;
    int moon_lines_left_;
    std::size_t line_ = 0;
    int title_rows_ = 0;
    TerrainHeading heading_;
    glm::dvec2 unit_m_{1};  ///< Of x and y. A width or a start_x with no unit of its own has x's.
    std::set<const std::optional<HeaderValue>*> keys_with_units_;
    std::string previous_row_;
    bool spaces_separate_thousands_ = false;
    DecimalMark marks_;
    std::optional<DecimalMark::Doubt> ambiguous_width_;
    std::optional<DecimalMark::Doubt> suspect_;  ///< The number to blame if the points turn out not to be in order.
    std::string name_;
    std::string scenery_;
    std::optional<HeaderValue> width_m_;
    std::optional<HeaderValue> start_x_m_;
    std::optional<HeaderValue> gravity_mps2_;
    std::optional<HeaderValue> radius_m_;
    std::vector<TerrainPoint> points_;
    std::vector<std::size_t> lines_;  ///< Where each point came from.
    std::vector<std::string> warnings_;
};

}  // namespace

TerrainFile parse_terrain(std::string_view text, const std::string& source) {
    TerrainParser first(source, 0);
    first.read(text);
    if (!first.marks().was_wrong()) return first.finish();
    TerrainParser again(source, first.marks().mark());
    again.read(text);
    return again.finish();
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

// What the rows of words above a terrain's points say about its columns: which is which, and in what units.
#pragma once

#include <glm/vec2.hpp>

#include "io/terrain/column_names.hpp"
#include "lander/io/input_error.hpp"
#include "lander/io/terrain_row.hpp"

namespace lander {

class TerrainHeading {
public:
    /// True if the line is a row of names or of units, or "units ft". `where` is its "file:line".
    bool read(std::string_view line, const std::string& where);
    /// Programs such as NumPy write their row of names as a comment. Only its units are taken.
    void read_comment(std::string_view comment, const std::string& where);
    /// Words that were skipped. They may still say that the table is not what it is taken for.
    void note_title(std::string_view line, const std::string& where);

    /// Nothing if the columns go by their places.
    const std::optional<TerrainColumns>& columns() const { return columns_; }

    /// Call it at the first row of numbers. Gives the metres in a unit of x and of y. Throws InputError if the heading
    /// shows that the table is no terrain, and warns if it leaves a doubt.
    glm::dvec2 settle(std::string_view first_row, const Warn& warn) const;

private:
    struct Remark {
        std::string text;
        std::string where;
    };

    void check_named_columns(const TerrainColumns& columns, const Warn& warn) const;
    void check_title(const Remark& title, std::string_view first_row, const Warn& warn) const;

    std::optional<TerrainColumns> columns_;
    ColumnNames names_ = ColumnNames(2);  ///< Two with no names, until a row gives some.
    std::string where_;
    std::vector<Remark> remarks_;  ///< The lines that may speak of a unit.
    std::optional<Remark> last_title_;
};

}  // namespace lander

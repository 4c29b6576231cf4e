// A table of numbers under a row of names, as a map site or a spreadsheet exports an elevation profile.
#pragma once

#include "io/terrain/column_names.hpp"
#include "lander/io/files.hpp"
#include "lander/io/input_error.hpp"

namespace lander {

class ProfileTable {
public:
    /// Throws InputError.
    explicit ProfileTable(const Path& path);

    const std::string& source() const { return source_; }
    /// One for each column. Their texts are empty if the table has no heading.
    const ColumnNames& names() const { return names_; }
    bool has_heading() const { return has_heading_; }
    /// "file:line"
    std::string where(std::size_t row) const;

    /// The numbers of each of these columns, with NaN for an empty cell. Throws InputError.
    std::vector<std::vector<double>> numbers_in(const std::vector<std::size_t>& columns, const Warn& warn) const;

private:
    struct Row {
        std::size_t line = 0;
        std::string text;
    };

    void read_heading(const std::vector<std::string>& lines_above, std::size_t count);

    std::string source_;
    char separator_ = ' ';
    ColumnNames names_;
    bool has_heading_ = false;
    std::vector<Row> rows_;
};

}  // namespace lander

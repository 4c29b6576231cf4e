// Collects the columns that a user has added to a log. Nothing in them can get the log refused.
#pragma once

#include <span>

#include "io/log/log_columns.hpp"

namespace lander {

class ExtraColumns {
public:
    ExtraColumns() = default;
    /// Takes those of `columns` that are not ours, and have a name.
    ExtraColumns(std::span<const FileColumn> columns, std::span<const std::string_view> headings);

    void read_units(std::span<const std::string_view> cells);
    void read_row(std::span<const std::string_view> cells);
    /// Those that hold more numbers than words. `decimal_mark` is the file's, or 0 if its own columns never showed it.
    std::vector<ExtraColumn> finish(char decimal_mark, const std::string& source, const Warn& warn);

private:
    /// A cell such as 1,250, which is read as a decimal until the file's mark is known.
    struct Ambiguous {
        std::size_t row;
        char mark;
        double as_thousands;
    };
    struct Reading {
        std::size_t place = 0;
        ExtraColumn column;
        std::size_t numbers = 0;
        std::size_t words = 0;
        char decimal_mark = 0;  ///< The column may come from another tool than the rest.
        std::vector<Ambiguous> ambiguous{};
    };

    void read_cell(Reading& reading, std::string_view cell);

    std::vector<Reading> readings_;
    std::size_t rows_ = 0;
    std::size_t columns_kept_ = 0;
};

}  // namespace lander

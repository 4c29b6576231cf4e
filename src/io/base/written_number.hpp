// Numbers as a spreadsheet writes them, in any country: 1180.5, 1180,5, 1,180.5, 1.180,5 or 1 180,5.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "lander/io/input_error.hpp"

namespace lander {

struct WrittenNumber {
    double value = 0;
    char decimal_mark = 0;  ///< The one that it has, or that its thousands separators imply; otherwise 0.
    /// As with 1,250. `value` then takes the mark for a decimal one, but it may separate thousands.
    bool is_ambiguous = false;

    double as_thousands() const;
};

/// Infinity and NaN are numbers here.
std::optional<WrittenNumber> written_number(std::string_view cell);

/// Learns which decimal mark a file has, and so reads its ambiguous numbers.
class DecimalMark {
public:
    /// The first ambiguous number that came before anything had shown the mark.
    struct Doubt {
        std::size_t line = 0;
        std::string cell;
        char mark = 0;
    };

    /// `known` is 0 unless an earlier reading of the file has found it.
    explicit DecimalMark(char known = 0) : mark_(known) {}

    /// Nothing if the number contradicts those before it.
    std::optional<double> read(const WrittenNumber& number, std::string_view cell, std::size_t line);

    /// 0 until a number has shown it.
    char mark() const { return mark_; }
    /// Gone once the file has shown that it was read right.
    const std::optional<Doubt>& doubt() const { return doubt_; }
    /// The numbers that were in doubt were read a thousand times too small.
    bool was_wrong() const { return doubt_ && mark_ != 0; }
    /// Warns if 1,250 was taken for 1250 in a file where no other number has a thousands separator.
    void warn_of_guess(const std::string& source, const Warn& warn) const;
    /// Warns if 1,250 was taken for 1.25, and nothing in the file has shown whether that is right.
    void warn_of_doubt(const std::string& source, const Warn& warn) const;

private:
    char mark_;
    bool has_shown_thousands_ = false;
    std::optional<Doubt> doubt_;
    std::optional<Doubt> first_thousands_;
};

}  // namespace lander

// Text as people and their editors write it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lander {

/// Gives UTF-8 with \n line ends, from UTF-8 or UTF-16, with or without a byte-order mark, and with any line ends.
class TextDecoder {
public:
    /// A file's blocks in order. Each but the last must be an even number of bytes, and at least four.
    std::string decode(std::string_view block);

private:
    enum class Encoding { Unknown, Utf8, Utf16Little, Utf16Big };

    std::string from_utf16(std::string_view block);

    Encoding encoding_ = Encoding::Unknown;
    unsigned high_surrogate_ = 0;
    bool after_return_ = false;
};

std::string_view trimmed(std::string_view text);
std::string lower_case(std::string_view text);

/// Splits at every separator, and keeps empty pieces.
std::vector<std::string_view> split(std::string_view text, char separator);
std::string joined(const std::vector<std::string>& words, std::string_view separator);

/// The whole of `text` as a number with a decimal point, in any locale. Infinity and NaN are numbers here.
std::optional<double> parse_number(std::string_view text);

/// True for one of up to 15 digits, which a double and an integer both hold exactly.
bool is_whole_number(double value);

/// For a message: in quotes, and cut short if long.
std::string quote(std::string_view text);

/// With control characters replaced, so that a file's text cannot break a line or drive a terminal.
std::string one_line(std::string_view text);

/// As one_line, and with whatever is not valid UTF-8 replaced too.
std::string printable(std::string_view text);

/// Quoted, where need be, so that a shell reads it as one word and runs none of it.
std::string shell_word(std::string_view text);

/// FNV-1a, which unlike std::hash is the same everywhere.
std::uint64_t text_hash(std::string_view text);

/// How many letters must be added, dropped or replaced.
std::size_t edit_distance(std::string_view from, std::string_view to);

/// The candidate that takes the fewest edits to reach.
std::string nearest_word(std::string_view word, const std::vector<std::string>& candidates);

/// Up to 64 letters, digits and _, and so safe as it is in TOML, in a CSV's header and in a program.
bool is_plain_name(std::string_view name);

}  // namespace lander

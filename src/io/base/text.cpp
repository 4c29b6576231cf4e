#include "lander/io/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <charconv>
#include <clocale>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <limits>
#include <numeric>
#include <utility>

#ifdef __APPLE__
#include <xlocale.h>
#endif

namespace lander {
namespace {

void append_utf8(std::string& text, std::uint32_t code) {
    const auto put = [&](std::uint32_t byte) { text += static_cast<char>(byte); };
    if (code < 0x80) return put(code);
    const std::uint32_t trailing = code < 0x800 ? 1 : (code < 0x10000 ? 2 : 3);
    put(((0xFF80U >> trailing) & 0xFFU) | (code >> (6 * trailing)));
    for (std::uint32_t i = trailing; i-- > 0;) put(0x80U | ((code >> (6 * i)) & 0x3FU));
}

/// The length of the printable UTF-8 character that the text starts with, or 0.
std::size_t character_length(std::string_view text) {
    const auto byte = [&](std::size_t i) { return i < text.size() ? static_cast<unsigned char>(text[i]) : 0U; };
    if (byte(0) < 0x80) return byte(0) >= ' ' && byte(0) != 0x7F ? 1 : 0;
    const std::size_t length = byte(0) < 0xE0 ? 2 : (byte(0) < 0xF0 ? 3 : 4);
    unsigned code = byte(0) & (0x7FU >> length);
    for (std::size_t i = 1; i < length; ++i) {
        if ((byte(i) & 0xC0U) != 0x80) return 0;
        code = code << 6U | (byte(i) & 0x3FU);
    }
    constexpr std::array<unsigned, 3> kLeast{0xA0, 0x800, 0x10000};
    const bool banned = (code >= 0xD800 && code < 0xE000) || code == 0xFFFE || code == 0xFFFF || code > 0x10FFFF;
    return byte(0) >= 0xC2 && byte(0) <= 0xF4 && code >= kLeast[length - 2] && !banned ? length : 0;
}

#ifdef __cpp_lib_to_chars
std::optional<double> plain_number_in(std::string_view text) {
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}
#else
/// libc++ has no from_chars for a double. This takes the same texts as that does.
std::optional<double> plain_number_in(std::string_view text) {
    static const locale_t plain_locale = newlocale(LC_ALL_MASK, "C", nullptr);
    if (text.empty() || text[0] == '+' || text[0] <= ' ' || text.find_first_of("xX") != std::string_view::npos)
        return std::nullopt;
    const std::string ended(text);
    char* end = nullptr;
    errno = 0;
    const double value = strtod_l(ended.c_str(), &end, plain_locale);
    const bool is_out_of_range = errno == ERANGE && (value == 0 || std::isinf(value));
    return end == ended.data() + ended.size() && !is_out_of_range ? std::optional(value) : std::nullopt;
}
#endif

}  // namespace

std::string TextDecoder::from_utf16(std::string_view block) {
    std::string text;
    for (std::size_t i = 0; i + 1 < block.size(); i += 2) {
        const std::uint32_t first = static_cast<unsigned char>(block[i]);
        const std::uint32_t second = static_cast<unsigned char>(block[i + 1]);
        const std::uint32_t unit = encoding_ == Encoding::Utf16Little ? second << 8U | first : first << 8U | second;
        const std::uint32_t high = std::exchange(high_surrogate_, unit >= 0xD800 && unit < 0xDC00 ? unit : 0);
        if (high_surrogate_ == 0) {
            append_utf8(text, high == 0 ? unit : 0x10000 + ((high & 0x3FFU) << 10U) + (unit & 0x3FFU));
        }
    }
    return text;
}

std::string TextDecoder::decode(std::string_view block) {
    const bool is_first = encoding_ == Encoding::Unknown;
    if (is_first) {
        // With no byte-order mark, UTF-16 shows itself by the zero byte of a first letter that is ASCII.
        const bool half_empty = block.size() >= 2 && (block[0] == 0) != (block[1] == 0);
        encoding_ = Encoding::Utf8;
        if (block.starts_with("\xFF\xFE") || (half_empty && block[1] == 0)) encoding_ = Encoding::Utf16Little;
        if (block.starts_with("\xFE\xFF") || (half_empty && block[0] == 0)) encoding_ = Encoding::Utf16Big;
    }
    std::string text = encoding_ == Encoding::Utf8 ? std::string(block) : from_utf16(block);
    if (is_first && text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
    if (!after_return_ && text.find('\r') == std::string::npos) return text;
    std::size_t kept = 0;
    for (const char letter : text) {
        const bool ends_a_pair = std::exchange(after_return_, letter == '\r') && letter == '\n';
        if (!ends_a_pair) text[kept++] = letter == '\r' ? '\n' : letter;
    }
    text.resize(kept);
    return text;
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view kBlanks = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(kBlanks), text.size()));
    return text.substr(0, text.find_last_not_of(kBlanks) + 1);
}

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) {
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    }
    return lower;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> pieces;
    while (true) {
        const std::size_t end = text.find(separator);
        pieces.push_back(text.substr(0, end));
        if (end == std::string_view::npos) return pieces;
        text.remove_prefix(end + 1);
    }
}

std::string joined(const std::vector<std::string>& words, std::string_view separator) {
    std::string text;
    for (const std::string& word : words) {
        if (&word != words.data()) text += separator;
        text += word;
    }
    return text;
}

std::optional<double> parse_number(std::string_view text) {
    constexpr std::string_view kTypesetMinus = "\xE2\x88\x92";
    const bool negated = text.starts_with(kTypesetMinus);
    if (negated || text.starts_with('+')) {
        text.remove_prefix(negated ? kTypesetMinus.size() : 1);
        if (text.starts_with('-')) return std::nullopt;
    }
    const std::optional<double> value = plain_number_in(text);
    return value && negated ? -*value : value;
}

bool is_whole_number(double value) {
    return std::abs(value) < 1e15 && value == std::trunc(value);
}

std::string quote(std::string_view text) {
    constexpr std::size_t kLongest = 60;
    return "'" + one_line(text.substr(0, kLongest)) + (text.size() > kLongest ? "...'" : "'");
}

std::string one_line(std::string_view text) {
    std::string line(text);
    const auto is_control = [](char letter) { return static_cast<unsigned char>(letter) < ' ' || letter == '\x7F'; };
    std::replace_if(line.begin(), line.end(), is_control, '?');
    return line;
}

std::string printable(std::string_view text) {
    std::string safe;
    while (!text.empty()) {
        const std::size_t length = character_length(text);
        safe += length == 0 ? "?" : text.substr(0, length);
        text.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return safe;
}

std::string shell_word(std::string_view text) {
    constexpr std::string_view kPlain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,:/@%";
    if (!text.empty() && text.find_first_not_of(kPlain) == std::string_view::npos) return std::string(text);
    const bool is_printable = printable(text) == text;
    std::string word = is_printable ? "'" : "$'";
    for (const char letter : text) {
        const auto byte = static_cast<unsigned char>(letter);
        if (is_printable) {
            word += letter == '\'' ? R"('\'')" : std::string(1, letter);
        } else if (letter == ' ' || kPlain.find(letter) != std::string_view::npos) {
            word += letter;
        } else {
            word += fmt::format("\\{:03o}", byte);
        }
    }
    return word + "'";
}

std::uint64_t text_hash(std::string_view text) {
    std::uint64_t hash = 0xcbf29ce484222325U;
    for (const char letter : text) hash = (hash ^ static_cast<unsigned char>(letter)) * 0x100000001b3U;
    return hash;
}

std::size_t edit_distance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : from) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 1; i < row.size(); ++i) {
            const std::size_t replaced = diagonal + (letter == to[i - 1] ? 0 : 1);
            diagonal = row[i];
            row[i] = std::min({replaced, row[i] + 1, row[i - 1] + 1});
        }
    }
    return row.back();
}

std::string nearest_word(std::string_view word, const std::vector<std::string>& candidates) {
    constexpr std::size_t kLongestCompared = 100;
    const std::string lower = lower_case(word.substr(0, kLongestCompared));
    std::string nearest;
    std::size_t fewest = std::numeric_limits<std::size_t>::max();
    for (const std::string& candidate : candidates) {
        if (const std::size_t edits = edit_distance(lower, candidate); edits < fewest) {
            fewest = edits;
            nearest = candidate;
        }
    }
    return nearest;
}

bool is_plain_name(std::string_view name) {
    constexpr std::size_t kLongest = 64;
    const auto is_plain = [](char letter) {
        return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
               (letter >= '0' && letter <= '9') || letter == '_';
    };
    return !name.empty() && name.size() <= kLongest && std::ranges::all_of(name, is_plain);
}

}  // namespace lander

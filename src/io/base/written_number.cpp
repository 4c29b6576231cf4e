#include "io/base/written_number.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "lander/io/text.hpp"

namespace lander {
namespace {

constexpr std::string_view kDigits = "0123456789";

bool is_all_digits(std::string_view text) {
    return text.find_first_not_of(kDigits) == std::string_view::npos;
}

/// The first group has one to three digits and no leading zero, and each of the others has three.
bool is_grouped_by(std::string_view whole_part, char separator) {
    whole_part.remove_prefix(std::min(whole_part.find_first_of("0123456789.,"), whole_part.size()));  // its sign
    const std::size_t first = whole_part.find(separator);
    if (first < 1 || first > 3 || whole_part[0] == '0' || (whole_part.size() - first) % 4 != 0) return false;
    for (std::size_t at = first; at < whole_part.size(); at += 4) {
        if (whole_part[at] != separator || !is_all_digits(whole_part.substr(at + 1, 3))) return false;
    }
    return is_all_digits(whole_part.substr(0, first));
}

std::optional<WrittenNumber> grouped_number(std::string text) {
    // The no-break space, its narrow form, the thin space, and Switzerland's apostrophe.
    for (const std::string_view gap : {"\u00A0", "\u202F", "\u2009", "\u2019", "'"}) {
        for (std::size_t at = text.find(gap); at != std::string::npos; at = text.find(gap))
            text.replace(at, gap.size(), " ");
    }
    for (const auto& [separator, mark] : {std::pair{',', '.'}, {'.', ','}, {' ', '.'}, {' ', ','}}) {
        const std::size_t whole_end = std::min(text.find(mark), text.size());
        if (!is_grouped_by(std::string_view(text).substr(0, whole_end), separator)) continue;
        std::string plain = text.substr(0, whole_end);
        std::erase(plain, separator);
        const bool has_fraction = whole_end < text.size();
        if (has_fraction) plain += '.' + text.substr(whole_end + 1);
        if (const std::optional<double> value = parse_number(plain)) {
            return WrittenNumber{*value, has_fraction || separator != ' ' ? mark : '\0'};
        }
    }
    return std::nullopt;
}

}  // namespace

double WrittenNumber::as_thousands() const {
    return std::round(1000 * value);
}

std::optional<WrittenNumber> written_number(std::string_view cell) {
    std::optional<double> value = parse_number(cell);
    const char mark = value ? '.' : ',';
    const std::size_t at = cell.find(mark);
    if (!value && at != std::string_view::npos) value = parse_number(std::string(cell).replace(at, 1, "."));
    if (!value) return grouped_number(std::string(cell));
    if (at == std::string_view::npos) return WrittenNumber{*value};
    return WrittenNumber{*value, mark, cell.size() - at == 4 && is_grouped_by(cell, mark)};
}

std::optional<double> DecimalMark::read(const WrittenNumber& number, std::string_view cell, std::size_t line) {
    const char own = number.decimal_mark;
    if (own == 0) return number.value;
    if (!number.is_ambiguous) {
        if (mark_ != 0 && own != mark_) return std::nullopt;
        mark_ = own;
        if (doubt_ && doubt_->mark == mark_) doubt_.reset();
        if (doubt_ && !first_thousands_) first_thousands_ = doubt_;
        has_shown_thousands_ = has_shown_thousands_ || cell.find(own == '.' ? ',' : '.') != std::string_view::npos;
        return number.value;
    }
    if (mark_ == 0) {
        if (!doubt_) doubt_ = Doubt{line, std::string(cell), own};
        return doubt_->mark == own ? std::optional(number.value) : std::nullopt;
    }
    if (own == mark_) return number.value;
    if (!first_thousands_) first_thousands_ = Doubt{line, std::string(cell), own};
    return number.as_thousands();
}

void DecimalMark::warn_of_guess(const std::string& source, const Warn& warn) const {
    if (!warn || !first_thousands_ || has_shown_thousands_) return;
    warn(fmt::format("{}:{}: took the mark in {} to separate thousands, since other numbers have a decimal {}", source,
                     first_thousands_->line, quote(first_thousands_->cell), mark_ == '.' ? "point" : "comma"));
}

void DecimalMark::warn_of_doubt(const std::string& source, const Warn& warn) const {
    if (!warn || !doubt_ || was_wrong()) return;
    warn(fmt::format("{}:{}: took the {} in {} for a decimal one; if it separates thousands, leave it out", source,
                     doubt_->line, doubt_->mark == '.' ? "point" : "comma", quote(doubt_->cell)));
}

}  // namespace lander

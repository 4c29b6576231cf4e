#include "io/base/pasted_text.hpp"

#include <algorithm>
#include <array>

#include "lander/io/text.hpp"

namespace lander {
namespace {

/// How many digits start at `at`.
std::size_t digits_from(std::string_view text, std::size_t at) {
    return std::min(text.find_first_not_of("0123456789", at), text.size()) - std::min(at, text.size());
}

bool is_between_digits(std::string_view line, std::size_t at, std::size_t length) {
    return at > 0 && digits_from(line, at - 1) > 0 && digits_from(line, at + length) > 0;
}

/// False if a typeset space between this row's digits cannot be a thousands separator.
bool may_group_thousands(std::string_view row) {
    std::size_t group_start = std::string_view::npos;  // of the digits after the last such space
    for (std::size_t at = 0; at < row.size(); ++at) {
        const std::size_t length = typeset_space_at(row.substr(at));
        if (length == 0 || !is_between_digits(row, at, length)) continue;
        const std::size_t start = row.find_last_not_of("0123456789", at - 1) + 1;
        const bool leads_well = start == group_start || (row[start] != '0' && (start == 0 || row[start - 1] != '.'));
        if (!leads_well || at - start > 3 || digits_from(row, at + length) != 3) return false;
        group_start = at + length;
    }
    // A row has two numbers at least, so something else must divide them.
    return group_start == std::string_view::npos ||
           trimmed(tidied_row(row, true)).find_first_of(" \t,;|") != std::string_view::npos;
}

std::string tidied_toml_line(std::string_view line) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 6> kLookalikes{
        {{"“", "\""}, {"”", "\""}, {"‘", "'"}, {"’", "'"}, {"−", "-"}, {"\u200B", ""}}};
    std::string tidy;
    char open_quote = 0;
    while (!line.empty()) {
        const auto lookalike =
            std::ranges::find_if(kLookalikes, [&](auto pair) { return line.starts_with(pair.first); });
        if (const std::size_t space = typeset_space_at(line); open_quote == 0 && space > 0) {
            tidy += ' ';
            line.remove_prefix(space);
        } else if (open_quote == 0 && lookalike != kLookalikes.end()) {
            tidy += lookalike->second;
            line.remove_prefix(lookalike->first.size());
        } else {
            if (line[0] == open_quote || (open_quote == 0 && (line[0] == '"' || line[0] == '\''))) {
                open_quote = open_quote == 0 ? line[0] : '\0';
            }
            tidy += line[0];
            line.remove_prefix(1);
        }
    }
    return tidy;
}

}  // namespace

std::string_view take_line(std::string_view& text) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    return line;
}

bool is_code_fence(std::string_view line) {
    return trimmed(line).starts_with("```") || trimmed(line).starts_with("~~~");
}

std::size_t typeset_space_at(std::string_view text) {
    if (text.empty() || static_cast<unsigned char>(text[0]) < 0x80) return 0;
    for (const std::string_view space : {"\u00A0", "\u202F", "\u2002", "\u2003", "\u2007", "\u2009", "\u3000"}) {
        if (text.starts_with(space)) return space.size();
    }
    return 0;
}

std::string tidied_toml(std::string_view text) {
    std::string tidy;
    for (const std::string_view line : split(text, '\n')) {
        const std::string plain = tidied_toml_line(line);
        tidy += (is_code_fence(plain) ? "" : plain) + '\n';
    }
    tidy.pop_back();
    return tidy;
}

bool spaces_separate_thousands(std::string_view table) {
    const auto is_word_letter = [](char letter) { return letter >= 'a' && letter <= 'z' && letter != 'e'; };
    while (!table.empty()) {
        const std::string_view line = take_line(table);
        const std::string_view row = line.substr(0, line.find('#'));
        if (std::ranges::none_of(row, is_word_letter) && !may_group_thousands(row)) return false;
    }
    return true;
}

std::string tidied_row(std::string_view line, bool spaces_separate_thousands) {
    std::string tidy;
    tidy.reserve(line.size());
    for (std::size_t at = 0; at < line.size();) {
        const std::size_t length = typeset_space_at(line.substr(at));
        if (length == 0) {
            tidy += line[at];
        } else if (!spaces_separate_thousands || !is_between_digits(line, at, length)) {
            tidy += ' ';
        }
        at += std::max<std::size_t>(length, 1);
    }
    return tidy;
}

}  // namespace lander

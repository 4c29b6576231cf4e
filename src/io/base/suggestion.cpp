#include "io/base/suggestion.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "lander/io/text.hpp"

namespace lander {
namespace {

struct KeyParts {
    std::string section;
    std::string name;
};

/// In lower case, and without an option's dashes.
KeyParts parts_of(std::string_view key) {
    constexpr std::size_t kLongestKey = 100;
    key = key.substr(std::min(key.find_first_not_of('-'), key.size()), kLongestKey);
    const std::size_t dot = key.find('.');
    if (dot == std::string_view::npos) return {"", lower_case(key)};
    return {lower_case(key.substr(0, dot)), lower_case(key.substr(dot + 1))};
}

/// One slip for every four letters, or two letters in the wrong order.
bool is_misspelling(std::string typed, const std::string& right) {
    if (edit_distance(typed, right) <= std::max<std::size_t>(typed.size() > 2 ? 1 : 0, typed.size() / 4)) return true;
    for (std::size_t i = 1; i < typed.size(); ++i) {
        std::swap(typed[i - 1], typed[i]);
        if (typed == right) return true;
        std::swap(typed[i - 1], typed[i]);
    }
    return false;
}

/// The right name counts in any section, and so does one that only lacks its end, such as a unit.
bool is_near_miss(const KeyParts& typed, const KeyParts& right) {
    const bool is_cut_short = right.name.starts_with(typed.name) &&
                              (typed.name.size() > 2 || right.name.substr(typed.name.size()).starts_with('_'));
    return typed.name == right.name || is_cut_short || is_misspelling(typed.name, right.name);
}

}  // namespace

std::string suggestion_for(std::string_view word, const std::vector<std::string>& known, std::string_view mark) {
    const KeyParts typed = parts_of(word);
    std::vector<std::string> near;
    std::vector<std::string> names;
    std::vector<std::string> sections;
    for (const std::string& key : known) {
        const KeyParts parts = parts_of(key);
        if (is_near_miss(typed, parts)) near.push_back(key);
        if (parts.section == typed.section) {
            names.push_back(key.substr(parts.section.empty() ? 0 : parts.section.size() + 1));
        } else if (!parts.section.empty() && std::ranges::count(sections, parts.section) == 0) {
            sections.push_back(parts.section);
        }
    }
    if (!near.empty()) return fmt::format("did you mean {0}{1}{0}?", mark, nearest_word(word, near));
    if (names.empty() && !sections.empty()) return "the sections are " + joined(sections, ", ");
    if (names.empty()) return "the choices are " + joined(known, ", ");
    return (typed.section.empty() ? "the choices are " : "[" + typed.section + "] has ") + joined(names, ", ");
}

}  // namespace lander

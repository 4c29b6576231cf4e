#include "lander/io/setting.hpp"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>
#include <sstream>
#include <utility>

#include "io/base/pasted_text.hpp"
#include "lander/io/input_error.hpp"
#include "lander/io/text.hpp"

namespace lander {
namespace {

constexpr std::size_t kLargestFile_MiB = 1;

SettingValue value_of(const toml::node& node) {
    if (const auto* flag = node.as_boolean()) return flag->get();
    if (const auto* whole = node.as_integer()) return whole->get();
    if (const auto* number = node.as_floating_point()) return number->get();
    if (const auto* text = node.as_string()) return text->get();
    const toml::array* array = node.as_array();
    if (array == nullptr) return {};
    std::vector<double> numbers;
    for (const toml::node& element : *array) {
        if (!element.is_number()) return {};
        numbers.push_back(element.value_or(0.0));
    }
    return numbers;
}

/// toml++ limits the nesting of brackets, but follows a key's dots until the stack runs out.
bool is_too_deep(std::string_view line) {
    constexpr std::ptrdiff_t kMostDots = 500;
    return std::count(line.begin(), line.end(), '.') > kMostDots;
}

/// Text that is TOML as it stands is left alone, since a long string may hold anything.
toml::table parse_as_pasted(std::string_view text) {
    try {
        return toml::parse(text);
    } catch (const toml::parse_error&) {
        return toml::parse(tidied_toml(text));
    }
}

struct ToText {
    std::string operator()(std::monostate /*unset*/) const { return "none"; }
    std::string operator()(const std::string& text) const {
        std::ostringstream out;
        out << toml::toml_formatter(toml::value<std::string>(text), toml::format_flags::allow_unicode_strings);
        return out.str();
    }
    std::string operator()(const std::vector<double>& numbers) const {
        std::vector<std::string> words;
        words.reserve(numbers.size());
        for (const double number : numbers) words.push_back(fmt::format("{}", number));
        return "[" + joined(words, ", ") + "]";
    }
    std::string operator()(const auto& scalar) const { return fmt::format("{}", scalar); }
};

}  // namespace

Settings parse_settings(std::string_view toml, const Path& source) {
    const auto origin = [&](std::size_t line) { return fmt::format("{}:{}", source.string(), line); };
    const std::vector<std::string_view> lines = split(toml, '\n');
    if (const auto deep = std::find_if(lines.begin(), lines.end(), is_too_deep); deep != lines.end()) {
        throw InputError(origin(static_cast<std::size_t>(deep - lines.begin()) + 1), "keys are nested too deeply");
    }
    toml::table root;
    try {
        root = parse_as_pasted(toml);
    } catch (const toml::parse_error& error) {
        throw InputError(origin(error.source().begin.line), std::string(error.description()));
    }
    std::vector<std::pair<toml::source_position, Setting>> found;
    const auto add = [&](const auto& add_inner, std::string key, const toml::node& node, int depth) -> void {
        // Only dispersions and a pilot's parameters have tables within their section.
        const toml::table* table = node.as_table();
        if (table != nullptr &&
            (depth == 0 || key + '.' == kParamsPrefix || (key.starts_with(kDispersionsPrefix) && !table->empty()))) {
            for (const auto& [name, inner] : *table) {
                add_inner(add_inner, fmt::format("{}.{}", key, name.str()), inner, depth + 1);
            }
            return;
        }
        const toml::source_position at = node.source().begin;
        found.emplace_back(at, Setting{std::move(key), value_of(node), origin(at.line), source.parent_path()});
    };
    for (const auto& [section, contents] : root) add(add, std::string(section.str()), contents, 0);
    // The parser sorts by name, but order matters among the three starting heights.
    std::sort(found.begin(), found.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
    Settings settings;
    for (auto& [at, setting] : found) settings.push_back(std::move(setting));
    return settings;
}

Settings read_settings(const Path& path) {
    return parse_settings(read_text_file(path, kLargestFile_MiB), path);
}

SettingValue parse_value(std::string_view text) {
    try {
        const Settings settings = parse_settings("value = " + std::string(text), {});
        if (settings.size() == 1) return settings[0].value;
    } catch (const InputError&) {
        // Numbers such as .5 are not TOML, but are plainly meant as numbers.
        if (const std::optional<double> number = parse_number(text)) return *number;
    }
    return std::string(text);
}

Setting parse_assignment(std::string_view text) {
    const std::size_t equals = text.find('=');
    if (equals == std::string_view::npos) throw InputError("--set", quote(text) + " is not SECTION.KEY=VALUE");
    std::string key(trimmed(text.substr(0, equals)));
    std::string_view value = trimmed(text.substr(equals + 1));
    if (key.starts_with(kDispersionsPrefix)) {
        std::erase_if(key, [](char letter) { return letter == '"' || letter == '\''; });
        // KEY={uniform=[0,1]} is KEY.uniform=[0,1].
        if (value.starts_with('{') && value.ends_with('}') && value.find('=') != std::string_view::npos) {
            value = value.substr(1, value.size() - 2);
            key += "." + std::string(trimmed(value.substr(0, value.find('='))));
            value = trimmed(value.substr(value.find('=') + 1));
        }
    }
    return {key, parse_value(value), "--set"};
}

std::string to_toml(const Settings& settings) {
    std::string text;
    std::string section;
    for (const Setting& setting : settings) {
        if (std::holds_alternative<std::monostate>(setting.value)) continue;
        const std::size_t dot = setting.key.find('.');
        if (section != setting.key.substr(0, dot)) {
            section = setting.key.substr(0, dot);
            text += (text.empty() ? "[" : "\n[") + section + "]\n";
        }
        text += setting.key.substr(dot + 1) + " = " + to_text(setting.value) + "\n";
    }
    return text;
}

std::string to_text(const SettingValue& value) {
    return std::visit(ToText{}, value);
}

}  // namespace lander

// One scenario key with its value, from a file or an option.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "lander/io/files.hpp"

namespace lander {

/// monostate is "not set" on the way out, and a kind of value that no key takes on the way in.
using SettingValue = std::variant<std::monostate, bool, std::int64_t, double, std::string, std::vector<double>>;

struct Setting {
    std::string key;  ///< "section.name"
    SettingValue value;
    std::string origin{};  ///< "file:line" or the option, for messages.
    Path folder{};         ///< What a path in the value is relative to.
};

/// A spread is the setting dispersions.KEY.uniform or dispersions.KEY.normal.
inline constexpr std::string_view kDispersionsPrefix = "dispersions.";
inline constexpr std::string_view kParamsPrefix = "pilot.params.";

/// The origin of a setting that a script gave. Like an option, it fixes a key that the scenario disperses.
inline constexpr std::string_view kArgumentOrigin = "settings";

/// Later settings win.
using Settings = std::vector<Setting>;

/// A TOML file's keys, in the order written. Both throw InputError.
Settings read_settings(const Path& path);
Settings parse_settings(std::string_view toml, const Path& source);

/// A TOML value; a bare word, or anything else that is not TOML, is a string.
SettingValue parse_value(std::string_view text);

/// SECTION.KEY=VALUE, as --set takes it. Throws InputError.
Setting parse_assignment(std::string_view text);

/// A file's text. Each section's settings must stand together; those with no value are left out.
std::string to_toml(const Settings& settings);

/// As TOML.
std::string to_text(const SettingValue& value);

}  // namespace lander

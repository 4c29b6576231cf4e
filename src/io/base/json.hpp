// How the program writes JSON: members in the order given, and text that is always valid.
#pragma once

#include <nlohmann/json.hpp>

#include <optional>
#include <string>

#include "lander/io/text.hpp"

namespace lander {

using Json = nlohmann::ordered_json;

/// On one line, unless it is indented. A file's name need not be UTF-8, and JSON must be, so bad bytes are replaced.
std::string json_text(const Json& json, int indent = -1);

/// 500 and not 500.0, which a shell script or a reader of integers would stumble on.
Json json_number(double value);

/// Rounded to this many decimals, for a figure whose other digits mean nothing.
Json json_number(double value, int decimals);

/// Rounded to this many significant digits.
Json json_digits(double value, int digits);

template <class Value>
Json json_or_null(const std::optional<Value>& value) {
    return value ? Json(*value) : Json();
}

}  // namespace lander

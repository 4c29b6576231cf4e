#include "io/base/json.hpp"

#include <fmt/core.h>

namespace lander {

std::string json_text(const Json& json, int indent) {
    return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

Json json_number(double value) {
    return is_whole_number(value) ? Json(static_cast<std::int64_t>(value)) : Json(value);
}

Json json_number(double value, int decimals) {
    return parse_number(fmt::format("{:.{}f}", value, decimals)).value_or(value);
}

Json json_digits(double value, int digits) {
    return json_number(parse_number(fmt::format("{:.{}g}", value, digits)).value_or(value));
}

}  // namespace lander

#include "app/input/half_axes.hpp"

#include <algorithm>

#include "app/input/codes.hpp"
#include "lander/io/gamepad_mappings.hpp"
#include "lander/io/text.hpp"

namespace lander {
namespace {

constexpr std::array<std::string_view, 6> kMappedAxisNames{"leftx",  "lefty",       "rightx",
                                                           "righty", "lefttrigger", "righttrigger"};
constexpr std::string_view kThisPlatform = "platform:Linux";

/// How far an element is pressed, from 0 to 1. One that the joystick lacks is not.
float pressure_on(std::string_view element, const JoystickState& joystick) {
    const char half = element[0] == '+' || element[0] == '-' ? element[0] : '\0';
    const bool is_reversed = element.ends_with('~');
    element = element.substr(half != 0 ? 1 : 0, element.find('~') - (half != 0 ? 1 : 0));
    const std::vector<std::string_view> numbers = split(element.substr(1), '.');
    const auto number = [](std::string_view text) {
        return static_cast<std::size_t>(std::min(parse_number(text).value_or(1e6), 1e6));
    };
    const std::size_t index = number(numbers[0]);
    if (element[0] == 'b') return index < joystick.buttons.size() && joystick.buttons[index] != 0 ? 1 : 0;
    if (element[0] == 'h') {
        return index < joystick.hats.size() && (joystick.hats[index] & number(numbers.back())) != 0 ? 1 : 0;
    }
    if (index >= joystick.axes.size()) return 0;
    const float value = is_reversed ? -joystick.axes[index] : joystick.axes[index];
    return half == 0 ? (value + 1) / 2 : std::max(0.0F, half == '+' ? value : -value);
}

}  // namespace

HalfAxes::HalfAxes(std::string_view mappings) {
    for (const std::string_view line : split(mappings, '\n')) {
        if (line.empty() || line.find("platform:") != line.find(kThisPlatform)) continue;
        const std::vector<std::string_view> fields = split(line, ',');
        std::vector<Half> halves;
        for (const std::string_view field : std::span(fields).subspan(2)) {
            const bool is_upper = field.starts_with(kUpperHalfPrefix);
            if (!is_upper && !field.starts_with(kLowerHalfPrefix)) continue;
            const std::vector<std::string_view> sides = split(field.substr(field.find('_') + 1), ':');
            const auto axis =
                static_cast<std::size_t>(std::ranges::find(kMappedAxisNames, sides[0]) - kMappedAxisNames.begin());
            if (axis < kMappedAxisNames.size() && !sides.back().empty()) {
                halves.push_back({axis, is_upper ? 1.0F : -1.0F, std::string(sides.back())});
            }
        }
        halves_[std::string(fields[0])] = std::move(halves);
    }
}

void HalfAxes::apply(const std::string& guid, const JoystickState& joystick, GamepadState& pad) const {
    const auto found = halves_.find(guid);
    if (found == halves_.end()) return;
    for (const Half& half : found->second) {
        const float pressure = pressure_on(half.element, joystick);
        float& axis = pad.axes[half.axis];
        // A stick rests at 0, and a trigger at -1.
        axis =
            half.axis >= kPadAxisLeftTrigger ? 2 * pressure - 1 : std::clamp(axis + half.sign * pressure, -1.0F, 1.0F);
    }
}

}  // namespace lander

// The fields of a gamepad's mapping that GLFW cannot use: those that drive one half of an axis, as when a D-pad or four
// buttons stand in for a stick.
#pragma once

#include <map>
#include <span>

#include "app/input/input_source.hpp"

namespace lander {

/// A joystick as it reports itself, before any mapping.
struct JoystickState {
    std::span<const float> axes;
    std::span<const unsigned char> buttons;
    std::span<const unsigned char> hats;  ///< A bit for each direction.
};

class HalfAxes {
public:
    HalfAxes() = default;
    /// From what usable_mappings gives. As in GLFW, a later line for a gamepad replaces an earlier one.
    explicit HalfAxes(std::string_view mappings);

    /// Moves each axis that has a half mapped.
    void apply(const std::string& guid, const JoystickState& joystick, GamepadState& pad) const;

private:
    struct Half {
        std::size_t axis = 0;
        float sign = 1;
        std::string element;  ///< Such as b3, h0.4 or -a1.
    };

    std::map<std::string, std::vector<Half>> halves_;  ///< By GUID.
};

}  // namespace lander

// The keys, buttons and axes that an action can be bound to, and what they report.
#pragma once

#include <glm/vec2.hpp>

#include <array>
#include <bitset>
#include <optional>
#include <string>
#include <vector>

#include "app/input/codes.hpp"
#include "app/input/key_layout.hpp"

namespace lander {

/// By the numbers in codes.hpp, whatever the make of gamepad.
struct GamepadState {
    std::array<float, 6> axes{};
    std::array<bool, 15> buttons{};
};

using Keys = std::bitset<512>;  ///< By the numbers in codes.hpp.
using MouseButtons = std::bitset<8>;

// These two go by the character typed, because + and - are on different keys in every layout.
inline constexpr std::size_t kTypedPlus = 510;
inline constexpr std::size_t kTypedMinus = 511;

struct JoystickName {
    std::string name;
    std::string guid;  ///< What a line of mappings for it starts with.
};

struct KeyStates {
    Keys held;
    Keys pressed;
};

struct TypedCharacter {
    char32_t character = 0;
    std::size_t place = 0;  ///< Of the key that typed it.
};

enum class Action;

/// A lever or a button on a touch screen, with a finger on it.
struct TouchedControl {
    Action action;
    double level = 1;
    bool began = false;
};

/// One frame's reports.
struct RawInput {
    Keys held;     ///< By place, as is the next.
    Keys pressed;  ///< Since the last frame, even if already released.
    std::vector<TypedCharacter> typed;
    KeyLayout layout;
    MouseButtons mouse_held;
    MouseButtons mouse_pressed;
    std::optional<glm::dvec2> cursor;  ///< From (0, 0) at the window's top left to (1, 1).
    bool ui_has_mouse = false;         ///< It is over a panel.
    double wheel_steps = 0;
    glm::dvec2 mouse_drag{0};  ///< In window heights.
    std::array<std::optional<GamepadState>, 16> gamepads;
    std::vector<std::string> dropped_files;
    std::optional<JoystickName> unmapped_joystick;  ///< One that is plugged in, but cannot be read as a gamepad.
    std::vector<TouchedControl> touched_controls;
    bool has_finger = false;  ///< Anywhere on the screen. Away from the controls, it is reported as the mouse.
};

/// The keys by their names in the layout, without those at the places in `taken`. A press that types one of + - [ ] is
/// that sign, whatever key and modifiers it took.
KeyStates keys_by_name(const RawInput& raw, const Keys& taken = {});

/// The places pressed, and + and - if they were typed.
Keys presses_by_place(const RawInput& raw);

// The gamepad's six axes come first.
inline constexpr std::size_t kMouseAcross = 6;
inline constexpr std::size_t kMouseHeight = 7;
inline constexpr std::array<std::string_view, 8> kAxisNames{"Left stick X",  "Left stick Y", "Right stick X",
                                                            "Right stick Y", "Left trigger", "Right trigger",
                                                            "Mouse X",       "Mouse Y"};
/// How far the cursor goes from the middle of the window for a full deflection, in its width and height.
inline constexpr glm::dvec2 kMouseReach(0.25, 0.35);

/// A lever, such as a trigger, runs from one end to the other. A stick rests in the middle.
constexpr bool is_lever(std::size_t axis) {
    return axis == kPadAxisLeftTrigger || axis == kPadAxisRightTrigger || axis == kMouseHeight;
}

struct AxisShape {
    double dead_zone = 0;
    double curve = 1;  ///< The power that a deflection is raised to. Above 1, small ones are finer.
    bool inverted = false;

    /// From a reading of -1 to 1. A stick gives -1 to 1, and a lever 0 to 1.
    double apply(double reading, bool lever) const;
    bool operator==(const AxisShape&) const = default;
};

using AxisShapes = std::array<AxisShape, kAxisNames.size()>;

/// -1 to 1, for kMouseAcross or kMouseHeight.
double mouse_axis(const glm::dvec2& cursor, std::size_t axis);

struct Source {
    enum class Kind { None, Key, MouseButton, PadButton, AxisPlus, AxisMinus };
    Kind kind = Kind::None;
    std::size_t code = 0;

    bool is_axis() const { return kind == Kind::AxisPlus || kind == Kind::AxisMinus; }
    bool operator==(const Source&) const = default;
};

enum class Device { Keyboard, Gamepad, Mouse, Touch };

struct NamedSource {
    Source source;
    std::string name;  ///< In the settings file.
};

/// A touch screen has none, since its controls cannot be rebound.
const std::vector<NamedSource>& sources_of(Device device);
/// Empty for no source.
std::string name_of(const Source& source);
/// In any case. An empty name is no source.
std::optional<Source> source_named(Device device, std::string_view name);

}  // namespace lander

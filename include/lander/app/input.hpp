// From what the keyboard, mouse and gamepads report to what the player wants. It calls no GLFW function.
#pragma once

#include <array>
#include <bitset>
#include <vector>

#include "lander/pilots/manual_pilot.hpp"

namespace lander {

/// In GLFW's standard layout.
struct GamepadState {
    std::array<float, 6> axes{};
    std::array<bool, 15> buttons{};
};

using Keys = std::bitset<512>;  ///< By GLFW key code.

/// One frame's reports.
struct RawInput {
    Keys held;
    Keys pressed;  ///< Since the last frame, even if already released.
    double zoom_steps = 0;
    glm::dvec2 mouse_drag{0};  ///< In window heights.
    std::array<std::optional<GamepadState>, 16> gamepads;
};

enum class Action {
    Vertical,
    Simplex,
    Hold,
    Camera,
    Pause,
    Restart,
    NewTerrain,
    Help,
    Save,
    Screenshot,
    Quit,
    Charts,
    Search,
    Tuning,
    Kick,
    SaveScenario,
    Report,
    TakeOver
};

struct Intent {
    Controls controls;
    /// One bit for each flight control that is being worked.
    unsigned touched = 0;
    std::vector<Action> actions;
    bool warp = false;
    glm::dvec2 camera_turn_rad{0};
    double zoom_steps = 0;
};

class InputMapper {
public:
    Intent read(const RawInput& raw, double elapsed_s);

    /// Whether a gamepad was touched more lately than the keyboard.
    bool uses_gamepad() const { return uses_gamepad_; }

private:
    struct PadMemory {
        std::array<bool, 15> buttons{};
        bool trigger_reports = false;
    };

    void read_keyboard(const RawInput& raw, Intent& intent);
    void read_gamepad(const GamepadState& pad, PadMemory& memory, double elapsed_s, Intent& intent);

    std::array<PadMemory, 16> pads_{};
    bool trigger_has_throttle_ = false;
    bool uses_gamepad_ = false;
};

}  // namespace lander

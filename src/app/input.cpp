#include "lander/app/input.hpp"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace lander {
namespace {

constexpr double kStickDeadZone = 0.18;
constexpr double kTriggerDeadZone = 0.04;
constexpr double kStickCameraRate_radps = 1.8;
constexpr double kMouseCameraTurn_rad = 3;  // for a drag of one window height
constexpr double kButtonZoomRate_ps = 6;

using Binding = std::pair<std::size_t, Action>;

constexpr std::array kKeyBindings{
    Binding{GLFW_KEY_SPACE, Action::Vertical}, Binding{GLFW_KEY_1, Action::Simplex},
    Binding{GLFW_KEY_KP_1, Action::Simplex},   Binding{GLFW_KEY_2, Action::Hold},
    Binding{GLFW_KEY_KP_2, Action::Hold},      Binding{GLFW_KEY_C, Action::Camera},
    Binding{GLFW_KEY_P, Action::Pause},        Binding{GLFW_KEY_R, Action::Restart},
    Binding{GLFW_KEY_N, Action::NewTerrain},   Binding{GLFW_KEY_F1, Action::Help},
    Binding{GLFW_KEY_S, Action::Save},         Binding{GLFW_KEY_F12, Action::Screenshot},
    Binding{GLFW_KEY_ESCAPE, Action::Quit},    Binding{GLFW_KEY_G, Action::Charts},
    Binding{GLFW_KEY_O, Action::Search},       Binding{GLFW_KEY_T, Action::Tuning},
    Binding{GLFW_KEY_B, Action::Kick},         Binding{GLFW_KEY_W, Action::Report},
    Binding{GLFW_KEY_ENTER, Action::TakeOver},
};

constexpr std::array kButtonBindings{
    Binding{GLFW_GAMEPAD_BUTTON_A, Action::Simplex},
    Binding{GLFW_GAMEPAD_BUTTON_X, Action::Vertical},
    Binding{GLFW_GAMEPAD_BUTTON_LEFT_BUMPER, Action::Hold},
    Binding{GLFW_GAMEPAD_BUTTON_Y, Action::Camera},
    Binding{GLFW_GAMEPAD_BUTTON_START, Action::Pause},
    Binding{GLFW_GAMEPAD_BUTTON_BACK, Action::Restart},
    Binding{GLFW_GAMEPAD_BUTTON_DPAD_RIGHT, Action::NewTerrain},
    Binding{GLFW_GAMEPAD_BUTTON_DPAD_LEFT, Action::Help},
};

/// Rescaled, so that the response starts from zero at the dead zone's edge.
double past_dead_zone(double value, double dead_zone) {
    if (!(std::abs(value) > dead_zone)) return 0;
    return std::copysign(std::min((std::abs(value) - dead_zone) / (1 - dead_zone), 1.0), value);
}

unsigned touched_bits(const Controls& controls) {
    unsigned bits = 0;
    for (const bool touched :
         {controls.throttle_change > 0, controls.throttle_change<0, controls.throttle.value_or(0)> 0, controls.turn > 0,
          controls.turn < 0, controls.pitch != 0, controls.yaw != 0, controls.afterburner}) {
        bits = bits << 1U | (touched ? 1U : 0U);
    }
    return bits;
}

}  // namespace

Intent InputMapper::read(const RawInput& raw, double elapsed_s) {
    Intent intent;
    intent.zoom_steps = raw.zoom_steps;
    intent.camera_turn_rad = glm::dvec2(-raw.mouse_drag.x, raw.mouse_drag.y) * kMouseCameraTurn_rad;
    read_keyboard(raw, intent);
    for (std::size_t slot = 0; slot < pads_.size(); ++slot) {
        if (const std::optional<GamepadState>& pad = raw.gamepads[slot]) {
            read_gamepad(*pad, pads_[slot], elapsed_s, intent);
        } else {
            pads_[slot] = {};
        }
    }
    // Letting go of the trigger, or pulling out its plug, closes the throttle.
    if (trigger_has_throttle_ && !intent.controls.throttle) intent.controls.throttle = 0;
    intent.controls.turn = std::clamp(intent.controls.turn, -1.0, 1.0);
    intent.touched = touched_bits(intent.controls);
    return intent;
}

void InputMapper::read_keyboard(const RawInput& raw, Intent& intent) {
    const Keys down = raw.held | raw.pressed;
    const auto axis = [&](std::size_t plus, std::size_t minus) {
        return (down[plus] ? 1.0 : 0.0) - (down[minus] ? 1.0 : 0.0);
    };
    Controls& controls = intent.controls;
    controls.throttle_change = axis(GLFW_KEY_UP, GLFW_KEY_DOWN);
    controls.turn = axis(GLFW_KEY_LEFT, GLFW_KEY_RIGHT);
    controls.pitch = axis(GLFW_KEY_K, GLFW_KEY_I);
    controls.yaw = axis(GLFW_KEY_J, GLFW_KEY_L);
    controls.afterburner = down[GLFW_KEY_X];
    intent.warp = down[GLFW_KEY_TAB] && !down[GLFW_KEY_LEFT_ALT];
    for (const auto& [key, action] : kKeyBindings) {
        if (raw.pressed[key]) intent.actions.push_back(action);
    }
    if (touched_bits(controls) != 0) trigger_has_throttle_ = false;
    if (raw.pressed.any()) uses_gamepad_ = false;
}

void InputMapper::read_gamepad(const GamepadState& pad, PadMemory& memory, double elapsed_s, Intent& intent) {
    // A trigger rests at -1. One that has only ever read 0 is missing or has not reported yet, and is not half pulled.
    const double trigger = pad.axes[GLFW_GAMEPAD_AXIS_RIGHT_TRIGGER];
    memory.trigger_reports = memory.trigger_reports || trigger != 0;
    const double pull = memory.trigger_reports ? past_dead_zone(std::max(0.0, (trigger + 1) / 2), kTriggerDeadZone) : 0;
    if (pull > 0) {
        trigger_has_throttle_ = true;
        intent.controls.throttle = std::max(intent.controls.throttle.value_or(0), pull);
    }
    const auto stick = [&](std::size_t axis) { return past_dead_zone(pad.axes[axis], kStickDeadZone); };
    intent.controls.turn -= stick(GLFW_GAMEPAD_AXIS_LEFT_X);
    intent.camera_turn_rad += glm::dvec2(stick(GLFW_GAMEPAD_AXIS_RIGHT_X), -stick(GLFW_GAMEPAD_AXIS_RIGHT_Y)) *
                              (kStickCameraRate_radps * elapsed_s);
    if (pad.buttons[GLFW_GAMEPAD_BUTTON_B]) intent.controls.afterburner = true;
    if (pad.buttons[GLFW_GAMEPAD_BUTTON_RIGHT_BUMPER]) intent.warp = true;
    if (pad.buttons[GLFW_GAMEPAD_BUTTON_DPAD_UP]) intent.zoom_steps += kButtonZoomRate_ps * elapsed_s;
    if (pad.buttons[GLFW_GAMEPAD_BUTTON_DPAD_DOWN]) intent.zoom_steps -= kButtonZoomRate_ps * elapsed_s;
    for (const auto& [button, action] : kButtonBindings) {
        if (pad.buttons[button] && !memory.buttons[button]) intent.actions.push_back(action);
    }
    if (pull > 0 || stick(GLFW_GAMEPAD_AXIS_LEFT_X) != 0 || pad.buttons != memory.buttons) uses_gamepad_ = true;
    memory.buttons = pad.buttons;
}

}  // namespace lander

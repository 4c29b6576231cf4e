#include "app/input/input.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <functional>

namespace lander {
namespace {

// These three are chosen by feel.
constexpr double kStickCameraRate_radps = 1.8;
constexpr double kMouseCameraTurn_rad = 3;  // for a drag of one window height
constexpr double kButtonZoomRate_ps = 6;

constexpr double kPressedLevel = 0.5;  // an axis that is bound as a button is down past half way
constexpr double kMouseNudge = 0.03;   // of the window; less is a knock on the desk

/// What one device says of a source.
struct Reading {
    double level = 0;    ///< 0 to 1.
    bool began = false;  ///< It went down in this frame.
};
using Reader = std::function<Reading(const Source&)>;
using ActionReader = std::function<Reading(Action)>;

ActionReader as_bound(const Bindings& bindings, Layer layer, Reader reader) {
    return [&bindings, layer, reader = std::move(reader)](Action action) {
        return reader(bindings.source(layer, action));
    };
}

double axis_level(const Source& source, double reading, const AxisShapes& shapes) {
    const double shaped = shapes[source.code].apply(reading, is_lever(source.code));
    return std::max(0.0, source.kind == Source::Kind::AxisMinus ? -shaped : shaped);
}

/// Adds one layer's flight controls to those of the others.
void add_controls(Controls& controls, const ActionReader& reading) {
    const auto level = [&](Action action) { return reading(action).level; };
    const auto add = [&](double& axis, Action plus, Action minus) {
        axis = std::clamp(axis + level(plus) - level(minus), -1.0, 1.0);
    };
    add(controls.throttle_change, Action::ThrottleUp, Action::ThrottleDown);
    add(controls.turn, Action::TurnLeft, Action::TurnRight);
    add(controls.push, Action::PushForward, Action::PushBack);
    add(controls.pitch, Action::PitchUp, Action::PitchDown);
    add(controls.yaw, Action::YawLeft, Action::YawRight);
    if (const double pull = level(Action::Throttle); pull > 0) {
        controls.throttle = std::max(controls.throttle.value_or(0), pull);
    }
    if (level(Action::ThrottleFull) > kPressedLevel) controls.throttle_jump = 1;
    if (level(Action::ThrottleCut) > kPressedLevel) controls.throttle_jump = 0;
    if (const double lean = level(Action::LeanLeft) - level(Action::LeanRight); lean != 0) controls.lean = lean;
    controls.afterburner = controls.afterburner || level(Action::Afterburner) > kPressedLevel;
}

/// Adds all that is not a flight control.
void add_other_actions(Intent& intent, const ActionReader& reading, Device device, double elapsed_s) {
    for (const ActionInfo& info : all_actions()) {
        if (info.kind == ActionInfo::Kind::Once && reading(info.action).began) intent.actions.push_back(info.action);
    }
    intent.warp = intent.warp || reading(Action::Warp).level > kPressedLevel;
    const auto zoom = [&](Action action) {
        const Reading now = reading(action);
        return now.began && device == Device::Keyboard ? 1 : now.level * kButtonZoomRate_ps * elapsed_s;
    };
    intent.zoom_steps += zoom(Action::ZoomIn) - zoom(Action::ZoomOut);
    intent.camera_turn_rad += glm::dvec2(reading(Action::SwingRight).level - reading(Action::SwingLeft).level,
                                         reading(Action::SwingUp).level - reading(Action::SwingDown).level) *
                              (kStickCameraRate_radps * elapsed_s);
}

Reader key_reader(const Keys& held, const Keys& pressed) {
    return [held, pressed](const Source& source) {
        if (source.kind != Source::Kind::Key) return Reading{};
        return Reading{held[source.code] || pressed[source.code] ? 1.0 : 0.0, pressed[source.code]};
    };
}

unsigned touched_bits(const Controls& controls) {
    const bool closing = controls.throttle_change < 0;
    unsigned bits = 0;
    // The last eight are kMainTouches.
    for (const bool touched :
         {controls.pitch != 0, controls.yaw != 0, controls.afterburner, controls.throttle_change > 0, closing,
          controls.throttle.value_or(0) > 0, controls.throttle_jump > 0, controls.throttle_jump == 0, controls.turn > 0,
          controls.turn < 0, controls.lean.value_or(0) != 0}) {
        bits = bits << 1U | (touched ? 1U : 0U);
    }
    return bits;
}

}  // namespace

void InputMapper::Grip::apply_to(Controls& controls, bool keys_touched) {
    lever_has_throttle = controls.throttle || (lever_has_throttle && !keys_touched && controls.throttle_change == 0 &&
                                               !controls.throttle_jump);
    stick_has_lean = controls.lean || (stick_has_lean && controls.turn == 0);
    // Letting go of the trigger, or pulling out its plug, closes the throttle.
    if (lever_has_throttle && !controls.throttle) controls.throttle = 0;
    if (stick_has_lean && !controls.lean) controls.lean = 0;
}

Intent InputMapper::read(const RawInput& raw, double elapsed_s, const InputMap& map, bool two_players) {
    Intent intent;
    read_keyboard(raw, map, two_players, elapsed_s, intent);
    const bool keys_touched = touched_bits(intent.controls) != 0 && !intent.controls.throttle;
    for (std::size_t slot = 0; slot < pads_.size(); ++slot) {
        const std::optional<GamepadState>& pad = raw.gamepads[slot];
        note_plugging(slot, pad.has_value(), two_players, intent);
        if (pad) read_gamepad(slot, *pad, map, elapsed_s, intent);
    }
    read_touch(raw, two_players, elapsed_s, intent);
    for (std::size_t half = 0; half < 2 && two_players; ++half) key_grips_[half].apply_to(intent.seats[half], false);
    intent.touched = touched_bits(intent.controls);
    for (const Controls& seat : intent.seats) intent.touched |= touched_bits(seat);
    if (intent.touched != 0 || two_players || !map.mouse_flying) mouse_has_controls_ = false;
    read_mouse(raw, map, elapsed_s, intent);
    grip_.apply_to(intent.controls, keys_touched);
    if (two_players) mouse_has_controls_ = false;
    return intent;
}

void InputMapper::read_keyboard(const RawInput& raw, const InputMap& map, bool two_players, double elapsed_s,
                                Intent& intent) {
    layout_ = raw.layout;
    if (raw.pressed.any()) device_ = Device::Keyboard;
    Keys taken;
    const Keys placed = two_players ? presses_by_place(raw) : Keys{};
    for (std::size_t half = 0; half < 2 && two_players; ++half) {
        const Layer layer = half == 0 ? Layer::LeftKeys : Layer::RightKeys;
        add_controls(intent.seats[half], as_bound(map.bindings, layer, key_reader(raw.held, placed)));
        for (const ActionInfo& info : all_actions()) taken[map.bindings.source(layer, info.action).code] = true;
    }
    KeyStates keys = keys_by_name(raw, taken);
    Keys& held = keys.held;
    Keys& pressed = keys.pressed;
    if (held[kKeyLeftAlt]) held[kKeyTab] = pressed[kKeyTab] = false;  // on the way to another window
    // The keypad's digits stand in for the others, unless they are bound themselves.
    for (std::size_t digit = 0; digit < 10; ++digit) {
        const Source keypad{Source::Kind::Key, kKeypad0 + digit};
        if (pressed[keypad.code] && !two_players && !map.bindings.action_on(Layer::Keyboard, keypad)) {
            pressed[kKey0 + digit] = true;
        }
    }
    const ActionReader reading = as_bound(map.bindings, Layer::Keyboard, key_reader(held, pressed));
    add_controls(intent.controls, reading);
    add_other_actions(intent, reading, Device::Keyboard, elapsed_s);
}

void InputMapper::read_touch(const RawInput& raw, bool two_players, double elapsed_s, Intent& intent) {
    if (raw.has_finger) device_ = Device::Touch;
    const auto finger_on = [&](Action action) {
        const auto found = std::ranges::find(raw.touched_controls, action, &TouchedControl::action);
        return found != raw.touched_controls.end() ? &*found : nullptr;
    };
    const ActionReader reading = [&](Action action) {
        const TouchedControl* control = action != Action::Throttle ? finger_on(action) : nullptr;
        return control != nullptr ? Reading{control->level, control->began} : Reading{};
    };
    // With two players, these are the left one's.
    Controls& controls = two_players ? intent.seats[static_cast<std::size_t>(Seat::LeftKeys)] : intent.controls;
    // Unlike a trigger, this lever stays where it is left.
    if (const TouchedControl* lever = finger_on(Action::Throttle)) controls.throttle_jump = lever->level;
    add_controls(controls, reading);
    add_other_actions(intent, reading, Device::Touch, elapsed_s);
}

void InputMapper::note_plugging(std::size_t slot, bool is_there, bool two_players, Intent& intent) {
    const auto seat = std::find(seated_slots_.begin(), seated_slots_.end(), slot);
    if (is_there) {
        const auto vacant = std::find(seated_slots_.begin(), seated_slots_.end(), std::nullopt);
        if (seat == seated_slots_.end() && vacant != seated_slots_.end()) *vacant = slot;
        if (!pads_[slot].last) device_ = Device::Gamepad;
        return;
    }
    if (!pads_[slot].last) return;
    if (seat != seated_slots_.end()) seat->reset();
    const bool was_latest = device_ == Device::Gamepad && slot_in_use_.value_or(slot) == slot;
    intent.unplugged = intent.unplugged || (pads_[slot].used && (two_players || was_latest));
    if (was_latest) {
        device_ = Device::Keyboard;
        slot_in_use_.reset();
    }
    pads_[slot] = {};
}

void InputMapper::read_gamepad(std::size_t slot, const GamepadState& pad, const InputMap& map, double elapsed_s,
                               Intent& intent) {
    PadMemory& memory = pads_[slot];
    for (std::size_t axis = 0; axis < pad.axes.size(); ++axis) {
        memory.axis_has_reported[axis] = memory.axis_has_reported[axis] || pad.axes[axis] != 0;
    }
    const GamepadState before = memory.last.value_or(GamepadState{pad.axes, {}});
    const auto level_in = [&](const GamepadState& state, const Source& source) {
        if (source.kind == Source::Kind::PadButton) return state.buttons[source.code] ? 1.0 : 0.0;
        if (!source.is_axis() || !memory.axis_has_reported[source.code]) return 0.0;
        return axis_level(source, state.axes[source.code], map.shapes);
    };
    const Reader reader = [&](const Source& source) {
        const double level = level_in(pad, source);
        return Reading{level, level > kPressedLevel && level_in(before, source) <= kPressedLevel};
    };
    const ActionReader reading = as_bound(map.bindings, Layer::Gamepad, reader);
    add_controls(intent.controls, reading);
    add_other_actions(intent, reading, Device::Gamepad, elapsed_s);
    intent.pressed_b = intent.pressed_b || reader({Source::Kind::PadButton, kPadButtonB}).began;

    Controls own;
    add_controls(own, reading);
    if (touched_bits(own) != 0 || pad.buttons != before.buttons) {
        device_ = Device::Gamepad;
        slot_in_use_ = slot;
        memory.used = true;
    }
    memory.grip.apply_to(own, false);
    for (std::size_t i = 0; i < seated_slots_.size(); ++i) {
        if (seated_slots_[i] == slot) intent.seats[static_cast<std::size_t>(Seat::FirstPad) + i] = own;
    }
    memory.last = pad;
}

void InputMapper::read_mouse(const RawInput& raw, const InputMap& map, double elapsed_s, Intent& intent) {
    intent.clicked = raw.mouse_pressed[kMouseButtonLeft];
    if (!raw.ui_has_mouse) intent.zoom_steps += raw.wheel_steps;
    if (!map.mouse_flying) {
        intent.camera_turn_rad += glm::dvec2(-raw.mouse_drag.x, raw.mouse_drag.y) * kMouseCameraTurn_rad;
    }
    const glm::dvec2 cursor = raw.cursor.value_or(resting_cursor_.value_or(glm::dvec2(0.5)));
    const bool moved = resting_cursor_ && glm::distance(cursor, *resting_cursor_) > kMouseNudge;
    if (raw.cursor && (moved || !resting_cursor_ || mouse_has_controls_)) resting_cursor_ = cursor;
    if (map.mouse_flying && moved && intent.touched == 0 && !raw.ui_has_mouse) mouse_has_controls_ = true;
    if (map.mouse_flying && (moved || raw.mouse_pressed.any())) device_ = Device::Mouse;

    const Reader reader = [&](const Source& source) {
        if (source.is_axis()) return Reading{axis_level(source, mouse_axis(cursor, source.code), map.shapes)};
        // Unless the mouse flies, its left button belongs to the picture.
        if (source.kind != Source::Kind::MouseButton || raw.ui_has_mouse ||
            (source.code == kMouseButtonLeft && !map.mouse_flying)) {
            return Reading{};
        }
        return Reading{raw.mouse_held[source.code] ? 1.0 : 0.0, raw.mouse_pressed[source.code]};
    };
    const Reader buttons_only = [&](const Source& source) { return source.is_axis() ? Reading{} : reader(source); };
    add_other_actions(intent, as_bound(map.bindings, Layer::Mouse, map.mouse_flying ? reader : buttons_only),
                      Device::Mouse, elapsed_s);
    if (!mouse_has_controls_) return;
    add_controls(intent.controls, as_bound(map.bindings, Layer::Mouse, reader));
    intent.touched |= kMouseTouch;
}

void InputMapper::forget_lean() {
    grip_.stick_has_lean = false;
    for (Grip& grip : key_grips_) grip.stick_has_lean = false;
    for (PadMemory& pad : pads_) pad.grip.stick_has_lean = false;
}

bool InputMapper::has_pad(Seat seat) const {
    return seat >= Seat::FirstPad && seated_slots_[seat == Seat::FirstPad ? 0 : 1].has_value();
}

}  // namespace lander

#include "app/input/input.hpp"

#include <GLFW/glfw3.h>

#include "support/catch.hpp"

using namespace lander;

namespace {

RawInput pad_in(std::size_t slot, float trigger, float stick = 0) {
    RawInput raw;
    raw.gamepads.at(slot) = GamepadState{{stick, 0, 0, 0, -1, trigger}, {}};
    return raw;
}

}  // namespace

TEST_CASE("no gamepad, a resting trigger and one that has never reported all leave the engine alone", "[app]") {
    for (const RawInput& raw : {RawInput{}, pad_in(0, -1), pad_in(3, 0), pad_in(0, -0.95F, 0.15F)}) {
        const Intent intent = InputMapper().read(raw, 0.02);
        CHECK_FALSE(intent.controls.throttle);
        CHECK(intent.touched == 0);
    }
}

TEST_CASE("the trigger is the throttle in any slot, and unplugging closes it", "[app]") {
    InputMapper mapper;
    CHECK(mapper.read(pad_in(15, 1, 1), 0.02).controls.throttle == 1);
    CHECK(mapper.read(pad_in(15, 1, 1), 0.02).controls.turn == -1);
    CHECK_THAT(mapper.read(pad_in(15, 0), 0.02).controls.throttle.value_or(0), within(0.03, 0.5));
    CHECK(mapper.read({}, 0.02).controls.throttle == 0);
    RawInput keys;
    keys.held[GLFW_KEY_UP] = true;
    CHECK_FALSE(mapper.read(keys, 0.02).controls.throttle);
}

TEST_CASE("a held button acts once, and a tap shorter than a frame still counts", "[app]") {
    InputMapper mapper;
    RawInput raw;
    raw.gamepads[0].emplace().buttons[GLFW_GAMEPAD_BUTTON_A] = true;
    CHECK(mapper.read(raw, 0.02).actions == std::vector{Action::Simplex});
    CHECK(mapper.read(raw, 0.02).actions.empty());
    raw.pressed[GLFW_KEY_LEFT] = true;
    CHECK(mapper.read(raw, 0.02).controls.turn == 1);
}

TEST_CASE("an axis has its dead zone, curve and inversion", "[app]") {
    InputMap map;
    map.shapes[GLFW_GAMEPAD_AXIS_LEFT_X] = {0.2, 2, true};
    CHECK(InputMapper().read(pad_in(0, -1, 0.19F), 0.02, map).controls.turn == 0);
    CHECK_THAT(InputMapper().read(pad_in(0, -1, 0.6F), 0.02, map).controls.turn, within(1e-6, 0.25));
}

TEST_CASE("the mouse flies only when that is on and it has moved, and a key takes over from it", "[app]") {
    InputMap map;
    map.mouse_flying = GENERATE(false, true);
    InputMapper mapper;
    RawInput raw;
    raw.cursor = {0.5, 0.2};
    CHECK_FALSE(mapper.read(raw, 0.02, map).controls.throttle);
    raw.cursor = {0.9, 0.5};
    const Controls controls = mapper.read(raw, 0.02, map).controls;
    CHECK_THAT(controls.throttle.value_or(0), within(0.02, map.mouse_flying ? 0.5 : 0));
    CHECK(controls.lean.value_or(0) == (map.mouse_flying ? -1 : 0));
    raw.held[GLFW_KEY_UP] = true;
    CHECK_FALSE(mapper.read(raw, 0.02, map).controls.throttle);
}

TEST_CASE("two gamepads keep their seats when the first is unplugged", "[app]") {
    InputMapper mapper;
    RawInput raw = pad_in(2, 1);
    raw.gamepads[7] = GamepadState{{1, 0, 0, 0, -1, -1}, {}};
    const auto seat = [](const Intent& intent, Seat which) { return intent.seats[static_cast<std::size_t>(which)]; };
    CHECK(seat(mapper.read(raw, 0.02, {}, true), Seat::FirstPad).throttle == 1);
    raw.gamepads[2].reset();
    CHECK(mapper.read(raw, 0.02, {}, true).unplugged);
    const Intent after = mapper.read(raw, 0.02, {}, true);
    CHECK(seat(after, Seat::FirstPad).turn == 0);
    CHECK(seat(after, Seat::SecondPad).turn == -1);
}

TEST_CASE("every default binding names a source that no other action has", "[app]") {
    const Bindings bindings;
    for (const ActionInfo& info : all_actions()) {
        for (const Layer layer : kLayers) {
            const std::string_view name = info.defaults[static_cast<std::size_t>(layer)];
            CHECK(name_of(bindings.source(layer, info.action)) == name);
            CHECK((name.empty() || bindings.action_on(layer, bindings.source(layer, info.action)) == info.action));
        }
    }
}

TEST_CASE("on a touch screen the lever stays where it is left, and the slider springs back", "[app]") {
    const bool two_players = GENERATE(false, true);
    InputMapper mapper;
    const auto read = [&](const RawInput& raw) {
        const Intent intent = mapper.read(raw, 0.02, {}, two_players);
        CHECK((intent.touched != 0) == raw.has_finger);
        return two_players ? intent.seats[0] : intent.controls;
    };
    RawInput raw;
    raw.touched_controls = {{Action::Throttle, 0.4}, {Action::LeanRight, 0.5}};
    raw.has_finger = true;
    const Controls held = read(raw);
    CHECK((held.throttle_jump == 0.4 && held.lean == -0.5));
    const Controls left = read({});
    CHECK((!left.throttle_jump && !left.throttle && left.lean == 0));
    CHECK(mapper.device() == Device::Touch);
    mapper.forget_lean();
    CHECK_FALSE(read({}).lean);
}

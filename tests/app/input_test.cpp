#include "lander/app/input.hpp"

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

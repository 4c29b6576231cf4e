#include "app/player.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

using namespace lander;
using namespace lander::test;

TEST_CASE("a key and an axis are rebound in the menu, show in the hints, and are kept", "[app]") {
    Player player;
    player.start("t1");
    player.key(GLFW_KEY_M);
    for (const char* label : {"Settings", "Controls", "Keyboard", "Throttle up"}) player.choose(label);
    player.key(GLFW_KEY_R);
    CHECK(contains(player.view().notice, "Restart is now on Up"));
    player.key(GLFW_KEY_ESCAPE);
    player.pad();
    for (const char* label : {"Gamepad", "Throttle lever"}) player.choose(label);
    player.pad().axes[GLFW_GAMEPAD_AXIS_LEFT_TRIGGER] = 1;
    player.wait();
    player.choose("Throttle down");
    player.button(GLFW_GAMEPAD_BUTTON_START);
    CHECK(contains(player.view().notice, "no way to open the menu"));

    player.start("t1");
    CHECK(player.view().command.throttle == 1);
    player.raw.gamepads[3].reset();
    player.start("t1");
    player.raw.held[GLFW_KEY_R] = true;
    player.wait(20);
    CHECK(player.view().command.throttle > 0.2);
    CHECK(contains(player.view().hint, "R/Down throttle"));
    CHECK(player.warnings.empty());
}

TEST_CASE("a typed sign is bound as that sign, for one player or either of two", "[app]") {
    Player player;
    player.start("t1");
    player.key(GLFW_KEY_M);
    const char* layer = GENERATE("Keyboard", "Left player's keys", "Right player's keys");
    for (const char* label : {"Settings", "Controls", layer, "Throttle up"}) player.choose(label);
    player.type(U'+', GLFW_KEY_RIGHT_BRACKET);  // as on a German keyboard
    const Menu& menu = player.game().menu();
    CHECK(menu.page().items[menu.selected()].value == "+");
}

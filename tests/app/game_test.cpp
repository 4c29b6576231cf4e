#include "app/game.hpp"

#include "app/player.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

using namespace lander;
using namespace lander::test;

TEST_CASE("unplugging the gamepad in use pauses the game, and one that is not in use does not", "[app]") {
    Player player;
    player.start("t1");
    player.pad();
    player.wait();
    player.raw.gamepads[3].reset();
    player.wait();
    CHECK_FALSE(player.game().menu().is_open());
    player.pad().axes[GLFW_GAMEPAD_AXIS_RIGHT_TRIGGER] = 1;
    player.wait(5);
    player.raw.gamepads[3].reset();
    const std::int64_t tick = player.state().tick;
    player.wait(20);
    CHECK(player.state().tick == tick);
    CHECK(contains(player.view().notice, "unplugged"));
    player.choose("Resume");
    CHECK(player.state().tick > tick);
    CHECK(player.view().command.throttle == 0);
    CHECK(contains(player.view().hint, "Up/Down throttle"));
}

TEST_CASE("the game's sound follows the flight, and stops for the menu and the mute", "[app]") {
    Player player;
    const auto sounds = [&] { return player.game().sounds(player.view()); };
    player.start("fumes");
    player.pad().axes = {1, 0, 0, 0, -1, 1};
    player.wait(5);
    CHECK(sounds().engine == 1);
    CHECK(sounds().thrusters > 0.5);
    player.key(GLFW_KEY_M);
    CHECK(sounds().engine == 0);
    player.key(GLFW_KEY_M);
    player.wait(50);
    CHECK(sounds().warning == Warning::LowFuel);
    while (!player.view().summary) player.wait(10);
    CHECK(sounds().impacts[0] == Impact::Crash);
    player.key(GLFW_KEY_F9);
    CHECK(sounds().volume == 0);
}

TEST_CASE("the menu opens over the help, and a flight control closes the help", "[app]") {
    Player player;
    player.start();
    CHECK(player.game().overlay() == Game::Overlay::Help);
    player.key(GLFW_KEY_M);
    CHECK(player.game().overlay() == Game::Overlay::Menu);
    player.key(GLFW_KEY_ESCAPE);
    CHECK(player.game().overlay() == Game::Overlay::Help);
    CHECK(player.state().tick == 0);
    player.key(GLFW_KEY_UP);
    CHECK(player.game().overlay() == Game::Overlay::None);
    CHECK(player.state().tick > 0);
}

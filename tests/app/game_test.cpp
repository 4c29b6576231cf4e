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

TEST_CASE("a newcomer is offered three ways in, and a returning player their next mission", "[app]") {
    Player player;
    if (GENERATE(false, true)) player.pad();
    player.start();
    CHECK(player.game().overlay() == Game::Overlay::Title);
    CHECK(player.menu_labels() ==
          std::vector<std::string>{"Learn to fly", "Free flight", "Watch the autopilot", "More"});
    CHECK_FALSE(player.view().shows_hud);
    player.wait(400);
    CHECK(player.summary().outcome == Outcome::Landed);
    CHECK_FALSE(std::filesystem::exists(player.folder / "telemetry.csv"));

    player.choose("Learn to fly");
    CHECK(player.view().title == "Straight down");
    player.press(GLFW_KEY_ENTER, GLFW_GAMEPAD_BUTTON_A);
    player.land_by_trigger(1);
    player.start();
    CHECK(player.menu_labels().front() == "Next mission: Drift");
    player.choose("Watch the autopilot");
    CHECK(player.view().pilot == "simplex");
    CHECK(player.state().tick > 0);
}

TEST_CASE("the help and the menu open over the title, which comes back", "[app]") {
    Player player;
    player.start();
    for (const auto& [key, overlay] :
         {std::pair(GLFW_KEY_F1, Game::Overlay::Help), {GLFW_KEY_M, Game::Overlay::Menu}}) {
        player.key(static_cast<std::size_t>(key));
        CHECK(player.game().overlay() == overlay);
        player.key(GLFW_KEY_ESCAPE);
        CHECK(player.game().overlay() == Game::Overlay::Title);
    }
    player.wait(30);
    player.key(GLFW_KEY_ESCAPE);
    CHECK(player.game().ending());
}

TEST_CASE("a key that closes the help does nothing else, unless it is the throttle or the turn", "[app]") {
    Player player;
    player.start("t1", {"pilot.name=manual"});
    for (const std::size_t key :
         std::array<std::size_t, 5>{GLFW_KEY_SPACE, GLFW_KEY_R, GLFW_KEY_1, GLFW_KEY_H, GLFW_KEY_UP}) {
        player.key(GLFW_KEY_F1);
        const std::int64_t tick = player.state().tick;
        player.key(GLFW_KEY_P);
        CHECK(player.state().tick == tick);
        player.key(key);
        CHECK(player.game().overlay() == Game::Overlay::None);
        CHECK(player.state().tick > tick);
        CHECK(player.view().pilot == "manual");
        CHECK((player.view().command.throttle > 0) == (key == GLFW_KEY_UP));
    }
}

TEST_CASE("Esc closes one thing at a time, and quits only a second after the last", "[app]") {
    Player player;
    player.start("t1", {"pilot.name=manual", "start.altitude_m=3000"});
    for (const std::size_t key :
         std::array<std::size_t, 5>{GLFW_KEY_G, GLFW_KEY_T, GLFW_KEY_P, GLFW_KEY_F1, GLFW_KEY_M})
        player.key(key);
    const auto after_escape = [&] {
        player.key(GLFW_KEY_ESCAPE);
        REQUIRE_FALSE(player.game().ending());
        return player.view();
    };
    after_escape();
    CHECK(player.game().overlay() == Game::Overlay::Help);
    CHECK(after_escape().scene.covered.left > 0);
    CHECK(after_escape().scene.covered.left == 0);
    CHECK(after_escape().scene.covered.bottom == 0);
    CHECK_FALSE(after_escape().paused);
    player.wait(18);
    after_escape();  // 0.88 s after the last
    player.key(GLFW_KEY_ESCAPE);
    CHECK(player.game().ending());
}

TEST_CASE("Resume ends a pause, and Quit in the menu does not wait", "[app]") {
    Player player;
    player.start("t1");
    player.key(GLFW_KEY_P);
    player.key(GLFW_KEY_M);
    player.choose("Resume");
    CHECK_FALSE(player.view().paused);
    player.key(GLFW_KEY_M);
    player.choose("Quit");
    CHECK(player.game().ending());
}

TEST_CASE("the picture's quality is chosen in the settings, and kept", "[app]") {
    Player player;
    player.start("t1");
    CHECK_FALSE(player.game().quality());
    player.key(GLFW_KEY_M);
    for (const char* label : {"Settings", "Picture quality", "Picture quality"}) player.choose(label);
    player.start("t1");
    CHECK(player.game().quality() == Quality::High);
}

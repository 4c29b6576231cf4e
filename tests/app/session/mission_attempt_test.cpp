#include "app/player.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

using namespace lander;
using namespace lander::test;

namespace {

ScoreBook::Bests first_mission_bests(Player& player) {
    Profile& profile = player.game().profile();
    const Mission& mission = profile.missions().front();
    return profile.scores().bests(mission.score_key(*load_scenario(mission.settings).terrain));
}

}  // namespace

TEST_CASE("a gamepad alone goes through the menu to a mission, lands it, and restarts", "[app]") {
    Player player;
    player.pad();
    player.start();
    player.button(GLFW_GAMEPAD_BUTTON_START);
    player.choose("Missions");
    player.choose("Straight down");
    player.wait(20);
    CHECK(player.view().scene.scenario->world.terrain == "basin");
    CHECK(player.state().tick == 0);
    player.button(GLFW_GAMEPAD_BUTTON_A);
    CHECK(player.view().pilot == "manual");
    CHECK(contains(player.view().hint, "Right trigger throttle"));
    player.land_by_trigger(1);
    const Summary landing = player.summary();
    REQUIRE(landing.outcome == Outcome::Landed);
    CHECK(first_mission_bests(player) == ScoreBook::Bests{0, landing.score, 0});

    player.button(GLFW_GAMEPAD_BUTTON_BACK);
    CHECK_FALSE(player.view().summary);
    CHECK(player.state().time_s < 0.2);
    CHECK(player.state().tick > 0);
    // Left to fall, the lander drops below the ghost of that landing.
    player.wait(300);
    const Scene scene = player.view().scene;
    REQUIRE(scene.other);
    CHECK(scene.other->livery == Livery::Ghost);
    CHECK(scene.other->state.position_m.y > scene.state.position_m.y + 10);

    player.button(GLFW_GAMEPAD_BUTTON_DPAD_RIGHT);
    CHECK(player.state().velocity_mps.x == 7);
    CHECK(player.warnings.empty());
}

TEST_CASE("unaided, assisted and autopilot scores are kept apart, and last from run to run", "[app]") {
    Player player;
    player.start("straight-down");
    player.game().profile().preferences().assists = {false, false, false, false, true};
    player.key(GLFW_KEY_R);
    player.land_by_trigger(1);
    const std::int64_t unaided = player.summary().score;
    player.key(GLFW_KEY_R);
    player.land_by_trigger(3);
    CHECK(player.summary().score < unaided);
    player.key(GLFW_KEY_R);
    player.key(GLFW_KEY_1);
    player.wait(600);
    const std::int64_t automatic = player.summary().score;
    // An easier start is another mission.
    player.start("straight-down", {"start.altitude_m=1"});
    player.wait(100);
    CHECK(player.summary().outcome == Outcome::Landed);
    CHECK(automatic > 0);
    CHECK(first_mission_bests(player) == ScoreBook::Bests{unaided, 0, automatic});
    CHECK_FALSE(player.game().profile().preferences().assists.path);

    player.key(GLFW_KEY_M);
    player.choose("Replays");
    player.wait(20);
    player.choose("Best: straight down, unaided");
    CHECK(contains(player.view().hint, "fly from here"));
}

#include "app/player.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

using namespace lander;
using namespace lander::test;

namespace {

ScoreBook::Bests first_mission_bests(Player& player) {
    Profile& profile = player.game().profile();
    return profile.scores().bests(profile.missions().front().key);
}

}  // namespace

TEST_CASE("a gamepad alone goes through the menu to a mission, lands it, and restarts", "[app]") {
    Player player;
    player.pad();
    player.start();
    player.open_mission("Straight down");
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
    CHECK(player.state().tick == 0);
    // Left to fall, the lander drops below the ghost of that landing.
    player.wait(345);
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
    player.choose("Straight down");
    player.choose("Best, unaided");
    CHECK(contains(player.view().hint, "fly from here"));
    player.key(GLFW_KEY_ESCAPE);
    CHECK(player.menu_labels().front() == "Resume");
    CHECK(player.summary().outcome == Outcome::Landed);
}

TEST_CASE("a mission that is changed still shows the medals and the ghost of its other version", "[app]") {
    Player player;
    player.start("straight-down", {"start.altitude_m=140"});
    player.land_by_trigger(1);
    const std::string score = std::to_string(player.summary().score);
    player.start();
    player.key(GLFW_KEY_M);
    player.choose("Missions");
    CHECK(contains(player.game().menu().page().items.front().note, score + ", assisted, was flown on another version"));
    player.choose("Straight down");
    CHECK(player.view().scene.other);
    player.key(GLFW_KEY_M);
    player.choose("Replays");
    player.wait(20);
    player.choose("Straight down");
    CHECK(player.menu_labels().front() == "Best, assisted, another version");
}

TEST_CASE("on the small moon the target is the far pad, and a hop on the spot earns nothing", "[app]") {
    Player player;
    player.start("small-moon");
    CHECK(player.view().scene.target_pad == 3);
    player.key(GLFW_KEY_F);
    player.wait(5);
    player.key(GLFW_KEY_Z);
    player.land_by_trigger(1);
    CHECK(player.summary().outcome == Outcome::Landed);
    Profile& profile = player.game().profile();
    CHECK(profile.scores().bests(profile.missions().at(10).key) == ScoreBook::Bests{});
}

TEST_CASE("a stored flight is known as its mission's, whoever flew it", "[app]") {
    Player player;
    player.start();
    for (const LoadedMission& flown : player.game().profile().missions()) {
        const Path path = player.folder / "flight.csv";
        Flight(load_for_window(with_window_defaults(flown.settings_to_play()), {}),
               {LogTarget{path, false}, 20, false, {}})
            .tick();
        const Scenario stored = read_record(record_path(path)).scenario;
        for (const LoadedMission& mission : player.game().profile().missions())
            CHECK(mission.was_flown_in(stored) == (&mission == &flown));
    }
}

// Every mission, with no hands and with slow ones.
#include "app/player.hpp"
#include "app/slow_hands.hpp"

using namespace lander;
using namespace lander::test;

namespace {

void check_missions_by_keys(std::size_t count, bool follows_director) {
    Player player;
    player.start();
    Profile& profile = player.game().profile();
    profile.preferences().assists = {.path = false, .burn_cue = false, .director = follows_director};
    for (const LoadedMission& loaded : std::span(profile.missions()).first(count)) {
        CAPTURE(loaded.mission.title);
        player.open_mission(loaded.mission.title);
        player.raw.pressed[GLFW_KEY_ENTER] = true;
        const Summary summary = fly_by_keys(player, follows_director);
        CHECK(loaded.mission.score_of(summary) > 0);
        CHECK(profile.scores().bests(loaded.key)[follows_director ? 1 : 0] == summary.score);
    }
}

}  // namespace

TEST_CASE("with no hands, every mission fails", "[sweep]") {
    for (const Mission& mission : list_missions({}, {})) {
        CAPTURE(mission.title);
        const Scenario scenario = load_for_window(with_window_defaults(LoadedMission(mission).settings_to_play()), {});
        REQUIRE(scenario.pilot.name == "manual");
        REQUIRE((scenario.limits.time_s || !scenario.world.is_round()));
        CHECK_FALSE(Flight(scenario).fly_to_end().succeeded());
    }
}

TEST_CASE("a player with only keys, who reacts in 0.3 s, lands the first ten missions unaided", "[sweep]") {
    check_missions_by_keys(cases(10, 2), false);
}

TEST_CASE("the same player finishes every mission by following the flight director", "[sweep]") {
    check_missions_by_keys(cases(15, 2), true);
}

#include "app/arcade/arcade_run.hpp"
#include "app/player.hpp"
#include "app/slow_hands.hpp"
#include "lander/flight/replay.hpp"
#include "lander/sim/tick.hpp"

using namespace lander;
using namespace lander::test;

namespace {

Summary touchdown(double down_mps, double sideways_mps, int multiplier, double left_kg) {
    Summary summary;
    summary.outcome = down_mps > 4 ? Outcome::Crashed : Outcome::Landed;
    summary.vy_mps = -down_mps;
    summary.vx_mps = sideways_mps;
    summary.multiplier = multiplier;
    summary.fuel_fraction = left_kg / kArcadeTank_kg;
    return summary;
}

void open_arcade(Player& player) {
    player.start();
    player.choose("More");
    player.choose("Arcade");
}

}  // namespace

TEST_CASE("a landing's grade sets its points and its fuel, and a crash costs fuel until there is none", "[app]") {
    ArcadeRun run(1);
    const auto after = [&](const Summary& summary) {
        run.finish(summary);
        return std::tuple(run.score(), run.landings(), std::llround(run.fuel_kg()));
    };
    CHECK(after(touchdown(1, 0.5, 3, 7000)) == std::tuple(300, 1, 8000));
    CHECK(after(touchdown(1, 1, 2, 5000)) == std::tuple(400, 2, 6000));
    CHECK(after(touchdown(3.9, 0, 5, 4000)) == std::tuple(475, 3, 4000));
    const Scenario before_crash = run.scenario();
    CHECK(after(touchdown(9, 0, 5, 1200)) == std::tuple(475, 3, 200));
    CHECK(*run.scenario().terrain == *before_crash.terrain);
    CHECK_THAT(initial_state(run.scenario()).fuel_kg, within(1e-9, 200));
    CHECK_FALSE(run.is_over());
    CHECK(after(touchdown(9, 0, 0, 100)) == std::tuple(475, 3, 0));
    CHECK(run.is_over());
}

TEST_CASE("a seed gives the same grounds however they are flown, each harder, and each can be landed on", "[sweep]") {
    for (std::int64_t seed = 1; seed <= cases(5, 1); ++seed) {
        ArcadeRun run(seed);
        ArcadeRun friends(seed);
        CHECK(*run.scenario().terrain != *ArcadeRun(seed + 1).scenario().terrain);
        double last_peak_m = 0;
        for (int landing = 0; landing < cases(20, 3); ++landing) {
            CAPTURE(seed, landing);
            Scenario scenario = run.scenario();
            CHECK(*scenario.terrain == *friends.scenario().terrain);
            CHECK(initial_state(scenario).position_m == initial_state(friends.scenario()).position_m);
            CHECK(scenario.terrain->pads().size() == 4);
            CHECK(std::abs(scenario.start.vx_mps) == 4 + 4 * landing);
            if (landing % 5 == 0)
                CHECK(scenario.terrain->peak_m() > std::exchange(last_peak_m, scenario.terrain->peak_m()));
            scenario.pilot.name = "optimal";
            scenario.limits.time_s = 600;
            CHECK(Flight(scenario).fly_to_end().succeeded());
            run.finish(touchdown(1, 0, 1, 7000));
            friends.finish(touchdown(3, 0, 2, 900));
        }
    }
}

TEST_CASE("a gamepad sets a seed and plays to the end, and the flights verify", "[app]") {
    Player player;
    player.pad();
    open_arcade(player);
    player.choose("Seed");
    const std::string title = player.game().menu().page().title;
    player.choose("Digit 6");
    const std::string seed = title.substr(5, 5) + std::to_string((title.back() - '0' + 1) % 10);
    player.button(GLFW_GAMEPAD_BUTTON_B);
    player.choose("Play");
    CHECK(player.view().scene.scenario->world.seed == std::stoi(seed));

    player.button(GLFW_GAMEPAD_BUTTON_A);
    player.button(GLFW_GAMEPAD_BUTTON_A);
    CHECK(player.view().pilot == "manual");
    for (int crash = 1; crash <= 8; ++crash) {
        CHECK_THAT(player.state().fuel_kg, within(1e-6, 9000 - 1000 * crash));
        player.wait_for_debrief();
        CHECK_FALSE(first_difference(load_flight(player.folder / "telemetry.csv", RecordNeed::Required, {})));
        player.button(GLFW_GAMEPAD_BUTTON_A);
    }
    CHECK(player.state().fuel_kg == kArcadeTank_kg);
    CHECK(player.game().profile().high_scores().runs().empty());
}

TEST_CASE("a typed seed is played, and a game that is left keeps its score", "[app]") {
    Player player;
    open_arcade(player);
    player.key(GLFW_KEY_DOWN);
    player.raw.typed = {{U'4', GLFW_KEY_4}, {U'2', GLFW_KEY_KP_2}};
    player.key(GLFW_KEY_ENTER);
    CHECK(player.view().title == "Arcade, seed 42");
    player.key(GLFW_KEY_ENTER);
    REQUIRE(fly_by_keys(player, false).succeeded());
    player.wait(200);
    CHECK_FALSE(player.view().summary);

    open_arcade(player);
    const std::vector<HighScore>& runs = player.game().profile().high_scores().runs();
    REQUIRE(runs.size() == 1);
    CHECK((runs[0].score > 0 && runs[0].landings == 1 && runs[0].seed == 42 && runs[0].is_assisted));
}

TEST_CASE("the table keeps the ten best of two windows, and a damaged one is set aside", "[app]") {
    const TemporaryFolder folder;
    std::vector<std::string> warnings;
    const auto open = [&] {
        return HighScores({{}, folder / ""}, [&](const std::string& text) { warnings.push_back(text); });
    };
    std::array windows{open(), open()};
    for (std::int64_t score = 1; score <= 12; ++score) {
        CHECK(windows[static_cast<std::size_t>(score % 2)].submit({score, 1, -score, "2031-07-20", false}) == 0);
    }
    CHECK_FALSE(windows[0].submit({3, 1, 0, "2031-07-21", true}));
    CHECK(open().runs().size() == 10);
    CHECK(open().runs().back() == HighScore{3, 1, -3, "2031-07-20", false});

    folder.write("arcade.toml", "format = 1\n[place-1]\nscore = 5\nsead = 1\n");
    CHECK(open().runs().empty());
    CHECK(contains(warnings.at(0), "arcade.toml:4: unknown key 'place-1.sead'; did you mean place-1.seed?"));
}

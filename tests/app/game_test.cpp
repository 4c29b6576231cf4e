// The whole game, from scripted keys and gamepads, on a simulated clock.
#include "app/game.hpp"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <cmath>

#include "app/hud/plan_display.hpp"
#include "app/panels/debrief.hpp"
#include "lander/flight/replay.hpp"
#include "lander/io/scenario_loader.hpp"
#include "lander/pilots/handling.hpp"
#include "lander/sim/math.hpp"
#include "lander/sim/target.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

using namespace lander;
using namespace lander::test;

namespace {

class Player {
public:
    /// With no scenario it starts as `lander` does with no options. Starting again keeps the user's folders.
    void start(const std::string& scenario = "", const std::vector<std::string>& assignments = {}) {
        SessionOptions session;
        if (!scenario.empty()) session.settings = read_settings(find_file(kScenarios, scenario, {}, "test"));
        for (const std::string& assignment : assignments) session.settings.push_back(parse_assignment(assignment));
        session.logging.target = LogTarget{folder / "telemetry.csv"};
        session.logging.warn = [this](const std::string& message) { warnings.push_back(message); };
        WindowOptions window;
        window.start_with_help = session.settings.empty();
        game_.reset();
        game_ = std::make_unique<Game>(session, window, UserFolders{folder / "config", folder / "data"});
        wait(3);
    }

    Game& game() { return *game_; }
    FlightView view() { return game_->view(); }
    State state() { return view().scene.state; }
    Summary summary() { return view().summary.value_or(Summary{}); }
    GamepadState& pad() {
        return raw.gamepads[3] ? *raw.gamepads[3] : raw.gamepads[3].emplace(GamepadState{{0, 0, 0, 0, -1, -1}, {}});
    }

    void wait(int frames = 1, double frame_s = 0.04) {
        for (int i = 0; i < frames; ++i) {
            game_->update(raw, frame_s);
            raw.pressed.reset();
        }
    }
    void key(std::size_t code) {
        raw.pressed[code] = true;
        wait(4);
    }
    void button(std::size_t code) {
        pad().buttons[code] = true;
        wait();
        pad().buttons[code] = false;
        wait(3);
    }
    void press(std::size_t key_code, std::size_t button_code) { raw.gamepads[3] ? button(button_code) : key(key_code); }

    /// With the gamepad if there is one, and otherwise the keys.
    void choose(const std::string& label) {
        const auto is_selected = [&] {
            return contains(game_->menu().page().items[game_->menu().selected()].label, label);
        };
        REQUIRE(game_->menu().is_open());
        for (int i = 0; i < 60 && !is_selected(); ++i) press(GLFW_KEY_DOWN, GLFW_GAMEPAD_BUTTON_DPAD_DOWN);
        REQUIRE(is_selected());
        press(GLFW_KEY_ENTER, GLFW_GAMEPAD_BUTTON_A);
    }

    void land_by_trigger(double touchdown_mps) {
        for (int frame = 0; frame < 5000 && !view().summary; ++frame) {
            pad().axes[GLFW_GAMEPAD_AXIS_RIGHT_TRIGGER] =
                static_cast<float>(2 * gentle_throttle(view().scene, touchdown_mps) - 1);
            wait();
        }
        pad().axes[GLFW_GAMEPAD_AXIS_RIGHT_TRIGGER] = -1;
    }

    /// As a person would: faster when higher.
    static double gentle_throttle(const Scene& scene, double touchdown_mps) {
        const double wanted_mps = -touchdown_mps - 0.15 * height_over_ground_m(*scene.scenario, scene.state);
        return std::clamp(0.3 + 0.2 * (wanted_mps - scene.state.velocity_mps.y), 0.0, 1.0);
    }

    TemporaryFolder folder;
    RawInput raw;
    std::vector<std::string> warnings;

private:
    std::unique_ptr<Game> game_;
};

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

TEST_CASE("two players on one keyboard end with a winner and two logs", "[app]") {
    Player player;
    player.start();
    player.key(GLFW_KEY_M);
    player.choose("Two players");
    player.choose("Terrain");  // from random to flat
    player.choose("Fly");
    player.key(GLFW_KEY_ENTER);
    const auto work_keys = [&](const FlightView& view, double touchdown_mps,
                               std::array<std::size_t, 4> up_down_left_right) {
        const State& state = view.scene.state;
        const double more = Player::gentle_throttle(view.scene, touchdown_mps) - view.command.throttle;
        const double turn = std::clamp(0.1 * state.velocity_mps.x, -0.3, 0.3) - roll_angle_rad(state.attitude) -
                            0.5 * state.body_rate_radps.z;
        const std::array held{more > 0.02, more<-0.02, turn> 0.03, turn < -0.03};
        for (std::size_t i = 0; i < held.size(); ++i) player.raw.held[up_down_left_right[i]] = held[i];
    };
    FlightView view = player.view();
    for (int frame = 0; frame < 9000 && !(view.summary && view.rival->summary); ++frame) {
        work_keys(view, 2.5, {GLFW_KEY_W, GLFW_KEY_S, GLFW_KEY_A, GLFW_KEY_D});
        work_keys(*view.rival, 0.8, {GLFW_KEY_UP, GLFW_KEY_DOWN, GLFW_KEY_LEFT, GLFW_KEY_RIGHT});
        player.wait();
        view = player.view();
    }
    std::vector<std::int64_t> scores;
    for (const char* name : {"telemetry-p1.csv", "telemetry-p2.csv"}) {
        const StoredFlight log = load_flight(player.folder / name, RecordNeed::Required, {});
        CHECK_FALSE(first_difference(log));
        scores.push_back(log.record.value_or(FlightRecord{}).summary.value_or(Summary{}).score);
    }
    CHECK(scores[0] > 0);
    CHECK(scores[1] > scores[0]);
    CHECK(view.verdict == std::vector<std::string>{"Player 2 wins"});
}

TEST_CASE("an autopilot logs the same bytes at any warp and frame rate", "[app]") {
    Player player;
    Flight(shipped("t5"), {LogTarget{player.folder / "run.csv"}, 20, false, {}}).fly_to_end();
    for (const auto& [frame_s, warp] : {std::pair(1.0 / 144, true), {1.0 / 60, false}, {0.11, true}, {3, true}}) {
        player.start("t5", {"pilot.name=simplex", "world.seed=1"});
        player.raw.held[GLFW_KEY_TAB] = warp;
        double fastest = 0;
        for (FlightView view; !view.summary; view = player.view()) {
            fastest = std::max(fastest, view.speed);
            player.wait(5, frame_s);
        }
        CHECK((warp || fastest == 1));
        CHECK((read_text_file(player.folder / "telemetry.csv", 9) == read_text_file(player.folder / "run.csv", 9)));
    }
}

TEST_CASE("holding Tab on the ground, and through the top of a climb, is harmless", "[app]") {
    Player player;
    player.raw.held[GLFW_KEY_TAB] = true;
    player.start("vertical", {"pilot.name=manual", "start.altitude_m=0"});
    player.wait(50);
    CHECK(player.view().speed == 1);
    CHECK(player.state().on_start_pad);

    player.start("vertical", {"pilot.name=manual", "start.altitude_m=300", "start.vy_mps=20"});
    double speed_before_contact = 0;
    while (!player.view().summary) {
        const double before_s = player.state().time_s;
        speed_before_contact = player.view().speed;
        player.wait();
        REQUIRE(player.state().time_s - before_s < 4 * 0.04 + 0.021);  // with no picture, the least warp
    }
    CHECK(speed_before_contact == 1);
    CHECK_THAT(player.summary().vy_mps, within(1e-6, -std::sqrt(20 * 20 + 2 * 1.62 * 300)));
    const State ended = player.state();
    player.wait(50);
    CHECK(player.state() == ended);
}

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

TEST_CASE("damaged settings are set aside with a message, and the game goes on", "[app]") {
    const auto [toml, expected] = GENERATE(table<std::string, std::string>({
        {"", "settings.toml: the format key is missing"},
        {"format = 1\n[sound\n", "settings.toml:2: "},
        {"format = 1\n[sound]\nvolume = nan", "settings.toml:3: sound.volume needs a number from 0 to 1"},
        {"format = 1\n[sound]\nvolum = 1", "did you mean sound.volume?"},
        {"format = 1\n[gamepad]\nmenu = 'Strat'", "did you mean Start?"},
    }));
    Player player;
    write_file_atomically(player.folder / "config/settings.toml", toml);
    player.start();
    REQUIRE(player.warnings.size() == 1);
    CHECK(contains(player.warnings[0], expected));
    CHECK(contains(player.view().notice, "set aside as settings.toml.damaged"));
    player.key(GLFW_KEY_H);
    CHECK(read_text_file(player.folder / "config/settings.toml.damaged", 1) == toml);
    CHECK(contains(read_text_file(player.folder / "config/settings.toml", 1), "rate_hold = true"));
}

TEST_CASE("what the debrief says was lost adds up to the best score that there could be", "[app]") {
    Flight flight(shipped("double", {"pilot.pad=0"}));
    const Summary summary = flight.fly_to_end();
    const std::vector<PointLoss> losses = point_losses(summary, flight.scenario());
    std::int64_t total = summary.score;
    for (const PointLoss& loss : losses) total += loss.points;
    CHECK(std::abs(total - 160000) <= 2);
    CHECK(losses.front().cause == "Not on a 2x pad");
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

TEST_CASE("3 shows the plan and flies it, and a bracket sends it to another pad", "[app]") {
    Player player;
    player.start("t1", {"pilot.pad=1"});
    player.key(GLFW_KEY_3);
    FlightView view = player.view();
    CHECK(view.pilot == "optimal");
    CHECK(view.scene.target_pad == 1);
    REQUIRE(view.readouts.size() == 4);
    CHECK(view.readouts[1].name == "IGNITION IN");
    // Coast, burn, coast, burn; each is drawn from its far end, and the last ends on the pad.
    REQUIRE(view.scene.paths.size() == 4);
    CHECK(view.scene.paths[0].dashed);
    CHECK_FALSE(view.scene.paths[3].dashed);
    CHECK(view.scene.paths[3].points_m.front().x == Approx(view.scene.pad_m(1).x).margin(6));

    player.key(GLFW_KEY_RIGHT_BRACKET);
    player.raw.held[GLFW_KEY_TAB] = true;
    for (int frame = 0; frame < 5000 && !player.view().summary; ++frame) player.wait();
    CHECK(player.summary().outcome == Outcome::Landed);
    CHECK(player.summary().pad == 2);
}

TEST_CASE("the survey tells the pads in reach from those that are not", "[app]") {
    const Scenario scenario = on_terrain(scenario_of({"start.x_m=500", "start.vx_mps=0", "start.fuel_fraction=0.06"}),
                                         "width 9000\n0 0\n485 0 1\n515 0\n1500 0 2\n1515 0\n");
    const std::vector<PadReach> survey = survey_pads(scenario, Flight(scenario).state());
    REQUIRE(survey.size() == 2);
    CHECK((survey[0].pad == 0 && survey[0].is_in_reach));
    CHECK((survey[1].pad == 1 && !survey[1].is_in_reach));
}

TEST_CASE("a person can dock with the keys alone", "[app]") {
    Player player;
    player.start("rendezvous", {"pilot.name=manual", "target.ahead_m=150", "start.y_m=110950", "start.vx_mps=1630"});
    // By the dial: turn the nose to the change of velocity that is wanted, and fire once it is there.
    for (int frame = 0; frame < 20'000 && !player.view().summary; ++frame) {
        const Scene scene = player.view().scene;
        const RelativeMotion target = target_from(*scene.scenario, scene.state);
        const double wanted_mps = std::clamp(target.range_m() / 60, 0.12, 1.0);
        const glm::dvec2 change_mps = target.velocity_mps + target.position_m * (wanted_mps / target.range_m());
        const bool is_wanted = std::hypot(change_mps.x, change_mps.y) > std::max(0.1, wanted_mps / 4);
        const double turn_rad =
            wrap_angle(std::atan2(-change_mps.x, change_mps.y) - roll_angle_rad(scene.state.attitude));
        player.raw.held[GLFW_KEY_LEFT] = is_wanted && turn_rad > 0.15;
        player.raw.held[GLFW_KEY_RIGHT] = is_wanted && turn_rad < -0.15;
        player.raw.held[GLFW_KEY_UP] = is_wanted && std::abs(turn_rad) < 0.3 && frame % 4 < 2;
        player.wait(1, 0.1);
    }
    CHECK(player.summary().outcome == Outcome::Docked);
}

TEST_CASE("in orbit the warp passes 10,000, and eases through periapsis", "[app]") {
    constexpr double kMapRadius_m = 2e6;
    const auto warp_at = [](const std::string& speed, double time_s) {
        Flight flight(shipped("apollo11", {"pilot.name=none", "world.step_s=0.1", "start.y_m=200000", speed}));
        while (flight.state().time_s < time_s) flight.tick();
        return time_warp(kMapRadius_m, outlook_of(flight), 1);
    };
    CHECK(warp_at("start.vx_mps=1590.5", 0).factor >= 10'000);
    // From apoapsis at 1,560 m/s, periapsis is 3,619 s away.
    CHECK(warp_at("start.vx_mps=1560", 0).factor >= 10'000);
    CHECK(warp_at("start.vx_mps=1560", 3520).factor == Approx(50).epsilon(0.01));
    const Warp near = warp_at("start.vx_mps=1560", 3617);
    CHECK(near.factor == 5);
    CHECK(near.held_back_by == "periapsis");
    CHECK(warp_at("start.vx_mps=1400", 0).held_back_by == "ground ahead");
}

TEST_CASE("a dropped terrain, scenario or log opens, and anything else is refused", "[app]") {
    Player player;
    player.start("t1");
    const auto drop = [&](const Path& path) {
        player.raw.dropped_files = {path.string()};
        player.wait();
        player.raw.dropped_files.clear();
        player.wait(3);
        return player.view();
    };
    CHECK(drop(player.folder.write("mine.ter", "width 700\n0 5 1\n")).scene.scenario->terrain->width_m() == 700);
    CHECK(drop(player.folder.write("sheet.csv", "0,5,1\n800,5\n")).scene.scenario->terrain->width_m() == 800);
    CHECK(drop(player.folder.write("mine.TOML", "[start]\nvx_mps = -17\n")).scene.state.velocity_mps.x == -17);
    Flight(shipped("t3"), {LogTarget{player.folder / "old.csv", false}, 20, false, {}}).fly_to_end();
    CHECK(drop(player.folder / "old.csv").scene.scenario->world.terrain == "t3");

    const FlightView refused = drop(player.folder.write("bad.ter", "0 0\n-5 0\n"));
    CHECK(contains(refused.notice, "bad.ter:2"));
    CHECK(refused.scene.scenario->world.terrain == "t3");
    CHECK(contains(drop(player.folder.write("map.tif", "")).notice, "lander terrain import"));
}

// The whole game, from scripted keys and gamepads, on a simulated clock.
#include "lander/app/game.hpp"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <cmath>

#include "lander/app/debrief.hpp"
#include "lander/flight/replay.hpp"
#include "lander/io/scenario_loader.hpp"
#include "lander/pilots/handling.hpp"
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

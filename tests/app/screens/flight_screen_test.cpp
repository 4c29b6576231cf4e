#include <cmath>

#include "app/player.hpp"
#include "lander/flight/replay.hpp"
#include "lander/sim/math.hpp"
#include "lander/sim/target.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

using namespace lander;
using namespace lander::test;

TEST_CASE("a card is dismissed by Enter, Space, the throttle or the turn, and by nothing else", "[app]") {
    const std::size_t key = GENERATE(as<std::size_t>{}, GLFW_KEY_ENTER, GLFW_KEY_SPACE, GLFW_KEY_F, GLFW_KEY_LEFT);
    Player player;
    player.start();
    player.open_mission("Drift");
    for (const std::size_t other :
         std::array<std::size_t, 5>{GLFW_KEY_R, GLFW_KEY_P, GLFW_KEY_X, GLFW_KEY_K, GLFW_KEY_C})
        player.key(other);
    player.wait(100);
    CHECK(player.state().tick == 0);
    player.key(key);
    CHECK(player.state().tick > 0);
    CHECK(player.view().pilot == "manual");
    CHECK(player.view().command.throttle == (key == GLFW_KEY_F ? 1 : 0));
}

TEST_CASE("an autopilot that is chosen under a card waits for the start, and Esc there only pauses", "[app]") {
    Player player;
    player.start();
    player.open_mission("Drift");
    player.key(GLFW_KEY_1);
    CHECK(player.view().pilot == "simplex");
    player.key(GLFW_KEY_ESCAPE);
    CHECK(player.view().paused);
    CHECK(player.state().tick == 0);
}

TEST_CASE("a restart counts down, unless a control that was not already held skips it", "[app]") {
    Player player;
    player.start("drift");
    player.raw.held[GLFW_KEY_UP] = true;
    player.key(GLFW_KEY_R);
    for (const int count : {3, 2, 1, 0}) {
        CHECK(player.view().countdown == count);
        CHECK((player.state().tick > 0) == (count == 0));
        player.wait(15);
    }
    player.key(GLFW_KEY_R);
    player.key(GLFW_KEY_X);
    CHECK(player.state().tick > 0);
}

TEST_CASE("the keys for full throttle and cut move the throttle at once, and leave it", "[app]") {
    Player player;
    player.start("drift");
    for (const double throttle : {1, 0}) {
        player.key(throttle == 1 ? GLFW_KEY_F : GLFW_KEY_Z);
        CHECK(player.view().command.throttle == throttle);
    }
}

TEST_CASE("from the debrief, the replay comes back to it, and the last ten seconds are flown again for no medal",
          "[app]") {
    Player player;
    const bool by_gamepad = GENERATE(false, true);
    if (by_gamepad) player.pad();
    player.start("straight-down");
    player.wait_for_debrief();
    const double crash_s = player.summary().time_s;
    player.press(GLFW_KEY_V, GLFW_GAMEPAD_BUTTON_X);
    CHECK(player.state().time_s < 1);
    CHECK(contains(player.view().hint, by_gamepad ? "B back" : "Esc back"));
    player.press(GLFW_KEY_ESCAPE, GLFW_GAMEPAD_BUTTON_B);
    CHECK(player.view().scene.covered.top > 0);

    player.press(GLFW_KEY_BACKSPACE, GLFW_GAMEPAD_BUTTON_LEFT_BUMPER);
    CHECK(player.view().countdown == 3);
    CHECK_THAT(player.state().velocity_mps.y, within(1e-6, -1.62 * (crash_s - 10)));
    player.land_by_trigger(1);
    CHECK(player.summary().outcome == Outcome::Landed);
    CHECK(player.game().profile().next_mission() == 0);
    CHECK_FALSE(first_difference(load_flight(player.folder / "telemetry.csv", RecordNeed::Required, {})));
    player.press(GLFW_KEY_R, GLFW_GAMEPAD_BUTTON_BACK);
    CHECK(player.state().velocity_mps.y == 0);
}

TEST_CASE("a restart lifts a pause, and a flight that has ended cannot be paused", "[app]") {
    Player player;
    player.start("t1", {"pilot.name=manual", "start.altitude_m=5"});
    player.key(GLFW_KEY_P);
    CHECK(player.view().paused);
    player.key(GLFW_KEY_R);
    CHECK_FALSE(player.view().paused);
    while (!player.view().summary) player.wait();
    player.key(GLFW_KEY_P);
    CHECK_FALSE(player.view().paused);
    CHECK(player.view().scene.covered.top == 0);
    player.wait(20);
    CHECK(player.view().scene.covered.top > 0);  // by the debrief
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

#include <cmath>

#include "app/player.hpp"
#include "lander/sim/math.hpp"
#include "lander/sim/target.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

using namespace lander;
using namespace lander::test;

TEST_CASE("a flight waits under its card through a restart, and keeps a pause that was asked for there", "[app]") {
    Player player;
    player.start();
    player.key(GLFW_KEY_M);
    player.choose("Missions");
    player.choose("Drift");
    player.key(GLFW_KEY_R);
    player.wait(10);
    CHECK(player.state().tick == 0);
    player.key(GLFW_KEY_P);
    player.key(GLFW_KEY_ENTER);
    CHECK(player.view().paused);
    CHECK(player.state().tick == 0);
    player.key(GLFW_KEY_P);
    CHECK(player.state().tick > 0);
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

// Flying Apollo by hand, and what its cockpit tells.
#include "app/player.hpp"
#include "app/view/callouts.hpp"
#include "lander/sim/math.hpp"
#include "render/view/cockpit_view.hpp"

using namespace lander;
using namespace lander::test;

namespace {

void hold(Player& player, std::size_t key, int frames) {
    player.raw.held[key] = true;
    player.wait(frames);
    player.raw.held[key] = false;
    player.wait();
}

}  // namespace

TEST_CASE("in P66 a click changes the descent rate by a foot a second, whatever the lean", "[app]") {
    Player player;
    player.start("low-gate", {"pilot.name=manual"});
    player.key(GLFW_KEY_ENTER);
    for (int click = 0; click < 5; ++click) hold(player, GLFW_KEY_UP, 2);
    player.wait(250);
    CHECK(player.view().phase == "P66");
    CHECK_THAT(player.state().velocity_mps.y, within(0.1, -4.7 + 5 * 0.305));
}

TEST_CASE("a touch takes Apollo's descent over in P66, and A aborts it", "[app]") {
    Player player;
    player.start("high-gate", {"pilot.name=apollo", "pilot.rate_clicks=false"});
    player.wait(100);
    CHECK(player.view().phase == "P64");
    hold(player, GLFW_KEY_RIGHT, 2);
    CHECK(player.view().phase == "P66");
    player.key(GLFW_KEY_A);
    CHECK(player.state().has_staged);
    player.key(GLFW_KEY_5);
    CHECK(player.view().phase == "P12");
    CHECK(player.state().actuation.thrust_n > 0);
}

TEST_CASE("with the afterburner's control held, keys and sticks work the jets and nothing else", "[app]") {
    Player player;
    player.start("rendezvous", {"pilot.name=manual", "limits.translation=true"});
    player.key(GLFW_KEY_ENTER);
    player.raw.held[GLFW_KEY_X] = player.raw.held[GLFW_KEY_UP] = player.raw.held[GLFW_KEY_LEFT] = true;
    player.wait(5);
    CHECK(player.state().actuation.translate == glm::dvec2(-1, 1));
    CHECK(player.state().actuation.thrust_n == 0);
    player.raw.held.reset();
    player.pad().buttons[GLFW_GAMEPAD_BUTTON_B] = true;
    player.pad().axes[GLFW_GAMEPAD_AXIS_LEFT_Y] = 1;
    player.wait(5);
    CHECK(player.state().actuation.translate == glm::dvec2(0, -1));
}

TEST_CASE("a descent is called out down to the contact light and the engine's stop", "[app]") {
    Player player;
    player.start("low-gate", {"pilot.name=apollo", "start.x_m=9480"});
    std::vector<std::string> calls;
    for (int last = 0; !player.view().summary; player.wait(2)) {
        const Callout callout = callout_of(player.view());
        if (callout.number != 0 && callout.number != last) calls.push_back(callout.text);
        last = callout.number;
    }
    REQUIRE(calls.size() > 10);
    CHECK(calls.front().starts_with("150 metres, down "));
    CHECK(std::vector(calls.end() - 3, calls.end()) ==
          std::vector<std::string>{"5 metres, down 0.9, drift 0.0", "Contact light", "Engine stop"});
}

TEST_CASE("the landing-point scale reads a site's angle below the horizon, and the lean", "[app]") {
    State state;
    state.attitude = to_quaternion({radians(16)});
    CHECK_THAT(degrees(landing_point_angle_rad(state, {530, -156, 0})),
               within(1e-9, 16 + degrees(std::atan(156 / 530.0))));
}

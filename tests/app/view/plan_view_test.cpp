#include "app/player.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

using namespace lander;
using namespace lander::test;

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

#include "app/view/pad_reach.hpp"

#include "support/catch.hpp"
#include "support/support.hpp"

using namespace lander;
using namespace lander::test;

TEST_CASE("the pads in reach are told from those that are not", "[app]") {
    const Scenario scenario = on_terrain(scenario_of({"start.x_m=500", "start.vx_mps=0", "start.fuel_fraction=0.06"}),
                                         "width 9000\n0 0\n485 0 1\n515 0\n1500 0 2\n1515 0\n");
    const Flight flight(scenario);
    ReachWatcher watcher;
    while (watcher.latest().empty()) watcher.update(flight);
    const std::vector<PadReach>& reach = watcher.latest();
    REQUIRE(reach.size() == 2);
    CHECK((reach[0].pad == 0 && reach[0].is_in_reach));
    CHECK((reach[1].pad == 1 && !reach[1].is_in_reach));
}

#include "render/scene.hpp"

#include "lander/flight/flight.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

using namespace lander;
using namespace lander::test;

TEST_CASE("a pad warns of an approach that is too fast, and not of an autopilot's", "[render]") {
    const auto ever_warns = [](const Scenario& scenario) {
        Flight flight(scenario);
        bool warned = false;
        for (; !flight.ended(); flight.tick()) {
            Scene scene;
            scene.scenario = &scenario;
            scene.state = flight.state();
            warned = warned || scene.is_approach_too_fast(flight.pilot().status().target_pad.value_or(0));
        }
        return warned;
    };
    CHECK(ever_warns(shipped("vertical", {"pilot.name=none"})));
    CHECK(ever_warns(shipped("vertical", {"pilot.name=hold", "start.vx_mps=6"})));
    CHECK_FALSE(ever_warns(shipped("t2")));
}

#include "render/effects/blast.hpp"

#include "lander/sim/tick.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

using namespace lander;
using namespace lander::test;

TEST_CASE("dust rises only under a low engine, is gone just after cutoff, and leaves a scoured patch", "[render]") {
    constexpr double kSize_m = 6;
    const Scenario scenario = shipped("vertical");
    Scene scene;
    scene.scenario = &scenario;
    scene.state = initial_state(scenario);
    scene.state.actuation.thrust_n = scenario.vehicle.full_thrust_n() / 3;
    CHECK_FALSE(blast_of(scene, kSize_m));

    scene.state.position_m.y = scenario.vehicle.center_height_m;
    CHECK(blast_of(scene, kSize_m).value().dust == 1);

    scene.cutoff_thrust_n = std::exchange(scene.state.actuation.thrust_n, 0);
    scene.state.contact = Contact::Foot;
    scene.since_contact_s = 0.3;
    CHECK(blast_of(scene, kSize_m).value().dust == 0);
    CHECK(blast_of(scene, kSize_m).value().scour == 1);

    scene.cutoff_thrust_n = 0;  // as if it had been dropped there
    CHECK_FALSE(blast_of(scene, kSize_m));
}

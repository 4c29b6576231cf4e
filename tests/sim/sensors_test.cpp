#include "lander/sim/sensors.hpp"

#include "lander/sim/random.hpp"
#include "lander/sim/tick.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

using namespace lander;
using namespace lander::test;

TEST_CASE("Each tick's noise is four normal draws from a stream of its own, however it is measured", "[sim]") {
    const Scenario scenario =
        shipped("t1", {"world.seed=77", "errors.position_noise_m=0.5", "errors.velocity_noise_mps=0.05"});
    Sensors sensors;
    State truth = initial_state(scenario);
    for (int i = 0; i < 3000; ++i) {
        truth.tick = i % 100 == 99 ? i / 2 : i;  // now and then it goes back
        Random random(77, static_cast<std::uint64_t>(truth.tick) + 1);
        State expected = truth;
        const double x_noise_m = random.normal(0, 0.5);
        expected.position_m.x += x_noise_m;
        expected.downrange_m += x_noise_m;
        expected.position_m.y += random.normal(0, 0.5);
        expected.velocity_mps.x += random.normal(0, 0.05);
        expected.velocity_mps.y += random.normal(0, 0.05);
        REQUIRE(measure(scenario, truth).seen == expected);
        REQUIRE(sensors.measure(scenario, truth).seen == expected);
    }
}

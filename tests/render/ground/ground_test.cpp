#include "render/ground/ground.hpp"

#include "lander/sim/random.hpp"
#include "render/view/daylight.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

using namespace lander;
using namespace lander::test;

TEST_CASE("the mesh has exactly the terrain's heights on the flight line, at every level and across the seam",
          "[render]") {
    const Scenario scenario = GENERATE(shipped("t6"), on_terrain(shipped("t1"), "0 0\n33 5\n33 60 1\n70 60\n1000 -8"));
    Ground ground(scenario, 8);
    Random random(5);
    for (int i = 0; i < cases(60, 8); ++i) {
        const double x_m = random.uniform(-100, 100);
        for (const double tile_size_m : {16, 128, 512}) {
            REQUIRE_THAT(ground.height_m(x_m, 0, tile_size_m), within(1e-9, scenario.terrain->height_m(x_m)));
        }
    }
}

TEST_CASE("a pad is level under all four feet, and the land beside it is not an extrusion", "[render]") {
    const Scenario scenario = shipped("t2");
    Ground ground(scenario, 8);
    const Pad& pad = scenario.terrain->pad(1);
    for (const double z_m : {-4, 4}) {
        for (const double x_m : {pad.left_m, pad.center_m(), pad.right_m}) {
            CHECK_THAT(ground.height_m(x_m, z_m, 32), within(1e-9, pad.y_m));
        }
    }
    CHECK(std::abs(ground.height_m(pad.left_m, 60, 32) - ground.height_m(pad.right_m, 60, 32)) > 0.1);
}

TEST_CASE("neighbouring tiles meet", "[render]") {
    Ground ground(shipped("t1"), 8);
    for (const double along_m : {3.0, 17.0, 40.5, 61.0}) {
        CHECK_THAT(ground.height_m(128 - 1e-9, 64 + along_m, 64), within(1e-3, ground.height_m(128, 64 + along_m, 64)));
        CHECK_THAT(ground.height_m(along_m, -128 - 1e-9, 64), within(1e-3, ground.height_m(along_m, -128, 64)));
    }
}

TEST_CASE("a ridge's shadow falls away from the Sun", "[render]") {
    Ground ground(on_terrain(shipped("t1"), "0 0\n400 0\n500 300\n600 0\n1000 0"), 8);
    REQUIRE(toward_sun().x > 0);
    CHECK(ground.sunlight({390, 2, 0}, 1) == 0);
    CHECK(ground.sunlight({550, 160, 0}, 1) == 1);
}

#include "render/ground/ground.hpp"

#include "lander/sim/contact.hpp"
#include "render/land/scenery.hpp"
#include "render/ships/lander_model.hpp"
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

TEST_CASE("no boulder stands near the flight line", "[render]") {
    const Landform landform(shipped("t1"));
    std::size_t seen = 0;
    for (std::int64_t column = 0; column < 40; ++column) {
        for (const Boulder& boulder : boulders_near({5, column, 0}, landform)) {
            REQUIRE(std::abs(boulder.place_m.y) - 1.5 * boulder.radius_m > 4);
            ++seen;
        }
    }
    CHECK(seen > 20);
}

TEST_CASE("the model stands on the physics' feet, for each vehicle", "[render]") {
    for (const std::string& name : shipped_names(kVehicles)) {
        const Vehicle vehicle = in_space({"vehicle.base=" + name}).vehicle;
        const LanderModel model = make_lander_model(vehicle);
        for (const glm::dvec2& foot_m : feet_m(vehicle, {})) {
            CHECK(std::any_of(model.vertices.begin(), model.vertices.end(), [&](const ModelVertex& vertex) {
                return glm::distance(glm::dvec3(vertex.position_m), glm::dvec3(foot_m, 0)) < 1e-5;
            }));
        }
        CHECK(std::none_of(model.vertices.begin(), model.vertices.end(), [&](const ModelVertex& vertex) {
            return vertex.position_m.y < -vehicle.center_height_m - 1e-5;
        }));
    }
}

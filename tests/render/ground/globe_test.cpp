// The ground of round and mapped worlds.
#include "lander/sim/scenery_map.hpp"
#include "render/ground/ground.hpp"
#include "render/view/daylight.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

using namespace lander;
using namespace lander::test;

namespace {

Scenario random_globe(const std::string& radius_m) {
    return scenario_of({"world.radius_m=" + radius_m, "pilot.name=none"});
}

/// Level along the flight line, and rolling on both sides of it.
double rolling_m(double x_m, double z_m) {
    return 200 * std::sin(z_m / 300) * (1.5 + std::cos(2 * kPi * x_m / 1000));
}

Scenario with_rolling_map(Scenario scenario) {
    SceneryMap map{101, 201, 0, -1000, 10, false, {}};
    for (int row = 0; row < map.rows; ++row) {
        for (int column = 0; column < map.columns; ++column) {
            map.heights_m.push_back(static_cast<float>(rolling_m(10 * column, 10 * row - 1000)));
        }
    }
    scenario.scenery = std::make_shared<const SceneryMap>(std::move(map));
    return scenario;
}

}  // namespace

TEST_CASE("a globe of any size has the terrain's heights on the flight line, and closes at the seam", "[render]") {
    const Scenario scenario = random_globe(GENERATE(as<std::string>{}, "100", "1738090", "1.5e7"));
    const Terrain& terrain = *scenario.terrain;
    Ground ground(scenario, 8);
    for (const double x_m : {terrain.pad(1).left_m - 7, terrain.pad(1).center_m() - 3 * terrain.width_m(), -0.3}) {
        for (const double tile_size_m : {8, 64}) {
            CHECK_THAT(ground.height_m(x_m, 0, tile_size_m), within(1e-6, terrain.height_m(x_m)));
        }
    }
    for (const double z_m : {-40.0, 13.0, 0.1 * terrain.width_m()}) {
        CHECK_THAT(ground.height_m(-1e-6, z_m, 32), within(0.01, ground.height_m(0, z_m, 32)));
    }
}

TEST_CASE("all the tiles round a pole meet there", "[render]") {
    const Scenario scenario = shipped("small-moon");
    Ground ground(scenario, 8);
    const double lap_m = scenario.terrain->width_m();
    for (const double share : {0.2, 0.45, 0.8}) {
        CHECK_THAT(ground.height_m(share * lap_m, lap_m / 4, 1e4), within(1, ground.height_m(0, lap_m / 4, 1e4)));
    }
}

TEST_CASE("it is morning at the pad, and night on the far side up to the height of the globe's shadow", "[render]") {
    const Scenario scenario = shipped("apollo11");
    Ground ground(scenario, 8);
    const double pad_m = scenario.terrain->pad(0).center_m();
    const double far_m = pad_m + scenario.terrain->width_m() / 2;
    CHECK_THAT(degrees(std::asin(sun_at(sky_frame(scenario), pad_m, 0).y)), within(0.1, 20));
    CHECK(ground.sunlight({pad_m, 5, 0}, 1) == 1);
    // With the Sun 20° down, the shadow's top is R / cos 20° − R = 112 km up.
    CHECK(ground.sunlight({far_m, 100e3, 0}, 1) == 0);
    CHECK(ground.sunlight({far_m, 130e3, 0}, 1) == 1);
}

TEST_CASE("a scenery map gives the heights beside the flight line, and fades out past its edge", "[render]") {
    const bool is_round = GENERATE(false, true);
    Ground ground(
        with_rolling_map(scenario_of({"world.terrain=flat", is_round ? "world.radius_m=50000" : "world.radius_m=0"})),
        32);
    CHECK(ground.height_m(321, 0, 64) == 0);
    for (const glm::dvec2& place_m : {glm::dvec2(100, 450), glm::dvec2(520, -700), glm::dvec2(900, 120)}) {
        // Craters too small for the map are up to 4 m deep.
        CHECK_THAT(ground.height_m(place_m.x, place_m.y, 64), within(5, rolling_m(place_m.x, place_m.y)));
    }
    const Landform& land = ground.landform();
    const auto landform_m = [&](double z_m) { return land.height_m(land.column(500, 1), land.row(z_m, 1)); };
    CHECK_THAT(landform_m(1000.01), within(0.1, landform_m(999.99)));
    CHECK_THAT(landform_m(1500), within(0.1, 0));
}

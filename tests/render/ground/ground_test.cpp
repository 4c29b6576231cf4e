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

TEST_CASE("behind the flight line a valley is a round bowl with a rim", "[render]") {
    const Scenario scenario = on_terrain(shipped("t1"), "0 0\n300 0\n400 100\n490 20\n510 20\n600 100\n700 0\n1000 0");
    const Landform landform(scenario);
    const auto height_m = [&](double x_m, double z_m) {
        return landform.height_m(landform.column(x_m, 1), landform.row(z_m, 1));
    };
    for (const double angle_rad : {0.5, 1.0, 1.57, 2.2, 2.7}) {
        const auto out_m = [&](double radius_m) {
            return height_m(500 + radius_m * std::cos(angle_rad), -radius_m * std::sin(angle_rad));
        };
        CHECK_THAT(out_m(55), within(10, 60));
        CHECK(out_m(95) > 80);
    }
}

TEST_CASE("the land beside a line is as rugged as the line", "[render]") {
    const auto mean_slope = [](const Scenario& scenario, double z_m) {
        Ground ground(scenario, 32);
        double sum = 0;
        for (int x_m = 0; x_m < 1000; x_m += 20)
            sum += std::abs(ground.height_m(x_m + 20, z_m, 128) - ground.height_m(x_m, z_m, 128)) / 1000;
        return sum;
    };
    const Scenario hills = shipped("t4");
    CHECK(mean_slope(hills, -400) > 0.4 * mean_slope(hills, 0));
    CHECK(mean_slope(hills, -400) > 1.5 * mean_slope(shipped("vertical"), -400));
}

TEST_CASE("a cliff is drawn as rock, with no boulder on it, and a plain is not", "[render]") {
    const auto tiles_down_to = [](const Landform& landform, const glm::dvec2& place_m) {
        GroundTile tile =
            make_ground_tile(TileKey::at(place_m.x, place_m.y, kCoarsestFlatLevel, 1), nullptr, landform, 8);
        while (tile.key.level > 5)
            tile = make_ground_tile(TileKey::at(place_m.x, place_m.y, tile.key.level - 1, 1), &tile, landform, 8);
        return tile;
    };
    const GroundTile cliff =
        tiles_down_to(Landform(on_terrain(shipped("t1"), "0 0\n400 0\n600 900\n800 0\n1000 0")), {490, -1});
    for (const TileQuarter& quarter : cliff.quarters)
        CHECK(std::ranges::all_of(quarter.surface, &GroundTriangle::may_be_rock));
    CHECK(
        std::ranges::none_of(cliff.vertices, [](const GroundVertex& vertex) { return vertex.boulder_sunlight >= 0; }));
    const GroundTile plain = tiles_down_to(Landform(shipped("vertical")), {490, -1});
    for (const TileQuarter& quarter : plain.quarters)
        CHECK(std::ranges::none_of(quarter.surface, &GroundTriangle::may_be_rock));
}

TEST_CASE("a boulder in the outline ends beside the line, and leaves the land there as it would be", "[render]") {
    const auto land_with = [](const std::string& middle) {
        return Landform(on_terrain(shipped("t1"), "0 40\n300 40\n400 0\n" + middle + "404 0\n500 40\n999 40"));
    };
    const Landform strewn = land_with("400.5 2\n402 3\n403.5 2\n");
    const Landform clear = land_with("");
    const auto rise_m = [&](double x_m, double z_m) {
        return strewn.height_m(strewn.column(x_m, 0.1), strewn.row(z_m, 0.1)) -
               clear.height_m(clear.column(x_m, 0.1), clear.row(z_m, 0.1));
    };
    CHECK(rise_m(402, 0) == 3);
    CHECK(rise_m(402, 1.5) > 2);
    for (const double z_m : {-30.0, -3.0, 3.0, 30.0}) CHECK((rise_m(402, z_m) == 0 && rise_m(410, z_m) == 0));
}

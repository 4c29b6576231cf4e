#include "lander/sim/generated_terrain.hpp"
#include "lander/sim/random.hpp"
#include "support/catch.hpp"

using namespace lander;

TEST_CASE("heights are straight between points, and repeat", "[sim]") {
    const Terrain terrain({{10, 0}, {50, 40}, {50, 20}, {90, 20}}, 100);
    CHECK(terrain.height_m(30) == 20);
    CHECK(terrain.height_m(50) == 20);
    CHECK(terrain.height_m(0) == 10);
    CHECK(terrain.height_m(-270) == 20);
    CHECK(terrain.highest_m(45, 60) == 40);
    CHECK(terrain.highest_m(95, 120) == 15);
    CHECK(terrain.offset_m(95, 5) == 10);
}

TEST_CASE("the highest ground of a stretch is that of a fine scan", "[sim]") {
    const Terrain terrain = random_terrain(3);
    Random random(3);
    for (int i = 0; i < 100; ++i) {
        const double from_m = random.uniform(-2000, 2000);
        const double length_m = random.uniform(0, 1100);
        double highest_m = 0;
        for (int k = 0; k <= 4000; ++k) highest_m = std::max(highest_m, terrain.height_m(from_m + length_m * k / 4000));
        REQUIRE(terrain.highest_m(from_m, from_m + length_m) >= highest_m - 1e-9);
        REQUIRE(terrain.highest_m(from_m, from_m + length_m) < highest_m + 0.5);
    }
}

TEST_CASE("level neighbours with one multiplier are one pad, across the seam too", "[sim]") {
    const Terrain terrain({{0, 5, 1}, {10, 5}, {30, 0, 2}, {40, 0, 2}, {50, 0, 3}, {60, 0}, {90, 5, 1}}, 100);
    REQUIRE(terrain.pads().size() == 3);
    CHECK(terrain.pad(0).width_m() == 20);
    CHECK(terrain.pad(1).width_m() == 20);
    CHECK(terrain.pad_under(96, 104) == 0);
    CHECK(terrain.pad_under(36, 44) == 1);
    CHECK_FALSE(terrain.pad_under(46, 54));
    CHECK(flat_terrain().pad_under(996, 1004) == 0);
}

TEST_CASE("a random terrain has its five pads, and depends only on its seed", "[sim]") {
    for (std::uint64_t seed = 0; seed < 300; ++seed) {
        const Terrain terrain = random_terrain(seed);
        std::vector<std::pair<int, double>> pads;
        for (const Pad& pad : terrain.pads()) pads.emplace_back(pad.multiplier, pad.width_m());
        std::sort(pads.begin(), pads.end());
        REQUIRE(pads == std::vector<std::pair<int, double>>{{1, 30}, {1, 30}, {2, 15}, {2, 15}, {2, 15}});
    }
    CHECK(random_terrain(5).points() == random_terrain(5).points());
    CHECK(random_terrain(5).points() != random_terrain(6).points());
}

#include "render/land/geography.hpp"

#include "lander/sim/random.hpp"
#include "support/catch.hpp"

using namespace lander;

TEST_CASE("the real Moon has its seas where they are, with the site in Tranquillitatis", "[render]") {
    constexpr double kSite_m = 2000;
    const Geography moon({kMoonRadius_m, kSite_m}, 5);
    const auto toward = [&](double north_deg, double east_deg) {
        return moon.direction_at(kSite_m + radians(23.47 - east_deg) * kMoonRadius_m,
                                 radians(north_deg) * kMoonRadius_m);
    };
    // Apollo 11 and 12 and Luna 24 came down on seas. Apollo 16 and Surveyor 7, which is beside Tycho, did not.
    for (const auto& [north_deg, east_deg] : {std::pair{0.67, 23.47}, {-3.0, -23.4}, {12.7, 62.2}})
        CHECK(moon.sea_share(toward(north_deg, east_deg)) > 0.9);
    for (const auto& [north_deg, east_deg] : {std::pair{-9.0, 15.5}, {-41.0, -11.4}, {0.0, 180.0}})
        CHECK(moon.sea_share(toward(north_deg, east_deg)) == 0);
    CHECK(moon.ray_share(toward(-41, -11.4)) > 0.5);
    CHECK(moon.ray_share(toward(-60, 150)) == 0);
}

TEST_CASE("seas cover about a sixth of the Moon, and some of any other world", "[render]") {
    const auto sea_share_of = [](double radius_m, std::uint64_t seed) {
        constexpr int kPlaces = 4000;
        const Geography world({radius_m, 0}, seed);
        Random random(1);
        double sum = 0;
        for (int i = 0; i < kPlaces; ++i) {
            const double x_m = random.uniform(0, 2 * kPi) * radius_m;
            const glm::dvec3 direction = world.direction_at(x_m, std::asin(random.uniform(-1, 1)) * radius_m);
            REQUIRE(world.near(direction, 0).sea_share(direction) == world.sea_share(direction));
            sum += world.sea_share(direction);
        }
        return sum / kPlaces;
    };
    CHECK_THAT(sea_share_of(kMoonRadius_m, 1), within(0.03, 0.16));
    for (const std::uint64_t seed : {1U, 2U, 3U}) CHECK_THAT(sea_share_of(2000, seed), within(0.12, 0.2));
}

#include "render/land/boulders.hpp"

#include "support/catch.hpp"
#include "support/support.hpp"

using namespace lander;
using namespace lander::test;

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

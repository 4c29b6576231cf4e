#include "render/view/curvature.hpp"

#include "lander/sim/math.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

using namespace lander;
using namespace lander::test;

TEST_CASE("bending puts a place at its height from the centre, and unbending brings it back", "[render]") {
    const Curvature curvature{1000, 70};
    CHECK(glm::distance(curvature.bent(glm::dvec3(70 + 500 * kPi, 20, 0)), glm::dvec3(1090, -1000, 0)) < 1e-9);
    CHECK(glm::distance(curvature.bent(glm::dvec3(123, 20, 500 * kPi)), glm::dvec3(70, -1000, 1020)) < 1e-9);
    const glm::dvec3 place_m(-900, 33, 450);
    CHECK(glm::distance(curvature.unbent(curvature.bent(place_m)), place_m) < 1e-9);
}

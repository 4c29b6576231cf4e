#include "render/ground/ground_pace.hpp"

#include "support/catch.hpp"
#include "support/support.hpp"

using namespace lander;
using namespace lander::test;

TEST_CASE("ground that rushes past is drawn coarser, but not after one jump", "[render]") {
    const Scenario scenario = shipped("apollo11");
    Scene scene;
    scene.scenario = &scenario;
    GroundPace pace;
    const auto least_texel_after = [&](double step_m) {
        scene.state.downrange_m += step_m;
        return pace.detail(scene, 0.003, 1.0 / 30).least_texel_m;
    };
    CHECK(least_texel_after(0) == 0);
    CHECK(least_texel_after(4e5) == 0);
    CHECK(least_texel_after(0) == 0);
    least_texel_after(5000);
    CHECK(least_texel_after(5000) > 100);
}

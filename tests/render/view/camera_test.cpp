#include "render/view/camera.hpp"

#include "app/view/flight_view.hpp"
#include "lander/sim/random.hpp"
#include "render/ground/ground.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

using namespace lander;
using namespace lander::test;

namespace {

constexpr glm::dvec2 kSize_px(800, 600);

bool has_clear_view(const Viewpoint& view, const glm::dvec3& lander_m, Ground& ground) {
    const double length_m = glm::distance(view.eye_m, lander_m);
    for (int i = 0; i <= 50; ++i) {
        const glm::dvec3 point_m = lander_m + (view.eye_m - lander_m) * (i / 50.0);
        if (point_m.y <= ground.height_m(point_m.x, point_m.z, std::max(16.0, length_m / 4))) return false;
    }
    return view.sees(lander_m);
}

}  // namespace

TEST_CASE("every camera sees the lander throughout the course cases", "[render]") {
    for (int i = 0; i < cases(8, 1); ++i) {
        Flight flight(shipped(kCourseCases[static_cast<std::size_t>(i)]));
        FlightWatcher watcher(flight);
        Ground ground(flight.scenario(), 8);
        std::array cameras{Camera(CameraMode::Orbit), Camera(CameraMode::Overhead), Camera(CameraMode::Chase)};
        while (!flight.ended()) {
            for (int tick = 0; tick < 25; ++tick) watcher.tick(flight);
            const Scene scene = watcher.view(flight, 1, 0).scene;
            for (Camera& camera : cameras) {
                INFO("case " << i << " at " << scene.state.time_s << " s, camera " << static_cast<int>(camera.mode()));
                REQUIRE(has_clear_view(camera.update(scene, ground, kSize_px, 0.25), scene.lander_m(), ground));
            }
        }
    }
}

TEST_CASE("the orbit camera starts side-on, with the lander and its pad in the picture", "[render]") {
    Flight flight(shipped("t5"));
    flight.tick();
    const Scene scene = FlightWatcher(flight).view(flight, 1, 0).scene;
    Ground ground(flight.scenario(), 8);
    const Viewpoint view = Camera().update(scene, ground, kSize_px, 0);
    CHECK(glm::distance(view.right, glm::dvec3(1, 0, 0)) < 1e-12);
    CHECK(view.sees(scene.lander_m()));
    CHECK(view.sees({1120, 215.3, 0}));  // pad 0, across the seam
}

TEST_CASE("no drag or zoom puts the camera under the ground, and a switch is smooth", "[render]") {
    Flight flight(shipped("t6", {"pilot.pad=3"}));
    flight.fly_to_end();
    const Scene scene = FlightWatcher(flight).view(flight, 1, 0).scene;
    Ground ground(flight.scenario(), 8);
    Camera camera;
    Random random(2);
    for (int i = 0; i < cases(150, 10); ++i) {
        camera.drag({random.uniform(-1, 1), -0.5});
        camera.zoom(random.uniform(-4, 4));
        REQUIRE(has_clear_view(camera.update(scene, ground, kSize_px, 0.2), scene.lander_m(), ground));
    }
    camera = Camera();
    Viewpoint last = camera.update(scene, ground, kSize_px, 0);
    camera.next_mode();
    for (int frame = 0; frame < 90; ++frame) {
        const Viewpoint view = camera.update(scene, ground, kSize_px, 1.0 / 60);
        REQUIRE(glm::distance(view.forward, last.forward) < 0.06);
        last = view;
    }
    CHECK(last.forward.y < -0.9);
}

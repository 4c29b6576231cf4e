#include "lander/sim/orbit.hpp"
#include "lander/sim/target.hpp"
#include "lander/sim/tick.hpp"
#include "render/ground/ground.hpp"
#include "render/stage.hpp"
#include "render/view/camera.hpp"
#include "render/view/orbit_map.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

using namespace lander;
using namespace lander::test;

namespace {

constexpr glm::dvec2 kMapSize_px(800, 600);

Scene starting_scene(const Scenario& scenario) {
    Scene scene;
    scene.scenario = &scenario;
    scene.state = initial_state(scenario);
    return scene;
}

/// On the conic with this periapsis, at a true anomaly.
void put_on_conic(Scene& scene, double periapsis_m, double eccentricity, double anomaly_rad) {
    const World& world = scene.scenario->world;
    const double latus_m = periapsis_m * (1 + eccentricity);
    const double speed_mps = world.radius_m * std::sqrt(world.gravity_mps2 / latus_m);
    const double nearness = 1 + eccentricity * std::cos(anomaly_rad);
    scene.state.position_m.y = latus_m / nearness - world.radius_m;
    scene.state.velocity_mps = glm::dvec2(nearness, eccentricity * std::sin(anomaly_rad)) * speed_mps;
}

bool holds_lander_and_moon(const Viewpoint& view, const Scene& scene) {
    for (int i = 0; i < 16; ++i) {
        if (!view.sees({scene.scenario->terrain->width_m() * i / 16, 0, 0})) return false;
    }
    return view.sees(scene.lander_m());
}

}  // namespace

TEST_CASE("from a circle to a hyperbola, the map holds the lander and the Moon, and never jumps", "[render]") {
    const Scenario scenario = shipped("apollo11");
    const double anomaly_rad = GENERATE(0.0, 1.5, -1.8);
    Scene scene = starting_scene(scenario);
    Ground ground(scenario, 8);
    std::optional<Viewpoint> last;
    const glm::dvec3 center_m(0, -scenario.world.radius_m, 0);
    double last_radius_m = 0;
    for (int step = 0; step <= 1500; ++step) {
        const double eccentricity = step / 500.0;
        INFO("eccentricity " << eccentricity << ", anomaly " << anomaly_rad);
        put_on_conic(scene, 1.05 * scenario.world.radius_m, eccentricity, anomaly_rad);
        // A new camera each time, so that no easing can hide a jump.
        Camera camera(CameraMode::Map);
        const Viewpoint view = camera.update(scene, ground, kMapSize_px, 0);
        REQUIRE(holds_lander_and_moon(view, scene));
        if (last) {
            REQUIRE(std::abs(std::log(camera.view_radius_m() / last_radius_m)) < 0.015);
            REQUIRE(glm::distance(glm::dvec2(view.project(center_m)), glm::dvec2(last->project(center_m))) < 4);
        }
        last = view;
        last_radius_m = camera.view_radius_m();
        if (eccentricity > 0.7 || step % 50 != 0) continue;
        for (const glm::dvec3& place_m : orbit_map(scene).path_m) REQUIRE(view.sees(place_m));
    }
}

TEST_CASE("the map marks the apsides and the impact, also of a vertical flight", "[render]") {
    const Scenario scenario = scenario_of({"world.terrain=flat", "world.radius_m=10000", "start.y_m=1000"});
    Scene scene = starting_scene(scenario);
    const double x_m = scene.lander_m().x;
    const auto is_at = [](const std::optional<glm::dvec3>& mark_m, double at_x_m, double y_m) {
        return mark_m && glm::distance(*mark_m, glm::dvec3(at_x_m, y_m, 0)) < 0.01;
    };

    put_on_conic(scene, 11000, 0.2, kPi / 2);
    const OrbitMap ellipse = orbit_map(scene);
    CHECK(is_at(ellipse.periapsis_m, x_m - 5000 * kPi, 1000));
    CHECK(is_at(ellipse.apoapsis_m, x_m + 5000 * kPi, 6500));
    CHECK_FALSE(ellipse.impact_m);

    put_on_conic(scene, 11000, 2, 0.5);
    const OrbitMap leaving = orbit_map(scene);
    CHECK_FALSE((leaving.periapsis_m || leaving.apoapsis_m || leaving.impact_m));
    CHECK(leaving.path_m.back().y > 1e5);

    scene.state.position_m.y = 1000;
    scene.state.velocity_mps = {0, 60};
    const OrbitMap vertical = orbit_map(scene);
    const double mu_m3ps2 = scenario.world.gravity_mps2 * 1e8;
    CHECK(is_at(vertical.apoapsis_m, x_m, 1 / (1 / 11000.0 - 60 * 60 / (2 * mu_m3ps2)) - 10000));
    CHECK(is_at(vertical.impact_m, x_m, 0));
    CHECK_FALSE(vertical.periapsis_m);
    Ground ground(scenario, 8);
    const Viewpoint view = Camera(CameraMode::Map).update(scene, ground, kMapSize_px, 0);
    for (const glm::dvec3& place_m : vertical.path_m) REQUIRE(view.sees(place_m));
}

TEST_CASE("the map stands still while the lander goes round, however fast", "[render]") {
    const Scenario scenario = shipped("rendezvous");
    Scene scene = starting_scene(scenario);
    Ground ground(scenario, 8);
    Camera camera(CameraMode::Map);
    const glm::dvec2 pad_px = camera.update(scene, ground, kMapSize_px, 0).project(scene.pad_m(0));
    for (int frame = 0; frame < 50; ++frame) {
        scene.state.downrange_m += 5e5;
        const Viewpoint view = camera.update(scene, ground, kMapSize_px, 1.0 / 30);
        REQUIRE(glm::distance(glm::dvec2(view.project(scene.pad_m(0))), pad_px) < 0.5);
    }
}

TEST_CASE("the map is in the cycle only on a round world, and the lander stays in view on the way", "[render]") {
    const bool is_round = GENERATE(false, true);
    const Scenario scenario = shipped(is_round ? "small-moon" : "t1");
    Scene scene = starting_scene(scenario);
    if (is_round) scene.state.downrange_m = 3 * scenario.terrain->width_m();
    Ground ground(scenario, 8);
    Camera camera(CameraMode::Map);
    camera.update(scene, ground, kMapSize_px, 0);
    const CameraMode first = camera.mode();
    CHECK(first == (is_round ? CameraMode::Map : CameraMode::Orbit));
    for (int press = 0; press < (is_round ? 5 : 4); ++press) {
        camera.next_mode();
        for (int frame = 0; frame < 12; ++frame) {
            const Viewpoint view = camera.update(scene, ground, kMapSize_px, 0.1);
            REQUIRE((camera.mode() == CameraMode::Cockpit ? view.is_inside : view.sees(scene.lander_m())));
        }
    }
    CHECK(camera.mode() == first);
}

TEST_CASE("the target faces the lander, and a crash into it stays in orbit", "[render]") {
    const Scenario scenario = shipped("rendezvous");
    Scene scene = starting_scene(scenario);
    const Scene target = target_scene(scene);
    const Curvature curvature{scenario.world.radius_m, scene.lander_m().x};
    const glm::dvec3 gap_m = curvature.bent(target.lander_m()) - scene.lander_m();
    CHECK(glm::distance(glm::dvec2(gap_m), target_from(scenario, scene.state).position_m) < 1e-6);
    const glm::dvec3 nose = curvature.axes_at(target.lander_m().x) * (target.state.attitude * glm::dvec3(0, 1, 0));
    CHECK(glm::distance(nose, -glm::normalize(gap_m)) < 1e-9);

    scene.state.position_m.y = scene.target_m().y - kDockingRange_m;
    scene.state.downrange_m = *scenario.target.ahead_m;
    scene.state.contact = Contact::Target;
    scene.crashed = true;
    CHECK_FALSE(scene.has_crater());
    Ground ground(scenario, 8);
    Camera camera;
    CHECK(camera.update(scene, ground, kMapSize_px, 0).sees(scene.target_m()));
    CHECK(camera.view_radius_m() < 30);
}

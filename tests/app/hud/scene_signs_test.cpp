#include "app/hud/scene_signs.hpp"

#include "app/hud/hud.hpp"
#include "app/hud/label_placer.hpp"
#include "app/view/words.hpp"
#include "lander/sim/random.hpp"
#include "render/ground/ground.hpp"
#include "render/view/camera.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

using namespace lander;
using namespace lander::test;

namespace {

bool has_no_ground_between(const glm::dvec3& eye_m, const glm::dvec3& pad_m, Ground& ground) {
    for (int i = 1; i <= 50; ++i) {
        const glm::dvec3 point_m = glm::mix(pad_m + glm::dvec3(0, 2, 0), eye_m, i / 50.0);
        if (point_m.y < ground.height_m(point_m.x, point_m.z, 32)) return false;
    }
    return true;
}

void check_view(const Pane& pane, CameraMode mode, Ground& ground) {
    const Scene& scene = pane.view->scene;
    const Box clear = clear_area(pane.box.size());
    // All of it, and not only its middle.
    REQUIRE(pane.shows(scene.lander_m(), clear.inset(0.8F * pane.radius_of(scene))));
    // To the right in the world is to the right in the picture.
    REQUIRE(pane.seen.right.x > 0.7);

    const glm::dvec3 pad_m = scene.pad_m(scene.target_pad.value_or(0));
    if (const std::optional<Pointer> pointer = pointer_to(pad_m, pane, clear)) {
        REQUIRE(clear.holds(pointer->tip));
        REQUIRE(glm::dot(pointer->way, pane.place(pad_m) - pointer->tip) > 0);
    }
    const double height_m = scene.lander_m().y - pad_m.y;
    if (height_m <= 100 || (mode == CameraMode::Chase && scene.state.time_s > 1)) REQUIRE(pane.shows(pad_m, clear));
    if (height_m <= 100) REQUIRE(has_no_ground_between(pane.seen.eye_m, pad_m, ground));
    if (mode == CameraMode::Overhead && height_m > 30)
        REQUIRE(glm::distance(pane.place(pad_m), pane.place(scene.lander_m())) > pane.radius_of(scene));
}

}  // namespace

TEST_CASE("in the course cases every camera shows the lander, and its pad or a pointer; in the last 100 m, the pad",
          "[render]") {
    constexpr double kFrame_s = 0.1;
    for (int i = 0; i < cases(8, 1); ++i) {
        Flight flight(shipped(kCourseCases[static_cast<std::size_t>(i)]));
        FlightWatcher watcher(flight);
        Ground ground(flight.scenario(), 8);
        std::vector<std::pair<Camera, Point>> cameras;
        for (const CameraMode mode : {CameraMode::Orbit, CameraMode::Overhead, CameraMode::Chase}) {
            for (const float width : {960.0F, 1280.0F}) cameras.emplace_back(Camera(mode), Point(width, 720));
        }
        while (!flight.ended()) {
            for (int tick = 0; tick < flight.scenario().world.ticks_in(kFrame_s); ++tick) watcher.tick(flight);
            const FlightView view = watcher.view(flight, 1, 0);
            for (auto& [camera, size] : cameras) {
                INFO(kCourseCases[static_cast<std::size_t>(i)] << " at " << view.scene.state.time_s << " s, "
                                                               << kCameraNames[static_cast<std::size_t>(camera.mode())]
                                                               << ", " << size.x << " wide");
                check_view({&view, camera.update(view.scene, ground, size, kFrame_s), {{0, 0}, size}}, camera.mode(),
                           ground);
            }
        }
    }
}

TEST_CASE("labels stay in the clear area, off what they must not cover, and off each other", "[app]") {
    Random random(3);
    const Box clear{{200, 10}, {760, 690}};
    const auto somewhere = [&] { return Point(random.uniform(200, 760), random.uniform(10, 690)); };
    int placed = 0;
    for (int picture = 0; picture < 50; ++picture) {
        LabelPlacer placer(clear);
        std::vector<Box> taken;
        for (int ship = 0; ship < 5; ++ship) {
            const Point middle = somewhere();
            placer.keep_clear(taken.emplace_back(Box{middle - 50.0F, middle + 50.0F}));
        }
        for (std::size_t ship = 0; ship < 5; ++ship) {
            const std::optional<Point> middle = placer.place(taken[ship].center(), {120, 24}, {1, 0});
            if (!middle) continue;
            const Box label{*middle - Point(60, 12), *middle + Point(60, 12)};
            REQUIRE((clear.holds(label.min) && clear.holds(label.max)));
            REQUIRE(std::ranges::none_of(taken, [&](const Box& box) { return box.overlaps(label); }));
            taken.push_back(label);
            ++placed;
        }
    }
    CHECK(placed > 245);
}

TEST_CASE("on a round world the small map has the lander on its way to the pad, and there are no limits in orbit",
          "[app]") {
    Flight flight(shipped("apollo11"));
    FlightWatcher watcher(flight);
    while (!flight.ended()) {
        const Scene scene = watcher.view(flight, 1, 0).scene;
        const MapSpan span = map_span(scene);
        const auto share_across = [&](const glm::dvec3& place_m) { return (place_m.x - span.left_m) / span.width_m; };
        const double to_go_m = scene.pad_m(0).x - scene.lander_m().x;
        CHECK(share_across(scene.lander_m()) > 0);
        CHECK(share_across(scene.pad_m(0)) < 1);
        if (to_go_m > 2000) CHECK(share_across(scene.pad_m(0)) - share_across(scene.lander_m()) > 0.6);
        if (to_go_m > 20'000) CHECK(limit_color(scene, 100, 4) == ink::kText);
        if (std::abs(to_go_m) < 100) CHECK(limit_color(scene, 100, 4) == ink::kDanger);
        for (int tick = 0; tick < 1000; ++tick) watcher.tick(flight);
    }
}

TEST_CASE("the window names a pad by what it pays, and not by its number", "[app]") {
    const Scenario scenario = shipped("double");
    CHECK(ending_words(Flight(scenario).fly_to_end()) == "Landed on a 2x pad");
    CHECK(trouble_words(*scenario.terrain, "too little fuel: pad 1 takes 900 kg, pad 7 or any pad ") ==
          "too little fuel: the 2x pad takes 900 kg, pad 7 or any pad ");
}

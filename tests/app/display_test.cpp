// Every Offscreen::draw also throws on an OpenGL error.
#include "app/platform/desktop/offscreen.hpp"
#include "render/gl.hpp"
#include "render/view/daylight.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

using namespace lander;
using namespace lander::test;

namespace {

glm::ivec3 pixel_at(const Picture& picture, const glm::dvec3& at_px) {
    const auto index =
        static_cast<std::size_t>(3 * (static_cast<long>(at_px.y) * picture.size_px.x + static_cast<long>(at_px.x)));
    return {picture.rgb.at(index), picture.rgb.at(index + 1), picture.rgb.at(index + 2)};
}

bool is_gold(const glm::ivec3& color) {
    return color.r > color.b + 25 && color.r > color.g;
}

FlightView landed(Flight& flight) {
    flight.fly_to_end();
    return FlightWatcher(flight).view(flight, 1, 5);
}

}  // namespace

TEST_CASE("the lander's shadow falls away from the Sun", "[picture]") {
    Offscreen offscreen({CameraMode::Overhead, Quality::Low, {320, 240}, false});
    Flight flight(shipped("vertical", {"start.altitude_m=1", "pilot.name=none"}));
    const FlightView view = landed(flight);
    const Viewpoint seen = offscreen.draw(view, 0);
    const Picture picture = offscreen.picture();
    const glm::dvec3 center_m = view.scene.lander_m();
    const glm::dvec3 shadow_m = center_m - toward_sun() * (center_m.y / toward_sun().y);
    const glm::dvec3 sunward_m(2 * center_m.x - shadow_m.x, 0, -shadow_m.z);
    CHECK(pixel_at(picture, seen.project(shadow_m)).g < 45);
    CHECK(pixel_at(picture, seen.project(sunward_m)).g > 70);
}

TEST_CASE("at touchdown the footpads are drawn on the ground, neither buried nor afloat", "[picture]") {
    Offscreen offscreen({CameraMode::Orbit, Quality::Low, {640, 480}, false});
    Flight flight(shipped("t4"));
    const FlightView view = landed(flight);
    offscreen.camera().zoom(6);
    const Viewpoint seen = offscreen.draw(view, 0);
    const Picture picture = offscreen.picture();
    for (const double side_m : {-4, 4}) {
        const glm::dvec3 ground_m(view.scene.lander_m().x + side_m, flight.scenario().terrain->pad(2).y_m, 0);
        CHECK(is_gold(pixel_at(picture, seen.project(ground_m + glm::dvec3(0, 0.05, 0)))));
        CHECK_FALSE(is_gold(pixel_at(picture, seen.project(ground_m - glm::dvec3(0, 0.25, 0)))));
    }
}

TEST_CASE("from every camera and height, the ground has no holes or edge", "[picture]") {
    const Quality quality = GENERATE(Quality::Low, Quality::High);
    Offscreen offscreen({CameraMode::Orbit, quality, {256, 144}, false});
    const auto altitude = GENERATE(as<std::string>{}, "15000", "30");
    Flight flight(shipped("t3", {"start.altitude_m=" + altitude}));
    const FlightView view = FlightWatcher(flight).view(flight, 1, 0);
    for (int camera = 0; camera < cases(3, 1); ++camera) {
        offscreen.camera().cut();
        offscreen.draw(view, 0);
        const Picture picture = offscreen.picture();
        // Only the sky is quite black. From 15 km the horizon is just below the middle of the picture.
        const auto below_horizon = picture.rgb.begin() + std::ssize(picture.rgb) * 9 / 16;
        CHECK(std::count(below_horizon, picture.rgb.end(), 0) == 0);
        offscreen.camera().next_mode();
    }
}

TEST_CASE("a crash draws, with the HUD, as its debris flies and after it has settled", "[picture]") {
    Offscreen offscreen({CameraMode::Chase, Quality::Low, {400, 300}, true});
    Flight flight(shipped("t1", {"pilot.name=none"}));
    FlightView view = landed(flight);
    REQUIRE(view.scene.crashed);
    const auto after = [&](double time_s) {
        view.scene.since_contact_s = time_s;
        offscreen.camera().cut();
        offscreen.draw(view, 0);
        return offscreen.picture().rgb;
    };
    CHECK((after(0.1) != after(1)));
    CHECK((after(60) == after(61)));
}

TEST_CASE("a second lander is drawn blue, with a shadow, and a ghost casts none", "[picture]") {
    Offscreen offscreen({CameraMode::Overhead, Quality::Low, {320, 240}, false});
    const auto radius_m = GENERATE(as<std::string>{}, "0", "400");
    Flight flight(shipped("vertical", {"start.altitude_m=1", "pilot.name=none", "world.radius_m=" + radius_m}));
    FlightView view = landed(flight);
    Scene other = view.scene;
    other.state.downrange_m += flight.scenario().terrain->width_m() + 20;  // a lap away
    const auto drawn_as = [&](Livery livery) {
        other.livery = livery;
        view.scene.set_other(other);
        const Viewpoint seen = offscreen.draw(view, 0);
        const glm::dvec3 center_m = view.scene.other->lander_m();
        const glm::dvec3 sun = sun_at(sky_frame(flight.scenario()), center_m.x, 0);
        const glm::dvec3 shadow_m = center_m - sun * (center_m.y / sun.y);
        const Picture picture = offscreen.picture();
        int blue = 0;
        for (std::size_t i = 0; i < picture.rgb.size(); i += 3)
            blue += picture.rgb[i + 2] > picture.rgb[i] + 15 ? 1 : 0;
        return std::pair(blue, pixel_at(picture, seen.project(shadow_m)).g);
    };
    const int blue_without = drawn_as(Livery::Gold).first;
    const auto [blue, shadow] = drawn_as(Livery::Blue);
    CHECK(blue > blue_without + 20);
    CHECK(shadow < 45);
    const auto [ghostly, no_shadow] = drawn_as(Livery::Ghost);
    CHECK(ghostly > blue_without + 100);
    CHECK(no_shadow > 3 * shadow);
}

TEST_CASE("two landers share the picture when near, and each has half of it when far apart", "[picture]") {
    Offscreen offscreen({CameraMode::Orbit, Quality::Low, {400, 300}, true});
    Flight flight(shipped("vertical", {"start.altitude_m=30"}));
    const auto seen_at = [&](double apart_m) {
        FlightView view = FlightWatcher(flight).view(flight, 1, 0);
        FlightView rival = view;
        rival.scene.state.downrange_m += apart_m;
        view.scene.set_other(rival.scene);
        view.rival = std::make_shared<const FlightView>(rival);
        offscreen.camera().cut();
        const Viewpoint seen = offscreen.draw(view, 0);
        CHECK(seen.sees(view.scene.lander_m()));
        return std::pair(seen.size_px.y, seen.sees(rival.scene.lander_m()));
    };
    CHECK(seen_at(120) == std::pair(300.0, true));
    CHECK(seen_at(450) == std::pair(150.0, false));
}

TEST_CASE("on the far side of a small world, the footpads stand on ground that can be seen", "[picture]") {
    Offscreen offscreen({CameraMode::Orbit, Quality::Low, {640, 480}, false});
    const Flight flight(shipped("small-moon", {"pilot.pad=0"}));
    FlightView view = FlightWatcher(flight).view(flight, 1, 0);
    const Terrain& terrain = *flight.scenario().terrain;
    State& state = view.scene.state;
    state.downrange_m = terrain.width_m() / 2;
    state.position_m.x += state.downrange_m;
    const double ground_y_m = terrain.height_m(state.position_m.x);
    state.position_m.y = ground_y_m + flight.scenario().vehicle.center_height_m;
    view.scene.target_pad.reset();
    offscreen.camera().zoom(6);
    const Viewpoint seen = offscreen.draw(view, 0);
    const Picture picture = offscreen.picture();
    const glm::dvec3 foot_m(view.scene.lander_m().x + 4, ground_y_m, 0);
    CHECK(is_gold(pixel_at(picture, seen.project(foot_m + glm::dvec3(0, 0.06, 0)))));
    const glm::ivec3 ground = pixel_at(picture, seen.project(foot_m + glm::dvec3(1, 0, 0)));
    CHECK(ground.b > 40);
    CHECK(ground.b > ground.r);  // by earthshine
}

TEST_CASE("the map shows a round globe with a day side and a night side, and no holes", "[picture]") {
    Offscreen offscreen({CameraMode::Map, Quality::Low, {320, 240}, false});
    const Flight flight(shipped("rendezvous"));
    const FlightView view = FlightWatcher(flight).view(flight, 1, 0);
    const Viewpoint seen = offscreen.draw(view, 0);
    const Picture picture = offscreen.picture();
    const double radius_m = flight.scenario().world.radius_m;
    const auto grey_at = [&](double longitude_deg, double latitude_deg) {
        return pixel_at(picture, seen.project(glm::dvec3(radians(longitude_deg), 0, radians(latitude_deg)) * radius_m))
            .g;
    };
    CHECK(grey_at(58, 25) > 90);
    CHECK(grey_at(238, 25) < 45);
    for (int longitude_deg = 15; longitude_deg < 360; longitude_deg += 15) {
        for (int latitude_deg = 30; latitude_deg <= 90; latitude_deg += 15)
            REQUIRE(grey_at(longitude_deg, latitude_deg) > 0);
    }
}

TEST_CASE("the command module is drawn where the target is", "[picture]") {
    Offscreen offscreen({CameraMode::Overhead, Quality::Low, {320, 240}, false});
    const Flight flight(shipped("rendezvous", {"start.y_m=111000", "target.ahead_m=8"}));
    FlightView view = FlightWatcher(flight).view(flight, 1, 0);
    const glm::dvec3 hull_px = offscreen.draw(view, 0).project(view.scene.target_m() + glm::dvec3(2, 0, 0));
    const glm::ivec3 with_target = pixel_at(offscreen.picture(), hull_px);
    view.scene.state.time_s = 0.01;  // 16 m further on
    offscreen.draw(view, 0);
    CHECK(pixel_at(offscreen.picture(), hull_px) != with_target);
}

TEST_CASE("no pixel is left to the driver: under multisampling every colour is finite and not negative", "[picture]") {
    constexpr glm::ivec2 kSize_px(480, 270);
    const OffscreenTarget context(kSize_px);
    const gl::Target target(kSize_px, 0, true);
    Renderer renderer(Quality::High);
    const auto [name, time_s, mode] = GENERATE(table<std::string, double, CameraMode>(
        {{"t4", 33, CameraMode::Chase}, {"canyon", 33, CameraMode::Orbit}, {"small-moon", 5, CameraMode::Map}}));
    Flight flight(shipped(name, {name == "canyon" ? "pilot.name=simplex" : "start.fuel_fraction=1"}));
    while (!flight.ended() && flight.state().time_s < time_s) flight.tick();
    Camera camera(mode);
    renderer.draw(FlightWatcher(flight).view(flight, 1, 0).scene, camera, 0, {target.id(), kSize_px, {}, {0, 0}, true});
    std::vector<float> colours(std::size_t{4} * kSize_px.x * kSize_px.y);
    glReadPixels(0, 0, kSize_px.x, kSize_px.y, GL_RGBA, GL_FLOAT, colours.data());
    OffscreenTarget::finish();
    CHECK(std::ranges::count_if(colours, [](float colour) { return !(std::isfinite(colour) && colour >= 0); }) == 0);
    CHECK(std::ranges::count_if(colours, [](float colour) { return colour > 0.1 && colour < 0.9; }) > 10'000);
}

TEST_CASE("a pad in deep shadow is lit by its lamps", "[picture]") {
    Offscreen offscreen({CameraMode::Overhead, Quality::Low, {320, 240}, false});
    Flight flight(shipped("canyon", {"pilot.name=simplex"}));
    while (flight.state().time_s < 30) flight.tick();
    FlightView view = FlightWatcher(flight).view(flight, 1, 0);
    view.scene.state.actuation = {};
    const Viewpoint seen = offscreen.draw(view, 0);
    const Picture picture = offscreen.picture();
    const glm::dvec3 pad_m = view.scene.pad_m(0);
    CHECK(pixel_at(picture, seen.project(pad_m + glm::dvec3(8, 0, 4))).r >
          1.5 * pixel_at(picture, seen.project(pad_m + glm::dvec3(0, 0, 30))).r);
}

TEST_CASE("high gives way to low when most frames are slow, unless the user chose it", "[picture]") {
    const OffscreenTarget context({64, 64});
    ViewOptions options;
    options.first_quality = Quality::High;
    Display display(options, nullptr);
    const auto steps_down_in = [&](std::initializer_list<double> frames_s) {
        int steps = 0;
        for (int round = 0; round < 200; ++round) {
            for (const double frame_s : frames_s) steps += display.note_frame(frame_s) ? 1 : 0;
        }
        return steps;
    };
    CHECK(steps_down_in({1.0 / 30}) == 0);
    CHECK(steps_down_in({0.016, 0.016, 0.016, 0.016, 0.016, 5}) == 0);
    display.set_quality(Quality::High);
    CHECK(steps_down_in({0.05}) == 0);
    display.set_quality(std::nullopt);
    CHECK(steps_down_in({0.04, 0.04, 0.02}) == 1);
    CHECK(display.quality() == Quality::Low);
}

TEST_CASE("the HUD is still drawn after the window has changed its size", "[picture]") {
    const OffscreenTarget target({640, 480});
    Display display({CameraMode::Orbit, Quality::Low}, nullptr);
    Cameras cameras(CameraMode::Orbit);
    Flight flight(shipped("vertical", {"start.altitude_m=1", "pilot.name=none"}));
    const FlightView view = landed(flight);
    const auto paint_corner = [](const Canvas& canvas) { canvas.fill({{0, 0}, {40, 40}}, IM_COL32(255, 0, 255, 255)); };
    for (const glm::ivec2 size_px : {glm::ivec2(640, 480), glm::ivec2(480, 360)}) {
        display.draw(view, cameras, 0, size_px, target.framebuffer(), paint_corner);
        OffscreenTarget::finish();
        CHECK(pixel_at(read_picture(size_px), {3, 3, 0}) == glm::ivec3(255, 0, 255));
    }
}

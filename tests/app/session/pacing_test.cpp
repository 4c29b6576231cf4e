#include "app/session/pacing.hpp"

#include <cmath>

#include "app/player.hpp"
#include "app/session/sessions.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

using namespace lander;
using namespace lander::test;

TEST_CASE("a stall is not made up", "[app]") {
    Session session = session_of({});
    session.advance({}, 600, 1);
    session.advance({}, 0.01, 1);
    CHECK(session.flight().state().time_s < 0.2);
}

TEST_CASE("ticks that wait for a pilot are made up, but never more than a long frame's", "[app]") {
    const auto ticks_after_waiting = [](int frames) {
        Pacer pacer;
        for (int frame = 0; frame < frames; ++frame) pacer.advance(0.0625, 1, 1.0 / 128, [] { return false; });
        int ticks = 0;
        pacer.advance(0, 1, 1.0 / 128, [&] { return ++ticks > 0; });
        return ticks;
    };
    CHECK(ticks_after_waiting(2) == 16);
    CHECK(ticks_after_waiting(1000) == 20);
}

TEST_CASE("time warp grows with the view, and ends before the ground", "[app]") {
    const auto warp = [](std::vector<std::string> start, double radius_m, double turbo = 1) {
        start.insert(start.begin(), "world.terrain=flat");
        return time_warp(radius_m, session_of(start).outlook(), turbo).factor;
    };
    CHECK_THAT(warp({"start.altitude_m=15000"}, 240) / warp({"start.altitude_m=15000"}, 120), within(1e-9, 2));
    CHECK(warp({"start.altitude_m=15000", "start.vx_mps=0"}, 240) ==
          warp({"start.altitude_m=15000", "start.vx_mps=900"}, 240));
    CHECK(warp({"start.altitude_m=20", "start.vy_mps=-15"}, 240) == 1);
    CHECK(warp({"start.altitude_m=500"}, 240, 20) == 1);
    // The canyon's wall is a third of a second away, though its floor is far below.
    CHECK(warp({"world.terrain=canyon", "start.x_m=500", "start.y_m=120", "start.vx_mps=90"}, 240) == 1);
}

TEST_CASE("a warped autopilot is back at life speed when it lights its engine", "[app]") {
    const std::string pilot = GENERATE("simplex", "vertical", "optimal");
    CAPTURE(pilot);
    Session session = session_of(
        {"world.terrain=flat", "pilot.name=" + pilot, "start.vx_mps=0", "start.vy_mps=80", "start.altitude_m=1000"});
    double fastest = 0;
    double last = 0;
    while (session.flight().command().throttle == 0) {
        last = time_warp(5000, session.outlook(), 1).factor;
        fastest = std::max(fastest, last);
        session.advance({}, 0.1, last);
    }
    CHECK(fastest > 20);
    CHECK(last == 1);
    CHECK(session.outlook().ground_s > 10);
}

TEST_CASE("in orbit the warp passes 10,000, and eases through periapsis", "[app]") {
    constexpr double kMapRadius_m = 2e6;
    const auto warp_at = [](const std::string& speed, double time_s) {
        Flight flight(shipped("apollo11", {"pilot.name=none", "world.step_s=0.1", "start.y_m=200000", speed}));
        while (flight.state().time_s < time_s) flight.tick();
        return time_warp(kMapRadius_m, outlook_of(flight, flight.pilot().status()), 1);
    };
    CHECK(warp_at("start.vx_mps=1590.5", 0).factor >= 10'000);
    // From apoapsis at 1,560 m/s, periapsis is 3,619 s away.
    CHECK(warp_at("start.vx_mps=1560", 0).factor >= 10'000);
    CHECK(warp_at("start.vx_mps=1560", 3520).factor == Approx(50).epsilon(0.01));
    const Warp near = warp_at("start.vx_mps=1560", 3617);
    CHECK(near.factor == 5);
    CHECK(near.held_back_by == "low point");
    CHECK(warp_at("start.vx_mps=1400", 0).held_back_by == "ground ahead");
}

TEST_CASE("an autopilot logs the same bytes at any warp and frame rate", "[app]") {
    Player player;
    Flight(shipped("t5"), {LogTarget{player.folder / "run.csv"}, 20, false, {}}).fly_to_end();
    for (const auto& [frame_s, warp] : {std::pair(1.0 / 144, true), {1.0 / 60, false}, {0.11, true}, {3, true}}) {
        player.start("t5", {"pilot.name=simplex", "world.seed=1"});
        player.raw.held[GLFW_KEY_TAB] = warp;
        double fastest = 0;
        for (FlightView view; !view.summary; view = player.view()) {
            fastest = std::max(fastest, view.speed);
            player.wait(5, frame_s);
        }
        CHECK((warp || fastest == 1));
        CHECK((read_text_file(player.folder / "telemetry.csv", 9) == read_text_file(player.folder / "run.csv", 9)));
    }
}

TEST_CASE("holding Tab on the ground, and through the top of a climb, is harmless", "[app]") {
    Player player;
    player.raw.held[GLFW_KEY_TAB] = true;
    player.start("vertical", {"pilot.name=manual", "start.altitude_m=0"});
    player.wait(50);
    CHECK(player.view().speed == 1);
    CHECK(player.state().on_start_pad);

    player.start("vertical", {"pilot.name=manual", "start.altitude_m=300", "start.vy_mps=20"});
    double speed_before_contact = 0;
    while (!player.view().summary) {
        const double before_s = player.state().time_s;
        speed_before_contact = player.view().speed;
        player.wait();
        REQUIRE(player.state().time_s - before_s < 4 * 0.04 + 0.021);  // with no picture, the least warp
    }
    CHECK(speed_before_contact == 1);
    CHECK_THAT(player.summary().vy_mps, within(1e-6, -std::sqrt(20 * 20 + 2 * 1.62 * 300)));
    const State ended = player.state();
    player.wait(50);
    CHECK(player.state() == ended);
}

TEST_CASE("the flight director does not hold the warp back while it only waits", "[app]") {
    Session session = session_of({"world.terrain=t1", "start.altitude_m=3000", "start.vx_mps=25"});
    session.set_director(true);
    hold(session, {}, 1);
    CHECK(time_warp(240, session.outlook(), 1).factor > 4);
}

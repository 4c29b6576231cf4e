#include "app/session/session.hpp"

#include "app/session/assists.hpp"
#include "lander/pilots/forecast.hpp"
#include "lander/sim/math.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

using namespace lander;
using namespace lander::test;

namespace {

Session session_of(const std::vector<std::string>& assignments) {
    SessionOptions options;
    for (const std::string& assignment : assignments) options.settings.push_back(parse_assignment(assignment));
    return Session(options);
}

/// By simulated time, since a slow machine may drop some of a frame.
void hold(Session& session, const Controls& controls, double duration_s, unsigned touched = 0) {
    Intent intent;
    intent.controls = controls;
    intent.touched = touched;
    const double end_s = session.flight().state().time_s + duration_s - 1e-6;
    while (!session.flight().ended() && session.flight().state().time_s < end_s) session.advance(intent, 0.01, 1);
}

}  // namespace

TEST_CASE("Up moves the throttle 0.6 a second, and a turn stops on release", "[app]") {
    const std::string model = GENERATE("rcs", "ideal");
    Session session = session_of({"attitude.model=" + model});
    Controls controls;
    controls.throttle_change = controls.turn = 1;
    hold(session, controls, 1.5);
    CHECK_THAT(session.flight().command().throttle, within(1e-9, 0.9));
    CHECK_THAT(session.flight().state().body_rate_radps.z, within(0.005, 0.4));
    const double released_rad = roll_angle_rad(session.flight().state().attitude);
    hold(session, {}, 1.2);
    CHECK_THAT(session.flight().state().body_rate_radps.z, within(0.02, 0));
    // Full torque needs 0.127 rad to stop.
    CHECK_THAT(roll_angle_rad(session.flight().state().attitude) - released_rad,
               within(0.02, model == "rcs" ? 0.135 : 0));
    CHECK_THAT(session.flight().command().throttle, within(1e-9, 0.9));
    CHECK_FALSE(session.flight().scenario().limits.time_s);
}

TEST_CASE("a touch takes over from the autopilot, but not a control that was already held", "[app]") {
    Session session = session_of({"world.terrain=flat"});
    Intent held;
    held.touched = 1;
    session.engage("hold", held);
    hold(session, {}, 4, 1);
    CHECK(session.flight().pilot().name() == "hold");
    hold(session, {}, 1, 0);
    const double throttle = session.flight().command().throttle;
    hold(session, {}, 0.1, 1);
    CHECK(session.flight().pilot().name() == "manual");
    CHECK(session.flight().command().throttle == throttle);
}

TEST_CASE("a restart is the same flight bit for bit, at any frame rate and speed", "[app]") {
    Session session = session_of({"pilot.name=simplex", "errors.position_noise_m=0.3", "start.altitude_m=300"});
    while (!session.flight().ended()) session.advance({}, 1.0 / 144, 1);
    const std::vector<TelemetryRow> first = session.flight().rows();
    session.restart();
    while (!session.flight().ended()) session.advance({}, 1.0 / 23, 37);
    CHECK(first.size() > 100);
    CHECK((session.flight().rows() == first));
}

TEST_CASE("a kick is dropped if the pilot turns during it", "[app]") {
    Session session = session_of({});
    session.bench().kick(session.flight(), false);
    hold(session, {}, 1);
    CHECK(session.bench().kicks().size() == 1);
    hold(session, {0, {}, 1, 0, 0, false}, 0.5);
    CHECK(session.bench().kicks().empty());
    CHECK(session.bench().was_last_kick_dropped());
}

TEST_CASE("a stall is not made up", "[app]") {
    Session session = session_of({});
    session.advance({}, 600, 1);
    session.advance({}, 0.01, 1);
    CHECK(session.flight().state().time_s < 0.2);
}

TEST_CASE("a new terrain is new, and keeps a start that would be buried above the ground", "[app]") {
    Session session = session_of({"world.terrain=flat", "start.y_m=6", "pilot.pad=0"});
    session.new_terrain();
    CHECK(session.flight().scenario().terrain->pads().size() == 5);
    CHECK(altitude_m(session.flight().scenario(), session.flight().state()) > 0);
}

TEST_CASE("time warp grows with the view, and ends before the ground", "[app]") {
    const auto warp = [](std::vector<std::string> start, double radius_m, double turbo = 1) {
        start.insert(start.begin(), "world.terrain=flat");
        return time_warp(radius_m, outlook_of(session_of(start).flight()), turbo).factor;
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
        last = time_warp(5000, outlook_of(session.flight()), 1).factor;
        fastest = std::max(fastest, last);
        session.advance({}, 0.1, last);
    }
    CHECK(fastest > 20);
    CHECK(last == 1);
    CHECK(outlook_of(session.flight()).ground_s > 10);
}

TEST_CASE("the rate hold keeps the rate that Down set, and level out comes upright", "[app]") {
    Session session = session_of({"world.terrain=flat", "start.vx_mps=0"});
    Controls controls = Assists{.rate_hold = true, .level_out = true}.applied_to({});
    controls.throttle_change = -1;
    controls.turn = 1;
    hold(session, controls, 1);
    controls.throttle_change = 0;
    hold(session, controls, 1);
    CHECK(roll_angle_rad(session.flight().state().attitude) > 0.5);
    controls.turn = 0;
    hold(session, controls, 8);
    CHECK_THAT(session.flight().state().velocity_mps.y, within(0.01, -3));
    CHECK_THAT(roll_angle_rad(session.flight().state().attitude), within(1e-3, 0));
}

TEST_CASE("the predicted impact is where and when the flight ends", "[app]") {
    Session session = session_of({"world.terrain=t3", "start.vx_mps=40"});
    hold(session, {0, 0.1, 1}, 1);
    hold(session, {0, 0.1}, 3);
    const Flight& flight = session.flight();
    const State predicted = forecast(flight.scenario(), flight.state(), flight.command()).states.back();
    hold(session, {0, 0.1}, 100);
    CHECK_THAT(predicted.downrange_m, within(0.3, flight.state().downrange_m));
    CHECK_THAT(predicted.time_s, within(0.02, flight.state().time_s));
}

TEST_CASE("a burn at the cue stops above the ground, and one a second later does not", "[app]") {
    const std::string variant =
        GENERATE("start.altitude_m=150", "start.altitude_m=1500", "vehicle.burn_rate_kgps=110", "vehicle.base=trainer");
    const auto stops = [&](double late_s) {
        Session session = session_of({"world.terrain=flat", "start.vx_mps=0", variant});
        const Flight& flight = session.flight();
        const std::optional<State> cue =
            last_chance_to_burn(flight.scenario(), forecast(flight.scenario(), flight.state(), {}));
        hold(session, {}, cue.value_or(State{}).time_s + late_s);
        while (!flight.ended() && flight.state().velocity_mps.y < 0) hold(session, {1, {}}, 0.01);
        return !flight.ended();
    };
    CHECK(stops(0));
    CHECK_FALSE(stops(1));
}

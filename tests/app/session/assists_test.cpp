#include "app/session/assists.hpp"

#include "app/session/sessions.hpp"
#include "lander/pilots/forecast.hpp"
#include "lander/sim/math.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

using namespace lander;
using namespace lander::test;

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

TEST_CASE("a flight says which help it had, at any moment", "[app]") {
    HelpUsed help;
    help.note(Assists{.path = false, .burn_cue = false});
    CHECK(help.aid() == Aid::Unaided);
    CHECK(help.explanation().empty());
    help.note(Assists{.burn_cue = false, .director = true});
    help.note(Assists{.burn_cue = false});
    CHECK(help.aid() == Aid::Assisted);
    CHECK(contains(help.explanation(), "by: predicted path, flight director."));
    help.note_autopilot();
    CHECK(help.aid() == Aid::Autopilot);
}

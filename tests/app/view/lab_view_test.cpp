#include "app/view/lab_view.hpp"

#include "app/session/sessions.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

using namespace lander;
using namespace lander::test;

TEST_CASE("the instruments show the navigator's estimate, live and in a replay", "[app]") {
    Session session = session_of({"world.terrain=flat", "sensors.model=inertial", "errors.start_y_m=30",
                                  "faults.radar_out_at_s=0", "attitude.thrusters=on_off"});
    hold(session, {}, 1);
    session.stop();
    const Flight& flight = session.flight();
    const Playback playback({"f", {flight.rows(), {}, column_set_of(flight.scenario())}, flight.record(), {}});
    for (const FlightView& view : {session.view(), playback.view_at(0.52)}) {
        CHECK(view.known_state().position_m.y - view.scene.state.position_m.y == Approx(30));
        REQUIRE(view.lab_readouts.size() == 4);
        CHECK(view.lab_readouts[0].value == "no lock");
        CHECK(view.lab_readouts[3].name == "JETS");
        CHECK(view.lamps.at(0).text == "RADAR OUT");
    }
    CHECK(session_of({}).view().lab_readouts.empty());
}

TEST_CASE("a fault that is set off strikes once, and is gone after a restart", "[app]") {
    Session session = session_of({"world.terrain=flat"});
    hold(session, {}, 1);
    session.set_off(FaultEvent::Leak, {.thrust_loss = 0.5, .leak_kgps = 100});
    const double leak_s = session.flight().next_tick_s();
    hold(session, {}, 1);
    session.set_off(FaultEvent::Leak, {.leak_kgps = 1});
    hold(session, {}, 1);
    CHECK(session.flight().state().fuel_kg == Approx(25000 - 100 * (session.flight().state().time_s - leak_s)));
    REQUIRE(session.view().lamps.size() == 1);
    CHECK(session.view().lamps[0].text == "FUEL LEAK");
    session.restart();
    CHECK(session.flight().scenario().faults == Faults());
}

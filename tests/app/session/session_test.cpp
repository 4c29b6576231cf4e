#include "app/session/session.hpp"

#include "app/session/assists.hpp"
#include "app/session/sessions.hpp"
#include "lander/flight/replay.hpp"
#include "lander/pilots/roster.hpp"
#include "lander/sim/math.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

using namespace lander;
using namespace lander::test;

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

TEST_CASE("a person starts with the scenario's attitude, and keeps it until they steer", "[app]") {
    const std::string model = GENERATE("rcs", "ideal");
    Session session = session_of({"attitude.model=" + model, "start.angle_deg=90", "start.altitude_m=5000"});
    hold(session, Assists{.level_out = true}.applied_to({1, {}}), 15);
    CHECK_THAT(degrees(roll_angle_rad(session.flight().state().attitude)), within(1e-6, 90));
}

TEST_CASE("a spin goes on until a person has turned against it for long enough, and the flight verifies", "[app]") {
    Session session = session_of({"start.roll_rate_dps=75", "start.altitude_m=5000"});
    const auto rate_dps = [&] { return degrees(session.flight().state().body_rate_radps.z); };
    hold(session, {}, 5);
    CHECK_THAT(rate_dps(), within(1e-9, 75));
    // Full torque is 60 kN on a 4 m arm, against 380,000 kg·m².
    hold(session, {0, {}, -1}, 0.5);
    hold(session, {}, 3);
    CHECK_THAT(rate_dps(), within(0.5, 75 - degrees(0.5 * 240'000 / 380'000)));
    hold(session, {0, {}, -1}, 1.2);
    hold(session, {}, 4);
    CHECK_THAT(rate_dps(), within(0.01, 0));

    session.stop();
    const TemporaryFolder folder;
    save_flight(folder / "spin.csv", session.flight().rows(), session.flight().record(), CsvDialect::CommasAndPoints);
    const StoredFlight stored = load_flight(folder / "spin.csv", RecordNeed::Required, {});
    CHECK_FALSE(first_difference(stored));
    CHECK(Playback(stored).gains_at(1) == session.flight().scenario().attitude.gains);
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

TEST_CASE("a new terrain is new, and keeps a start that would be buried above the ground", "[app]") {
    Session session = session_of({"world.terrain=flat", "start.y_m=6", "pilot.pad=0"});
    session.new_terrain();
    CHECK(session.flight().scenario().terrain->pads().size() == 5);
    CHECK(altitude_m(session.flight().scenario(), session.flight().state()) > 0);
}

TEST_CASE("the user's own pilot is not told the errors in the window", "[app]") {
    std::vector<double> told;
    SessionOptions options;
    options.settings = {parse_assignment("errors.thrust_scale=0.5")};
    options.make_own_pilot = [&](const Scenario& briefing) {
        told.push_back(briefing.errors.thrust_scale);
        return make_pilot("none", briefing);
    };
    Session session(options);
    session.restart();
    CHECK(session.flight().scenario().errors.thrust_scale == 0.5);
    CHECK(told == std::vector{1.0, 1.0});
}

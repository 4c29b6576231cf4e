#include "app/session/playback.hpp"

#include "app/session/session.hpp"
#include "lander/flight/replay.hpp"
#include "lander/io/scenario_keys.hpp"
#include "lander/io/scenario_loader.hpp"
#include "lander/sim/math.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

using namespace lander;
using namespace lander::test;

namespace {

StoredFlight as_stored(const Flight& flight, CsvDialect dialect = CsvDialect::CommasAndPoints) {
    const TemporaryFolder folder;
    save_flight(folder / "f.csv", flight.rows(), flight.record(), dialect);
    return load_flight(folder / "f.csv", RecordNeed::Required, {});
}

StoredFlight as_stored(const Scenario& scenario) {
    Flight flight(scenario, {std::nullopt, 20, true, {}});
    flight.fly_to_end();
    return as_stored(flight);
}

}  // namespace

TEST_CASE("a flight by hand, retuned and kicked, then on autopilot, verifies", "[app]") {
    Session session(
        {{parse_assignment("world.terrain=t3"), parse_assignment("errors.velocity_noise_mps=0.05")}, {}, {}});
    const auto fly_for = [&](double duration_s, const Intent& intent) {
        for (const double end_s = session.flight().state().time_s + duration_s;
             !session.flight().ended() && session.flight().state().time_s < end_s;) {
            session.advance(intent, 0.02, 1);
        }
    };
    fly_for(0.6, {{1, {}, 1, 1, -1, true}, 0, {}});
    fly_for(3, {});
    session.bench().set_gains({1.5e6, 7e5, 1e6, 1e6});
    session.bench().kick(session.flight(), false);
    fly_for(5, {});
    CHECK(measure_step(session.bench().kicks().at(0).response).overshoot > 0.1);
    session.engage("simplex", {});
    fly_for(GENERATE(2, 500), {});
    session.stop();

    const StoredFlight flight =
        as_stored(session.flight(), GENERATE(CsvDialect::CommasAndPoints, CsvDialect::SemicolonsAndCommas));
    CHECK(first_difference(flight).value_or("none") == "none");
    CHECK(Playback(flight).gains_at(1).kp == 4655000);
    CHECK(Playback(flight).gains_at(5).kp == 1.5e6);
}

TEST_CASE("any one change fails verification, and is named", "[app]") {
    StoredFlight flight = as_stored(shipped("t1"));
    CHECK_FALSE(first_difference(flight));
    SECTION("a number") {
        flight.telemetry.rows[100].vy_mps = std::nextafter(flight.telemetry.rows[100].vy_mps, 0);
        CHECK(contains(first_difference(flight).value_or(""), "row 101 (t = 5 s) differs: vy_mps"));
    }
    SECTION("a missing row") {
        flight.telemetry.rows.pop_back();
        CHECK(contains(first_difference(flight).value_or(""), "is missing"));
    }
    SECTION("the score") {
        if (flight.record && flight.record->summary) ++flight.record->summary->score;
        CHECK(contains(first_difference(flight).value_or(""), "summary differs"));
    }
}

TEST_CASE("playback follows the stored rows, whatever the physics would now do", "[app]") {
    StoredFlight flight = as_stored(shipped("t5"));
    if (flight.record) flight.record->scenario.world.gravity_mps2 = 9.81;
    const Playback playback(flight);
    CHECK_THAT(playback.view_at(2).scene.lander_m().y, within(1e-9, flight.telemetry.rows[40].y_m));
    CHECK_THAT(playback.view_at(0.025).scene.lander_m().x, within(1e-9, 850.625));
    CHECK_THAT(playback.view_at(99).scene.lander_m().x, within(0.1, 1120));
    CHECK(playback.view_at(99).summary);
    CHECK_FALSE(playback.view_at(10).summary);
}

TEST_CASE("flying from a moment of a replay starts a new flight in that state", "[app]") {
    const Playback playback(as_stored(shipped("t2")));
    const FlightView then = playback.view_at(10);
    Session session({}, playback.takeover_at(then.scene.state.time_s));
    while (session.flight().state().time_s < 1) session.advance({}, 0.01, 1);
    // With hands off it keeps the throttle and the lean, and so goes on as the autopilot did.
    const State expected = playback.view_at(10 + session.flight().state().time_s).scene.state;
    CHECK(glm::distance(session.flight().state().position_m, expected.position_m) < 1e-3);
    CHECK(session.flight().pilot().name() == "manual");
    session.new_terrain();
    CHECK_THAT(altitude_m(session.flight().scenario(), session.flight().state()), within(1e-9, 500));
}

TEST_CASE("a saved scenario gives the same flight from another folder", "[app]") {
    const TemporaryFolder folder;
    const Path terrain = folder.write("in/\"odd\" name.ter", "start_x 10\ngravity 2\n0 0 1\n50 0\n70 9.25");
    const Path vehicle = folder.write("in/v.toml", "vehicle = {base = 'trainer', fuel_kg = 77}");
    const Scenario scenario =
        GENERATE_REF(shipped("descent", {"attitude.kp=123.5"}), scenario_of({"world.seed=9", "start.y_m=900"}),
                     scenario_of({"world.terrain=" + terrain.string(), "vehicle.base=" + vehicle.string()}));
    save_scenario(folder / "out/s.toml", scenario);
    const Scenario again = load_scenario(read_settings(folder / "out/s.toml"));
    const Command command{0.5, {0.3}, false, {}};
    CHECK(fly(again, command, 3) == fly(scenario, command, 3));
    CHECK(again.terrain->points() == scenario.terrain->points());
}

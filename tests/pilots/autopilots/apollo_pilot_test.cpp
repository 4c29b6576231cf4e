// The figures are Apollo 11's: its plan from NASA TN D-6846, and what it flew from its mission report.
#include <glm/geometric.hpp>

#include "lander/flight/flight.hpp"
#include "lander/flight/replay.hpp"
#include "lander/io/summary.hpp"
#include "lander/sim/math.hpp"
#include "lander/sim/target.hpp"
#include "lander/sim/tick.hpp"
#include "pilots/apollo/descent_guidance.hpp"
#include "pilots/guidance/orbital_transfer.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

using namespace lander;
using namespace lander::test;

namespace {

Scenario for_apollo(const std::string& name, std::vector<std::string> changes = {}) {
    changes.emplace_back("pilot.name=apollo");
    return shipped(name, changes);
}

/// The time when it first holds.
double fly_until(Flight& flight, const std::function<bool()>& holds) {
    while (!flight.ended() && !holds()) flight.tick();
    return flight.state().time_s;
}

double fly_to_program(Flight& flight, const std::string& name) {
    return fly_until(flight, [&] { return flight.pilot().status().phase_name == name; });
}

}  // namespace

TEST_CASE("apollo flies Apollo 11's planned descent, and keeps out of the forbidden band", "[pilots]") {
    Flight flight(for_apollo("apollo11"));
    bool was_in_band = false;
    const auto throttle = [&] {
        const double share = flight.command().throttle;
        was_in_band = was_in_band || (share > 0.678 && share < 1);
        return share;
    };
    const double ignition_s = fly_until(flight, [&] { return throttle() > 0; });
    CHECK_THAT(fly_until(flight, [&] { return throttle() == 1; }) - ignition_s, within(2, 26));
    CHECK_THAT(fly_until(flight, [&] { return throttle() < 1; }) - ignition_s, within(15, 384));
    const auto is_in_p64 = [&] { return throttle() > 0 && flight.pilot().status().phase_name == "P64"; };
    CHECK_THAT(fly_until(flight, is_in_p64) - ignition_s, within(15, 506));
    CHECK_THAT(flight.state().position_m.y, within(300, 2291));
    const auto is_at_low_gate = [&] { return throttle() > 0 && altitude_m(flight.scenario(), flight.state()) < 156; };
    CHECK_THAT(fly_until(flight, is_at_low_gate) - ignition_s, within(15, 606));
    fly_to_program(flight, "P65");
    CHECK_FALSE(flight.ended());
    const Summary summary = flight.fly_to_end();
    CHECK(summary.succeeded());
    CHECK_THAT(summary.time_s - ignition_s, within(15, 714));
    CHECK_THAT(summary.fuel_used_kg, within(0.02 * 7594, 7594));
    CHECK_THAT(summary.vy_mps, within(0.05, -0.914));
    CHECK_FALSE(was_in_band);
}

TEST_CASE("P64's time to go and acceleration are those worked by hand from Luminary's targets", "[pilots]") {
    const Scenario scenario = for_apollo("high-gate");
    const SiteFrame frame(scenario, initial_state(scenario), 7800, 1);
    const SiteFrame::Point point{{-7800, 2280}, {153, -44}};
    DescentGuidance guidance(DescentProgram::Approach);
    const double full_mps2 = 10;
    const EngineDemand demand = guidance.demand(frame, point, full_mps2, 0);
    CHECK_THAT(guidance.time_to_go_s(), within(0.1, 170.7));
    const glm::dvec2 net_mps2 =
        glm::normalize(demand.way) * (demand.throttle * full_mps2) + frame.gravity_mps2(point.position_m);
    CHECK_THAT(net_mps2.x, within(0.03, -2.27));
    CHECK_THAT(net_mps2.y, within(0.03, 0.586));
}

TEST_CASE("clicks in P64 move the landing, and none is taken in P65", "[pilots]") {
    const int clicks = GENERATE(4, 6);
    Flight flight(for_apollo("high-gate"));
    fly_until(flight, [&] { return flight.state().time_s >= 30; });
    const double first_m = flight.pilot().status().site_x_m.value_or(0);
    const State state = flight.state();
    REQUIRE(flight.redesignate(clicks));
    fly_to_program(flight, "P65");
    CHECK_FALSE(flight.redesignate(1));
    CHECK(flight.fly_to_end().succeeded());
    const Terrain& terrain = *flight.scenario().terrain;
    const double height_m = altitude_m(flight.scenario(), state);
    const double range_m = terrain.offset_m(state.position_m.x, first_m);
    const double new_range_m = height_m / std::tan(std::atan2(height_m, range_m) - radians(0.5 * clicks));
    CHECK_THAT(terrain.offset_m(state.position_m.x, flight.state().position_m.x), within(0.02 * range_m, new_range_m));
}

TEST_CASE("the ascent burns as long as Apollo 11's, into its orbit", "[pilots]") {
    Flight flight(for_apollo("apollo11-ascent"));
    const double lit_s = fly_until(flight, [&] { return flight.state().actuation.thrust_n > 0; });
    const Summary summary = flight.fly_to_end();
    CHECK(summary.outcome == Outcome::InOrbit);
    CHECK(summary.succeeded());
    CHECK_THAT(summary.time_s - lit_s, within(10, 435));
    CHECK_THAT(summary.periapsis_m.value_or(0), within(300, 17'600));
    CHECK_THAT(summary.apoapsis_m.value_or(0), within(1000, 87'600));
    CHECK_THAT(flight.scenario().mass_kg(flight.scenario().vehicle.fuel_kg), within(5, 4888));
}

TEST_CASE("a pilot that only lands is said to be the wrong one for an orbit", "[pilots]") {
    const Summary waiting = Flight(shipped("apollo11-ascent", {"pilot.name=optimal", "limits.time_s=5"})).fly_to_end();
    CHECK(waiting.pilot_trouble == "only apollo flies an ascent to orbit");
    const Summary landed =
        Flight(shipped("low-gate", {"pilot.name=optimal", "ascent.base=\"\"", "goal.periapsis_m=20000"})).fly_to_end();
    CHECK(headline(landed) == "Landed without reaching orbit");
}

TEST_CASE("an abort reaches orbit, though that is not what the flight was for", "[pilots]") {
    const std::string cause = GENERATE("pilot.abort_at_s=0", "pilot.abort_at_s=120", "start.fuel_fraction=0.03");
    const Summary summary = Flight(for_apollo("high-gate", {cause})).fly_to_end();
    CAPTURE(cause);
    CHECK(summary.outcome == Outcome::InOrbit);
    CHECK(summary.periapsis_m.value_or(0) > 15'000);
    CHECK_FALSE(summary.succeeded());
}

TEST_CASE("a flight that lands on legs, lifts off and reaches orbit verifies", "[pilots]") {
    const TemporaryFolder folder;
    Logging logging;
    logging.target = LogTarget{folder / "flight.csv"};
    {
        Flight flight(for_apollo("low-gate", {"start.x_m=9480", "goal.periapsis_m=20000"}), logging);
        CHECK_THAT(flight.fly_to_end().periapsis_m.value_or(0), within(1000, 20'000));
        CHECK(flight.state().gear.has_landed);
    }
    CHECK(first_difference(load_flight(folder / "flight.csv", RecordNeed::Required, {})) == std::nullopt);
}

#if !LANDER_SANITIZED
TEST_CASE("the whole mission lands, leaves its descent stage, and docks hatch first", "[sweep]") {
    Flight flight(for_apollo("apollo11-mission"));
    fly_to_program(flight, "P68");
    CHECK(flight.state().gear.has_landed);
    CHECK_THAT(flight.state().position_m.x, within(100, 10'000));
    CHECK(flight.fly_to_end().outcome == Outcome::Docked);
    CHECK(flight.state().has_staged);
    CHECK(hatch_error_rad(flight.scenario(), flight.state()) < radians(5));
}
#endif

TEST_CASE("a port must be met hatch first, and a target without one any way round", "[sim]") {
    const auto reasons = [](const std::string& port, const std::string& angle_deg) {
        const Scenario near =
            shipped("rendezvous", {"target.ahead_m=8", "target.port=" + port, "pilot.name=none", "start.y_m=111000",
                                   "target.y_m=111000", "start.angle_deg=" + angle_deg});
        State state = initial_state(near);
        state.velocity_mps = {target_rate_radps(near) * (near.world.radius_m + 111'000) + 0.1, 0};
        state = fly(near, state, {0, {roll_angle_rad(state.attitude)}, false, {}}, 100);
        REQUIRE(state.contact == Contact::Target);
        return judge(near, state).reasons;
    };
    CHECK(reasons("true", "-90").empty());
    CHECK(reasons("true", "-75") == std::vector{CrashReason::DockingAngle});
    CHECK(reasons("false", "90").empty());
}

TEST_CASE("the jets push with their thrust and use their fuel, but only where the scenario allows", "[sim]") {
    Command push;
    push.translate = {1, -0.5};
    const Scenario allowed = in_space({"vehicle.base=apollo", "limits.translation=true"});
    const State free = fly(allowed, {}, 2);
    const State pushed = fly(allowed, push, 2);
    CHECK_THAT(pushed.velocity_mps.x - free.velocity_mps.x, within(1e-4, 2 * 1779 / 15151.0));
    CHECK_THAT(pushed.velocity_mps.y - free.velocity_mps.y, within(1e-4, -1779 / 15151.0));
    CHECK_THAT(free.fuel_kg - pushed.fuel_kg, within(1e-6, 2 * 1.5 * 1779 / 2712));
    CHECK(fly(in_space({"vehicle.base=apollo"}), push, 2) == free);
}

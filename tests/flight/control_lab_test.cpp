// Whole flights with a controller of the user's own, real thrusters, inertial sensors and faults.
#include <cmath>

#include "lander/flight/flight.hpp"
#include "lander/flight/replay.hpp"
#include "lander/io/pilot_protocol.hpp"
#include "lander/pilots/roster.hpp"
#include "lander/pilots/trouble.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

using namespace lander;
using namespace lander::test;

namespace {

/// Fires a different level at every tick. From 1 s on it names its phase, and has a second signal.
class Jitterer final : public Pilot {
public:
    std::string_view name() const override { return "jitterer"; }
    void sense(const Navigation& navigation) override { status_.signals["range"] = navigation.reading.radar_range_m; }
    Command command(const State& seen) override {
        if (seen.tick >= 100) {
            status_.phase_name = "wobble";
            status_.signals["late"] = seen.time_s;
        }
        Command command;
        command.rcs = glm::dvec3(0, 2, std::sin(seen.time_s));
        return command;
    }
};

Summary summary_of_flight(const std::string& name, const std::vector<std::string>& assignments) {
    return Flight(shipped(name, assignments)).fly_to_end();
}

}  // namespace

TEST_CASE("a C++ pilot's thruster levels, phase and signals are logged, and its flight verifies", "[flight]") {
    const TemporaryFolder folder;
    const Scenario scenario = shipped("t1", {"sensors.model=inertial", "limits.time_s=2"});
    Flight flight(scenario, std::make_unique<Jitterer>(), {LogTarget{folder / "f.csv"}, 20, false, {}});
    flight.fly_to_end();
    const StoredFlight stored = load_flight(folder / "f.csv", RecordNeed::Required, {});
    CHECK_FALSE(first_difference(stored));
    const std::vector<TelemetryRow>& rows = stored.telemetry.rows;
    CHECK(rows[30].rcs_right == std::sin(1.5));
    CHECK(rows[30].rcs_yaw_left == 1);
    CHECK(stored.record.value().phases.at(static_cast<std::size_t>(rows[0].phase)) == "external");
    CHECK(stored.record.value().phases.at(static_cast<std::size_t>(rows[30].phase)) == "wobble");
    const std::vector<ExtraColumn>& signals = stored.telemetry.extras;
    REQUIRE(signals.size() == 2);
    CHECK((signals[0].name == "pilot_range" && signals[0].values[10] == rows[10].radar_range_m));
    CHECK((signals[1].name == "pilot_late" && std::isnan(signals[1].values[19]) && signals[1].values[20] == 1));
}

TEST_CASE("a flight with every error and fault verifies, even one set off in flight", "[flight]") {
    const std::string law = GENERATE("pd", "phase_plane");
    const TemporaryFolder folder;
    Flight flight(
        shipped("inertial", {"attitude.law=" + law, "attitude.ki=1e6", "errors.disturbance_torque_nm=[500, 400, 300]",
                             "faults.stuck_thruster=rcs_back", "faults.stuck_level=0.4", "faults.stuck_at_s=3",
                             "faults.thrust_loss=0.2", "faults.radar_out_at_s=5", "faults.radar_out_for_s=3"}),
        {LogTarget{folder / "f.csv"}, 20, false, {}});
    while (flight.state().time_s < 7) flight.tick();
    Faults faults = flight.scenario().faults;
    faults.leak_kgps = 40;
    faults.leak_at_s = flight.next_tick_s();
    flight.set_faults(faults);
    const Summary summary = flight.fly_to_end();
    CHECK(summary.outcome == Outcome::Landed);
    CHECK(25000 - flight.state().fuel_kg - summary.fuel_used_kg == Approx(40 * (summary.time_s - 7.01)));
    StoredFlight stored = load_flight(folder / "f.csv", RecordNeed::Required, {});
    CHECK_FALSE(first_difference(stored));
    stored.telemetry.rows[90].nav_y_m += 0.01;
    CHECK(contains(first_difference(stored).value_or(""), "nav_y_m"));
}

TEST_CASE("an inertial briefing gives away no start, seed, error or fault", "[flight]") {
    const auto briefed = [](const std::vector<std::string>& assignments) {
        std::vector<std::string> all{"world.terrain=t1"};
        all.insert(all.end(), assignments.begin(), assignments.end());
        return briefing_line(shipped("inertial", all));
    };
    CHECK(briefed({}) == briefed({"world.seed=99", "start.x_m=17", "start.above_peak_m=300", "start.vy_mps=-3",
                                  "start.angle_deg=4", "errors.dry_mass_kg=7", "faults.leak_kgps=1"}));
    CHECK(parse_briefing(briefed({})).sensors.is_inertial());
}

TEST_CASE("an observation has the target of a rendezvous, and hides the true mass", "[flight]") {
    const Scenario scenario = shipped("rendezvous", {"errors.dry_mass_kg=1000"});
    const std::string line = observation_line(briefing_of(scenario), Flight(scenario).state());
    for (const char* member : {"target_range_m", "target_dx_m", "target_dy_m", "target_dvx_mps", "target_dvy_mps"})
        CHECK(contains(line, member));
    CHECK(line == observation_line(shipped("rendezvous"), Flight(scenario).state()));
}

TEST_CASE("the autopilots cope with what the vehicle can", "[flight]") {
    using Assignments = std::vector<std::string>;
    const Assignments assignments = GENERATE(
        Assignments{"attitude.law=phase_plane"}, Assignments{"pilot.name=simplex"},
        Assignments{"errors.thrust_offset_m.x=0.5"}, Assignments{"errors.dry_mass_kg=9000"},
        Assignments{"faults.thrust_loss=0.55", "errors.throttle_lag_s=0.2"},
        Assignments{"faults.stuck_thruster=rcs_right", "faults.stuck_level=0.7", "faults.stuck_at_s=5"},
        Assignments{"faults.leak_kgps=300"}, Assignments{"faults.radar_out_at_s=4", "faults.radar_out_for_s=10"});
    CAPTURE(assignments);
    CHECK(summary_of_flight("inertial", assignments).outcome == Outcome::Landed);
}

TEST_CASE("simplex does not wait for a turn to end inside a wide deadband", "[flight]") {
    const Summary summary =
        summary_of_flight(GENERATE("t1", "t2", "t5"), {"attitude.law=phase_plane", "attitude.deadband_deg=5"});
    CHECK(summary.vy_mps > -4);
}

TEST_CASE("and otherwise say why not", "[flight]") {
    const Summary dry = summary_of_flight("inertial", {"faults.leak_kgps=5000", "faults.leak_at_s=2.5"});
    CHECK(trouble_code(dry) == "fault");
    CHECK((contains(dry.pilot_trouble, "2.5 s") && contains(dry.pilot_trouble, "leak") &&
           contains(dry.pilot_trouble, "empty")));
    CHECK(trouble_code(summary_of_flight("inertial", {"errors.thrust_offset_m.x=3"})) == "attitude");
    CHECK(trouble_code(summary_of_flight("inertial", {"sensors.radar=false", "errors.start_y_m=40"})) == "navigation");
}

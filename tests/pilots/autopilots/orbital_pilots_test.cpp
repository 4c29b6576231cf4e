#include <glm/geometric.hpp>

#include <cmath>

#include "lander/flight/flight.hpp"
#include "lander/flight/replay.hpp"
#include "lander/pilots/roster.hpp"
#include "lander/pilots/two_leg_plan.hpp"
#include "lander/sim/orbit.hpp"
#include "lander/sim/random.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

using namespace lander;
using namespace lander::test;

namespace {

constexpr Errors kWorstEngine{0.97, 0.98, 0.2, 0.5, 0.05};

/// By the equations of constant acceleration, not the planner's.
bool arrives_within_thrust(const glm::dvec3& position_m, const glm::dvec3& velocity_mps, double most_mps2,
                           double tolerance) {
    const TwoLegPlan plan = plan_two_legs(position_m, velocity_mps, most_mps2, tolerance);
    const glm::dvec3 turn_mps = plan.first_mps2 * plan.first_s;
    const glm::dvec3 end_m =
        turn_mps * (plan.first_s / 2 + plan.second_s) + plan.second_mps2 * (plan.second_s * plan.second_s / 2);
    const glm::dvec3 target_m = position_m + velocity_mps * plan.duration_s();
    const double distance_m = glm::length(position_m) > 0 ? glm::length(position_m) : glm::length(target_m);
    return glm::length(end_m - target_m) <= 1e-6 * distance_m &&
           glm::length(turn_mps + plan.second_mps2 * plan.second_s - velocity_mps) <=
               1e-9 * most_mps2 * plan.duration_s() &&
           std::max(glm::length(plan.first_mps2), glm::length(plan.second_mps2)) <= most_mps2 * (1 + 1e-12) &&
           plan.first_s >= 0 && plan.second_s >= 0;
}

Summary flown_to_success(const Scenario& scenario) {
    Summary summary = Flight(scenario).fly_to_end();
    INFO(describe(summary, scenario.limits));
    REQUIRE(is_success(summary.outcome));
    return summary;
}

}  // namespace

TEST_CASE("Two-leg plans arrive, and keep within the thrust", "[pilots]") {
    Random random(3);
    const auto vector = [&](double size) {
        glm::dvec3 drawn;
        for (int axis = 0; axis < 3; ++axis) drawn[axis] = random.normal(0, size);
        return drawn;
    };
    int failures = 0;
    for (int i = 0; i < cases(100'000, 2000); ++i) {
        const glm::dvec3 position_m = vector(std::pow(10, random.uniform(0, 5)));
        const glm::dvec3 velocity_mps = vector(std::pow(10, random.uniform(-2, 3)));
        const double most_mps2 = std::pow(10, random.uniform(-2, 2));
        failures += arrives_within_thrust(position_m, velocity_mps, most_mps2, i % 2 == 0 ? 0.01 : 1e-6) ? 0 : 1;
    }
    CHECK(failures == 0);
}

TEST_CASE("Two-leg plans give the closed forms of the degenerate cases", "[pilots]") {
    const glm::dvec3 way = glm::normalize(glm::dvec3(1, -2, 3));
    struct Case {
        double distance_m, speed_mps, least_s;
    };
    // At 2 m/s²: nothing to do; rest to rest; braking alone; too fast to stop; chasing; and starting level with it.
    for (const Case& c : {Case{0, 0, 0}, Case{200, 0, 20}, Case{25, -10, 5}, Case{7, -10, 11}, Case{7, 10, 13},
                          Case{0, 10, 5 + 5 * std::sqrt(2.0)}}) {
        CAPTURE(c.distance_m, c.speed_mps);
        CHECK(arrives_within_thrust(way * c.distance_m, way * c.speed_mps, 2, 1e-9));
        CHECK(plan_two_legs(way * c.distance_m, way * c.speed_mps, 2, 1e-9).duration_s() ==
              Approx(c.least_s).margin(1e-6));
    }
    CHECK(plan_two_legs(way * 25.0, way * -10.0, 2).second_s == 0);
    for (const double hair_m : {1e-13, 1e-10, -1e-10, 1e-6, -1e-6}) {
        CHECK(arrives_within_thrust(way * (25 + hair_m), way * -10.0, 2, 0.01));
        CHECK(arrives_within_thrust(way * 25.0 + glm::dvec3(hair_m, 0, 0), way * -10.0, 2, 1e-6));
    }
}

TEST_CASE("optimal flies Apollo 11's descent on 0.5% more than the least fuel", "[pilots]") {
    Scenario scenario = shipped("apollo11");
    const Summary summary = flown_to_success(scenario);
    CHECK(summary.fuel_used_kg < 6872 * 1.0055);
    CHECK(summary.fuel_used_kg > 6872);
    CHECK(summary.time_s < 511.5);
    scenario.errors = kWorstEngine;
    flown_to_success(scenario);
}

TEST_CASE("optimal comes down from 111 km with a short burn, a long coast and a long burn", "[sweep]") {
    const TemporaryFolder folder;
    const Scenario scenario = shipped("apollo11", {"start.y_m=111000", "start.vx_mps=1628.33", "start.x_m=5000000"});
    Flight flight(scenario, {LogTarget{folder / "orbit.csv", false}, 20, true, {}});
    REQUIRE(flight.fly_to_end().outcome == Outcome::Landed);
    std::vector<double> switches_s;
    for (const TelemetryRow& row : flight.rows()) {
        if ((row.throttle > 0.5) != (switches_s.size() % 2 == 1)) switches_s.push_back(row.time_s);
    }
    REQUIRE(switches_s.size() == 4);
    CHECK(switches_s[1] - switches_s[0] < 20);
    CHECK(switches_s[2] - switches_s[1] > 2000);
    CHECK(switches_s[3] - switches_s[2] > 400);

    // The coast is thinned, the record says so, and the flight still verifies.
    CHECK(flight.rows().size() < 20'000);
    const StoredFlight stored = load_flight(folder / "orbit.csv", RecordNeed::Required, {});
    CHECK(stored.record.value().coast_row_period_s == 3);
    CHECK(first_difference(stored) == std::nullopt);
}

TEST_CASE("optimal lands on the small moon from any low orbit, and hops between its pads", "[sweep]") {
    Random random(5);
    const Scenario base = shipped("small-moon", {"pilot.name=optimal"});
    for (int i = 0; i < cases(30, 2); ++i) {
        CAPTURE(i);
        Scenario hop = base;
        hop.start.x_m = base.terrain->pad(i % 6).center_m();
        hop.pilot.pad = (i + 1 + i / 6) % 6;
        if (i % 2 == 1) hop.errors = kWorstEngine;
        CHECK(flown_to_success(hop).pad == hop.pilot.pad);

        Scenario orbit = hop;
        orbit.start.datum = HeightDatum::Zero;
        orbit.start.x_m = random.uniform(0, 9400);
        orbit.start.height_m = base.terrain->peak_m() + random.uniform(25, 500);
        orbit.start.vx_mps = circular_speed_mps(base.world, orbit.start.height_m) * (i % 3 == 0 ? -1 : 1);
        CHECK(flown_to_success(orbit).pad == orbit.pilot.pad);
    }
}

TEST_CASE("Pilots for flat ground say that an orbit is beyond them, and still land from a hover", "[pilots]") {
    const std::string name = GENERATE("pilot.name=simplex", "pilot.name=vertical", "pilot.name=hold");
    const Scenario orbital = shipped("apollo11", {name});
    CHECK(contains(unsuited_because(orbital), "orbital speeds"));
    Flight flight(orbital);
    flight.tick();
    CHECK(contains(flight.pilot().status().trouble, "orbital speeds"));

    const Scenario hover = shipped("small-moon", {name, "start.altitude_m=200"});
    CHECK(unsuited_because(hover).empty());
    flown_to_success(hover);
}

TEST_CASE("rendezvous docks with an engine that is only on or off", "[sweep]") {
    Random random(6);
    const Scenario base = shipped("rendezvous");
    for (int i = 0; i < cases(30, 1); ++i) {
        Scenario scenario = base;
        scenario.target.ahead_m = random.uniform(10'000, 30'000);
        scenario.start.height_m = random.uniform(103'000, 109'000);
        scenario.start.vx_mps += random.uniform(-10, 10);
        scenario.start.vy_mps = random.uniform(-10, 10);
        if (i % 2 == 1) scenario.errors = kWorstEngine;
        CAPTURE(i);
        CHECK(flown_to_success(scenario).outcome == Outcome::Docked);
    }
}

TEST_CASE("rendezvous reaches a far target, ahead or behind, by an orbital transfer", "[sweep]") {
    const int ahead_km = GENERATE(take(cases(4, 1), values({300, -300, 95, -60})));
    Scenario scenario = shipped("rendezvous");
    scenario.target.ahead_m = 1000.0 * ahead_km;
    if (ahead_km % 100 != 0) scenario.errors = kWorstEngine;
    const Summary summary = flown_to_success(scenario);
    // To gain a distance d in a lap of time T takes a burn of d/(3·T), and another to stop. That is 30 m/s for 300 km,
    // and each kilogram gives about 1.06 m/s.
    CHECK(summary.fuel_used_kg < 15 + 1.2 * std::abs(ahead_km) / 10);
}

TEST_CASE("rendezvous docks when one tick of thrust is as great as the docking speed", "[sweep]") {
    Random random(7);
    const Scenario base = shipped("rendezvous", {GENERATE("world.step_s=0.05", "world.step_s=0.1")});
    for (int i = 0; i < cases(60, 1); ++i) {
        Scenario scenario = base;
        scenario.target.ahead_m = random.uniform(-30'000, 30'000);
        scenario.start.vy_mps = random.uniform(-10, 10);
        if (i % 2 == 1) scenario.errors = kWorstEngine;
        CAPTURE(i);
        CHECK(flown_to_success(scenario).outcome == Outcome::Docked);
    }
}

TEST_CASE("rendezvous says when a transfer takes too much fuel or time", "[pilots]") {
    const auto trouble = [](const std::string& change) {
        Flight flight(shipped("rendezvous", {"target.ahead_m=300000", change}));
        flight.tick();
        return flight.pilot().status().trouble;
    };
    CHECK(trouble("start.fuel_fraction=0.15").empty());
    CHECK(contains(trouble("start.fuel_fraction=0.002"), "too little fuel: a transfer"));
    CHECK(contains(trouble("limits.time_s=600"), "too little time"));
}

TEST_CASE("A docking logs the range, and verifies", "[flight]") {
    const TemporaryFolder folder;
    Flight flight(shipped("rendezvous", {"target.ahead_m=300", "start.y_m=110900", "start.vx_mps=1628.4"}),
                  {LogTarget{folder / "dock.csv", false}, 20, false, {}});
    REQUIRE(flight.fly_to_end().outcome == Outcome::Docked);
    const StoredFlight stored = load_flight(folder / "dock.csv", RecordNeed::Required, {});
    CHECK(stored.telemetry.rows.front().target_range_m ==
          Approx(std::hypot(300 * 1849040.0 / 1738090, 100)).epsilon(1e-4));
    CHECK(stored.telemetry.rows.back().target_range_m <= 3);
    CHECK(stored.telemetry.rows.back().target_speed_mps < 0.3);
    CHECK(stored.telemetry.rows.back().status == 3);
    CHECK(first_difference(stored) == std::nullopt);
}

TEST_CASE("rendezvous says when its fuel cannot match the target's speed", "[pilots]") {
    const Summary summary =
        Flight(shipped("rendezvous", {"start.fuel_fraction=0.001", "limits.time_s=20"})).fly_to_end();
    CHECK(contains(summary.pilot_trouble, "too little fuel"));
}

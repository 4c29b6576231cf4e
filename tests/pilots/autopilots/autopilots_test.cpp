#include <set>

#include "lander/flight/flight.hpp"
#include "lander/pilots/roster.hpp"
#include "lander/sim/generated_terrain.hpp"
#include "lander/sim/random.hpp"
#include "lander/sim/tick.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

using namespace lander;
using namespace lander::test;

namespace {

const Logging kInMemory{std::nullopt, 20, true, {}};

Summary flown(const Scenario& scenario) {
    return Flight(scenario).fly_to_end();
}

/// How many of `count` flights land, each on a random terrain of its own and changed by `vary`.
int landings(int count, const std::function<void(Scenario&, Random&)>& vary) {
    const Scenario base = scenario_of({});
    int landed = 0;
    for (int seed = 1; seed <= count; ++seed) {
        Random random(static_cast<std::uint64_t>(seed), 99);
        Scenario scenario = base;
        scenario.world.seed = seed;
        scenario.terrain = std::make_shared<const Terrain>(random_terrain(static_cast<std::uint64_t>(seed)));
        scenario.start.vx_mps = seed % 10 == 0 ? 0 : random.uniform(-40, 40);
        vary(scenario, random);
        const bool safe = flown(scenario).outcome == Outcome::Landed;
        if (!safe) WARN("seed " << seed << " did not land");
        landed += safe ? 1 : 0;
    }
    return landed;
}

void keep_one_pad(Scenario& scenario, Random& random) {
    std::vector<TerrainPoint> points = scenario.terrain->points();
    const double kept_m = scenario.terrain->pad(random.below(5)).left_m;
    for (TerrainPoint& point : points) point.multiplier = point.x_m == kept_m ? point.multiplier : 0;
    scenario.terrain = std::make_shared<const Terrain>(points, 1000);
}

void tumble(Scenario& scenario, Random& random) {
    Start& start = scenario.start;
    start.datum = HeightDatum::Peak;
    start.height_m = random.uniform(250, 600);
    start.x_m = random.uniform(0, 1000);
    start.vy_mps = random.uniform(-15, 15);
    start.angle_deg = random.uniform(-180, 180);
    start.pitch_deg = random.uniform(-40, 40);
    start.roll_rate_dps = random.uniform(-20, 20);
    start.fuel_fraction = random.uniform(0.5, 1);
}

}  // namespace

TEST_CASE("simplex lands the course cases on the nearest pad it can stop at, in its phases", "[pilots]") {
    const std::vector pads{1, 1, 2, 2, 0, 4, 3, 1};
    const std::vector manual_fuel_kg{2878, 2608, 2421, 2736, 2453, 2515, 3252, 3274};
    for (std::size_t i = 0; i < pads.size(); ++i) {
        INFO(kCourseCases[i]);
        Flight flight(shipped(kCourseCases[i]), kInMemory);
        const Summary summary = flight.fly_to_end();
        CHECK(summary.outcome == Outcome::Landed);
        CHECK(summary.pad == pads[i]);
        CHECK_THAT(summary.vy_mps, within(0.015, -0.5));
        CHECK(summary.fuel_used_kg < manual_fuel_kg[i] + 0.5);
        std::vector<Phase> phases;
        std::set<double> braking_throttles;
        for (const TimedCommand& timed : flight.record().commands) {
            if (timed.phase != Phase::Fall && (phases.empty() || phases.back() != timed.phase)) {
                phases.push_back(timed.phase);
            }
            if (timed.phase == Phase::Brake) braking_throttles.insert(timed.command.throttle);
        }
        CHECK(phases == std::vector{Phase::Turn, Phase::Brake, Phase::Straighten, Phase::Vertical});
        CHECK(braking_throttles.size() == 1);
    }
}

TEST_CASE("simplex lands all of 1,000 random terrains", "[sweep]") {
    const int count = cases(1000, 10);
    CHECK(landings(count, [](Scenario&, Random&) {}) == count);
}

TEST_CASE("simplex lands all of 1,000 random terrains with one pad", "[sweep]") {
    const int count = cases(1000, 10);
    CHECK(landings(count, keep_one_pad) == count);
}

TEST_CASE("simplex lands on whichever pad it is given", "[pilots]") {
    for (int pad = 0; pad < 5; ++pad) {
        const Summary summary = flown(shipped("t6", {"pilot.pad=" + std::to_string(pad)}));
        CHECK(summary.outcome == Outcome::Landed);
        CHECK(summary.pad == pad);
    }
}

TEST_CASE("simplex recovers from a tumble, and copes with errors that it is not told of", "[pilots]") {
    const int count = cases(40, 2);
    CHECK(landings(count, [](Scenario& scenario, Random& random) {
              tumble(scenario, random);
              scenario.errors = {random.uniform(0.97, 1.03), 0.98, 0.2, 0.5, 0.05};
          }) == count);
}

TEST_CASE("simplex flies other vehicles, out of a canyon, and from one pad to another", "[pilots]") {
    const auto change = GENERATE(as<std::string>{}, "vehicle.base=trainer", "attitude.model=ideal",
                                 "vehicle.burn_rate_kgps=75", "vehicle.min_throttle=0.4", "vehicle.throttle_lag_s=0.4");
    INFO(change);
    const std::string canyons = "0 0 1\n40 0\n50 300\n300 320\n310 20 2\n326 20\n330 280\n600 250";
    const Summary summary =
        flown(on_terrain(in_space({change, "start.altitude_m=0", "start.x_m=20", "pilot.pad=0"}), canyons));
    CHECK(summary.outcome == Outcome::Landed);
    Scenario hop = on_terrain(in_space({change, "start.altitude_m=0", "start.x_m=20"}), canyons);
    hop.pilot.pad = 1;
    const Summary hopped = flown(hop);
    CHECK(hopped.outcome == Outcome::Landed);
    CHECK(hopped.pad == 1);
}

TEST_CASE("simplex brakes for a wall that it cannot climb, and stops short of a pad beyond its range", "[pilots]") {
    CHECK(flown(on_terrain(in_space({"start.y_m=505", "start.vx_mps=-35"}),
                           "0 0\n100 0 1\n130 0\n200 900\n300 0\n1000 0"))
              .outcome == Outcome::Landed);
    const Summary stranded = flown(on_terrain(in_space({"start.y_m=505", "start.x_m=1e5", "start.fuel_fraction=0.4"}),
                                              "width 200000\n0 0\n100 0 1\n130 0"));
    CHECK(stranded.reasons == std::vector{CrashReason::OffPad});
    CHECK(contains(stranded.pilot_trouble, "too little fuel"));
}

TEST_CASE("simplex learns an engine lag that it was not told of", "[pilots]") {
    CHECK(flown(shipped("t1", {"errors.throttle_lag_s=1"})).outcome == Outcome::Landed);
}

TEST_CASE("vertical holds one throttle from start to contact", "[pilots]") {
    Flight flight(shipped("vertical"), kInMemory);
    CHECK_THAT(flight.fly_to_end().vy_mps, within(0.01, -0.5));
    CHECK(flight.record().commands.size() == 1);
}

TEST_CASE("vertical finds the closed-form throttle when the mass is constant", "[pilots]") {
    Flight flight(shipped("vertical", {"vehicle.unlimited_fuel=true", "start.vy_mps=-30"}), kInMemory);
    CHECK(flight.fly_to_end().outcome == Outcome::Landed);
    CHECK_THAT(flight.rows()[0].throttle, within(1e-6, (1.62 + (900 - 0.25) / 1000) * 60532 / 340000));
}

TEST_CASE("vertical and hold engage in any attitude", "[pilots]") {
    const int count = cases(30, 2);
    const std::string name = GENERATE("vertical", "hold");
    CHECK(landings(count, [&](Scenario& scenario, Random& random) {
              tumble(scenario, random);
              scenario.terrain = std::make_shared<const Terrain>(flat_terrain());
              scenario.pilot.name = name;
              if (name != "hold") return;
              // Hold does not steer, so it keeps the drift that turning upright leaves.
              scenario.limits.horizontal_mps = 100;
          }) == count);
}

TEST_CASE("hold keeps its rate without ringing, and slows for the ground", "[pilots]") {
    Flight flight(shipped("descent", {"start.altitude_m=300"}), kInMemory);
    CHECK_THAT(flight.fly_to_end().vy_mps, within(0.02, -0.5));
    CHECK(flight.fly_to_end().outcome == Outcome::Landed);
    double worst_mps = 0;
    for (const TelemetryRow& row : flight.rows()) {
        if (row.time_s > 5 && row.altitude_m > 12) worst_mps = std::max(worst_mps, std::abs(row.vy_mps + 3));
    }
    CHECK(worst_mps < 0.005);
}

TEST_CASE("a pilot that cannot land says why, and still comes down", "[pilots]") {
    const auto trouble = [](const Scenario& scenario) {
        const Summary summary = flown(scenario);
        CHECK(summary.outcome == Outcome::Crashed);
        return summary.pilot_trouble;
    };
    CHECK(contains(trouble(shipped("t1", {"start.fuel_fraction=0"})), "empty"));
    CHECK(contains(trouble(shipped("t1", {"vehicle.burn_rate_kgps=30"})), "cannot lift"));
    CHECK(contains(trouble(shipped("t1", {"start.vy_mps=-120"})), "too fast"));
    CHECK(contains(trouble(shipped("t1", {"start.x_m=120", "start.altitude_m=15"})), "too near the terrain"));
    CHECK(contains(trouble(shipped("t1", {"attitude.model=free"})), "thrusters are off"));
    CHECK(contains(trouble(shipped("t1", {"vehicle.foot_span_m=40"})), "wide enough"));
    CHECK(contains(trouble(shipped("t1", {"pilot.name=vertical", "start.vx_mps=0"})), "no pad below"));
    CHECK(contains(trouble(shipped("vertical", {"pilot.name=hold", "start.vx_mps=5"})), "does not steer"));
    const Summary padless = flown(on_terrain(shipped("t1"), "0 0\n1000 0"));
    CHECK(contains(padless.pilot_trouble, "no pad"));
    CHECK(padless.reasons == std::vector{CrashReason::OffPad});
}

TEST_CASE("a pilot is not shown the errors", "[pilots]") {
    const auto first_command = [](const Scenario& scenario) {
        return make_pilot("vertical", scenario)->command(initial_state(scenario));
    };
    CHECK(first_command(shipped("vertical", {"errors.thrust_scale=0.5"})) == first_command(shipped("vertical")));
}

TEST_CASE("with unlimited fuel, an empty tank is no bar to landing", "[pilots]") {
    const std::string pilot = GENERATE("simplex", "optimal");
    Flight flight(shipped("t1", {"pilot.name=" + pilot, "vehicle.unlimited_fuel=true", "start.fuel_fraction=0"}));
    CHECK(flight.fly_to_end().outcome == Outcome::Landed);
}

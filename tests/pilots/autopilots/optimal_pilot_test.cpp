#include <glm/geometric.hpp>

#include <cmath>

#include "lander/flight/campaign_flights.hpp"
#include "lander/flight/flight.hpp"
#include "lander/pilots/estimator.hpp"
#include "lander/pilots/landing_plan.hpp"
#include "lander/pilots/roster.hpp"
#include "lander/sim/generated_terrain.hpp"
#include "lander/sim/math.hpp"
#include "lander/sim/random.hpp"
#include "lander/sim/tick.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

using namespace lander;
using namespace lander::test;

namespace {

Summary flown_optimally(Scenario scenario) {
    scenario.pilot.name = "optimal";
    return Flight(scenario).fly_to_end();
}

void require_gentle_landing(const Scenario& scenario, const Summary& summary) {
    INFO(describe(summary, scenario.limits));
    REQUIRE(summary.outcome == Outcome::Landed);
    if (scenario.pilot.pad) REQUIRE(summary.pad == scenario.pilot.pad);
    REQUIRE(std::abs(summary.vy_mps) <= 1);
    REQUIRE(std::abs(summary.vx_mps) <= 0.5);
}

/// A random terrain, start and pad.
Scenario drawn(Scenario scenario, Random& random) {
    scenario.world.seed = random.below(1'000'000);
    scenario.terrain = std::make_shared<const Terrain>(random_terrain(static_cast<std::uint64_t>(scenario.world.seed)));
    scenario.start.x_m = random.uniform(0, 1000);
    scenario.start.vx_mps = random.uniform(-40, 40);
    scenario.pilot.pad = random.below(5);
    return scenario;
}

Errors corner_of_errors(int corner) {
    return {(corner & 1) != 0 ? 0.97 : 1.03, (corner & 2) != 0 ? 0.98 : 1.02, (corner & 4) != 0 ? 0.2 : 0, 0.5, 0.05};
}

}  // namespace

TEST_CASE("optimal flies the course cases on 0.7% more than the least fuel", "[pilots]") {
    // From tests/reference/least_fuel.py. Each bound is the largest figure that rounds to the manual's.
    constexpr std::array kPads{1, 1, 2, 2, 0, 4, 3, 1};
    constexpr std::array kLeast_kg{2534, 2285, 2154, 2470, 2121, 2190, 2847, 2855};
    double mean_excess = 0;
    for (std::size_t i = 0; i < kCourseCases.size(); ++i) {
        Scenario scenario = shipped(kCourseCases[i]);
        scenario.pilot.pad = kPads[i];
        const Summary summary = flown_optimally(scenario);
        require_gentle_landing(scenario, summary);
        CHECK_THAT(summary.vy_mps, within(0.015, -0.5));
        const double excess = summary.fuel_used_kg / kLeast_kg[i] - 1;
        CHECK(excess < 0.0095);
        CHECK(excess > 0);
        mean_excess += excess / 8;

        scenario.errors = corner_of_errors(static_cast<int>(i));
        require_gentle_landing(scenario, flown_optimally(scenario));
    }
    CHECK(mean_excess < 0.0075);
}

TEST_CASE("optimal flies what it planned, on terrains that it has not seen", "[sweep]") {
    Random random(11);
    const Scenario base = scenario_of({});
    for (int i = 0; i < cases(200, 4); ++i) {
        Scenario scenario = drawn(base, random);
        CAPTURE(i);
        const Summary summary = flown_optimally(scenario);
        require_gentle_landing(scenario, summary);
        scenario.pilot.thrust_margin = 0;
        REQUIRE(summary.fuel_used_kg < 1.03 * first_plan(scenario, scenario.pilot.pad).plan.value().fuel_kg);
    }
}

TEST_CASE("optimal lands at thrust-to-weight from 1.3 to 6 and lags to 0.3 s", "[sweep]") {
    Random random(12);
    const Scenario base = scenario_of({});
    for (const double thrust_to_weight : {1.3, 2.0, 3.5, 6.0}) {
        for (int i = 0; i < cases(24, 2); ++i) {
            Scenario scenario = drawn(base, random);
            Vehicle& vehicle = scenario.vehicle;
            vehicle.burn_rate_kgps = thrust_to_weight * 1.62 * vehicle.mass_kg(vehicle.fuel_kg) / vehicle.exhaust_mps;
            (i % 2 == 0 ? vehicle.throttle_lag_s : scenario.errors.throttle_lag_s) = 0.3 - 0.15 * (i % 3);
            CAPTURE(thrust_to_weight, i);
            require_gentle_landing(scenario, flown_optimally(scenario));
        }
    }
}

TEST_CASE("optimal lands among 2 km peaks from 100 m/s the wrong way", "[sweep]") {
    Random random(13);
    const Scenario base = scenario_of({"start.above_peak_m=200"});
    for (int i = 0; i < cases(40, 2); ++i) {
        Scenario scenario = drawn(base, random);
        std::vector<TerrainPoint> points = scenario.terrain->points();
        for (TerrainPoint& point : points) point = {7 * point.x_m, 8.7 * point.y_m, point.multiplier};
        scenario.terrain = std::make_shared<const Terrain>(points, 7000);
        scenario.start.x_m *= 7;
        const double to_pad_m = scenario.terrain->offset_m(
            scenario.start.x_m, scenario.terrain->pad(scenario.pilot.pad.value()).center_m());
        scenario.start.vx_mps = std::copysign(100, -to_pad_m);
        scenario.errors = corner_of_errors(i);
        CAPTURE(i);
        require_gentle_landing(scenario, flown_optimally(scenario));
    }
}

TEST_CASE("optimal does not trust a measurement from a very short first burn", "[pilots]") {
    // In these dispersed runs it is 3.5% or more too hopeful, and the whole margin would not make that good.
    const Campaign campaign = load_campaign(read_settings(find_file(kScenarios, "dispersed", {}, "test")), {});
    const Scenario scenario = scenario_for_run(campaign, GENERATE(18868, 24112, 25442, 55745));
    require_gentle_landing(scenario, flown_optimally(scenario));
}

TEST_CASE("optimal plans its way into canyons, down cliffs and over spikes", "[pilots]") {
    const std::string terrain = GENERATE(
        as<std::string>(), "width 1000\n0 250\n480 250\n480 50 2\n520 50\n520 250\n",
        "width 1000\n0 300\n492 300\n492 0 2\n507 0\n900 20\n", "width 1000\n0 200\n492 200\n492 0 2\n507 0\n507 200\n",
        "width 1000\n0 0\n400 0\n401 650\n402 0\n485 0 1\n515 0\n600 0\n601 700\n602 0\n");
    const int x_m = GENERATE(200, 800);
    Scenario scenario = on_terrain(scenario_of({"start.y_m=450", "start.vx_mps=15"}), terrain);
    scenario.start.x_m = x_m;
    CAPTURE(terrain, x_m);
    const Planning planning = first_plan(scenario, 0);
    REQUIRE(planning.plan);
    const Summary summary = flown_optimally(scenario);
    require_gentle_landing(scenario, summary);
    CHECK(summary.fuel_used_kg < 1.06 * planning.plan->fuel_kg);
}

TEST_CASE("optimal flies other vehicles, and from awkward starts", "[pilots]") {
    using Assignments = std::vector<std::string>;
    const Assignments settings = GENERATE(
        Assignments{"vehicle.base=trainer"}, Assignments{"attitude.model=ideal"}, Assignments{"vehicle.min_throttle=1"},
        Assignments{"vehicle.min_throttle=0.2", "vehicle.restartable=false"}, Assignments{"world.step_s=0.1"},
        Assignments{"errors.thrust_scale=0.6"},
        Assignments{"world.terrain=flat", "start.altitude_m=2", "start.vx_mps=20"}, Assignments{"start.vy_mps=100"},
        Assignments{"start.angle_deg=170", "start.pitch_deg=70", "start.roll_rate_dps=60", "start.altitude_m=800"},
        Assignments{"world.terrain=t4", "start.x_m=230", "start.altitude_m=0", "start.vx_mps=0", "pilot.pad=3"});
    CAPTURE(settings);
    const Scenario scenario = scenario_of(settings);
    require_gentle_landing(scenario, flown_optimally(scenario));
}

TEST_CASE("optimal takes a new pad in flight, and diverts from one out of range", "[pilots]") {
    const std::string terrain = "width 9000\n0 0\n485 0 1\n515 0\n1500 0 2\n1515 0\n";
    const bool has_fuel = GENERATE(true, false);
    const Scenario scenario = on_terrain(scenario_of({"start.x_m=500", "start.vx_mps=0", "pilot.pad=0",
                                                      has_fuel ? "start.fuel_fraction=1" : "start.fuel_fraction=0.06"}),
                                         terrain);
    std::unique_ptr<Pilot> owned = make_pilot("optimal", scenario);
    Pilot& pilot = *owned;
    Flight flight(scenario, std::move(owned));
    while (flight.state().time_s < 8) flight.tick();
    CHECK_FALSE(pilot.retarget(2));
    REQUIRE(pilot.retarget(1));
    const Summary summary = flight.fly_to_end();
    CHECK(summary.outcome == Outcome::Landed);
    CHECK(summary.pad == (has_fuel ? 1 : 0));
    CHECK(pilot.status().diverted_from == (has_fuel ? std::nullopt : std::optional(1)));
}

TEST_CASE("With too little fuel, optimal says so, and spends it all just above the ground", "[pilots]") {
    const Scenario scenario = scenario_of({"world.terrain=flat", "start.vx_mps=0", "start.fuel_fraction=0.02"});
    const Summary summary = flown_optimally(scenario);
    CHECK(summary.outcome == Outcome::Crashed);
    CHECK(contains(summary.pilot_trouble, "too little fuel"));
    // An impulse at the ground would leave this much of the fall's speed. The burn takes 2.5 s, in which gravity adds
    // less than 4 m/s.
    const double least_mps = std::sqrt(2 * 1.62 * 500) - 1700 * std::log(36032.0 / 35532);
    CHECK(-summary.vy_mps > least_mps);
    CHECK(-summary.vy_mps < least_mps + 2);
}

TEST_CASE("With too little thrust, optimal says so, and burns all the way", "[pilots]") {
    const Summary summary = flown_optimally(scenario_of({"world.terrain=flat", "start.vx_mps=0", "start.vy_mps=-90"}));
    CHECK(contains(summary.pilot_trouble, "falling too fast"));
    CHECK(summary.fuel_used_kg == Approx(200 * summary.time_s).epsilon(0.01));
}

TEST_CASE("The estimator learns the engine from a short burn, through noise", "[pilots]") {
    Scenario scenario = in_space();
    Estimator estimator(scenario);
    scenario.errors = corner_of_errors(7);
    State state = initial_state(scenario);
    State estimate;
    while (state.tick < 300) {
        estimate = estimator.update(observe(scenario, state));
        if (state.tick == 100 || state.tick == 250) CHECK(estimator.knows_engine() == (state.tick == 250));
        if (state.tick == 299) break;
        state = step(scenario, state, estimator.note({state.tick >= 100 ? 1.0 : 0.0, {}, false, {}}));
    }
    CHECK(estimator.model().vehicle.throttle_lag_s == Approx(0.2));
    CHECK(estimator.model().vehicle.burn_rate_kgps == Approx(194));
    CHECK(estimator.model().errors.exhaust_scale == Approx(0.98).epsilon(0.003));
    CHECK(glm::length(estimate.position_m - state.position_m) < 0.15);
    CHECK(glm::length(estimate.velocity_mps - state.velocity_mps) < 0.03);
}

// Vehicles and starts at the edge of what can be landed.
#include <cmath>
#include <set>

#include "lander/flight/campaign_flights.hpp"
#include "lander/flight/flight.hpp"
#include "lander/pilots/handling.hpp"
#include "lander/pilots/landing_plan.hpp"
#include "lander/pilots/roster.hpp"
#include "lander/pilots/trouble.hpp"
#include "lander/sim/tick.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

using namespace lander;
using namespace lander::test;

namespace {

Summary flown_by(const std::string& pilot, const Scenario& scenario) {
    return Flight(scenario, make_pilot(pilot, scenario)).fly_to_end();
}

Summary landed_by(const std::string& pilot, const Scenario& scenario) {
    Summary summary = flown_by(pilot, scenario);
    INFO(pilot + ": " + describe(summary, scenario.limits));
    REQUIRE(summary.outcome == Outcome::Landed);
    return summary;
}

Campaign campaign_with(const std::string& name, const std::vector<std::string>& assignments = {}) {
    Settings settings = read_settings(find_file(kScenarios, name, {}, "test"));
    for (const std::string& assignment : assignments) settings.push_back(parse_assignment(assignment));
    return load_campaign(settings);
}

/// Ramanan and Lal's: 300 kg, with 440 N that is never off, from the low point of a 100 by 15 km orbit.
Scenario small_lander(std::vector<std::string> changes = {}) {
    changes.insert(changes.begin(), {"world.terrain=flat", "world.radius_m=1738000", "world.gravity_mps2=1.6231",
                                     "vehicle.dry_mass_kg=100", "vehicle.fuel_kg=200", "vehicle.thrust_n=440",
                                     "vehicle.isp_s=310", "vehicle.turn_fuel_kgprad=0", "vehicle.min_throttle=1",
                                     "vehicle.restartable=false", "attitude.model=ideal", "start.y_m=15000",
                                     "start.vx_mps=1692.04", "start.angle_deg=90", "pilot.thrust_margin=0"});
    return scenario_of(changes);
}

}  // namespace

TEST_CASE("A lag costs optimal little fuel, whether it is told of it or not", "[pilots]") {
    const std::string name = GENERATE("t2", "t6");
    const Summary prompt = landed_by("optimal", shipped(name));
    for (const char* lag : {"vehicle.throttle_lag_s=1.2", "vehicle.throttle_lag_s=1.5", "vehicle.throttle_lag_s=3",
                            "errors.throttle_lag_s=2"}) {
        CAPTURE(name, lag);
        const Summary lagging = landed_by("optimal", shipped(name, {lag}));
        CHECK(lagging.fuel_used_kg < 1.04 * prompt.fuel_used_kg);
        CHECK_THAT(lagging.vy_mps, within(0.1, -0.5));
    }
}

TEST_CASE("Both pilots land with little thrust to spare, an engine that is never off, or a low start", "[sweep]") {
    using Assignments = std::vector<std::string>;
    const auto [changes, named_run] = GENERATE(table<Assignments, int>(
        {{{"world.gravity_mps2=5.117", "start.fuel_fraction=1", "dispersions.start.vy_mps={uniform=[-3,3]}"}, 37},
         {{"vehicle.restartable=false", "vehicle.min_throttle=0.25"}, 14},
         {{"dispersions.start.above_peak_m={uniform=[50,200]}"}, 698},
         {{"dispersions.vehicle.throttle_lag_s={uniform=[0,3]}", "vehicle.min_throttle=0.3"}, 0}}));
    const Campaign campaign = campaign_with("dispersed", changes);
    for (int i = 0; i < cases(100, 1); ++i) {
        const int run = i == 0 ? named_run : i - 1;
        CAPTURE(changes, run);
        const Scenario scenario = scenario_for_run(campaign, run);
        CHECK(landed_by("optimal", scenario).tilt_deg < 2);
        if (i < cases(8, 1)) landed_by("simplex", scenario);
    }
}

TEST_CASE("simplex lands on a tank that is too small for its own way", "[pilots]") {
    const Scenario mars =
        on_terrain(scenario_of({"world.gravity_mps2=3.711", "vehicle.dry_mass_kg=19450", "vehicle.fuel_kg=550",
                                "vehicle.burn_rate_kgps=4", "vehicle.exhaust_mps=20000", "vehicle.turn_rate_radps=0.26",
                                "vehicle.turn_fuel_kgprad=0", "attitude.model=ideal", "start.x_m=2500",
                                "start.y_m=2700", "start.vx_mps=0"}),
                   "width 7000\n0 600\n2500 1200\n4000 200 1\n5400 200\n6500 700\n");
    landed_by("simplex", mars);
}

TEST_CASE("optimal lands from orbit on an engine that cannot at first bear its weight", "[pilots]") {
    const Scenario anywhere = small_lander();
    CHECK(physical_trouble(anywhere, initial_state(anywhere)).empty());
    // The published least is about 146.5 kg, for a landing at rest.
    CHECK(first_plan(anywhere, std::nullopt).plan.value().fuel_kg == Approx(146.5).epsilon(0.005));
    CHECK(landed_by("optimal", anywhere).fuel_used_kg == Approx(146.5).epsilon(0.005));

    const TemporaryFolder folder;
    const Path site = folder.write("site.ter", "width 4000\nradius 1738000\n0 0\n1950 0 1\n2050 0\n");
    const Scenario one_site = small_lander({"world.terrain='" + site.string() + "'", "start.x_m=-898000"});
    CHECK(landed_by("optimal", one_site).fuel_used_kg < 148);
}

TEST_CASE("A plan is hurried to meet the time limit, and says so", "[pilots]") {
    const LandingPlan free = first_plan(shipped("t1"), 1).plan.value();
    CHECK(free.time_fit == TimeFit::Free);
    REQUIRE(free.path.end_s() > 33);

    const Scenario hurried = shipped("t1", {"limits.time_s=31", "pilot.pad=1"});
    CHECK(first_plan(hurried, 1).plan.value().time_fit == TimeFit::Shaped);
    CHECK(landed_by("optimal", hurried).fuel_used_kg > free.fuel_kg);

    const Scenario hopeless = shipped("t1", {"limits.time_s=10"});
    CHECK(first_plan(hopeless, 1).plan.value().time_fit == TimeFit::Late);
    CHECK(trouble_code(flown_by("optimal", hopeless)) == "time");
}

TEST_CASE("Over the wide scenario, optimal lands what simplex does, and each failure has a known cause", "[sweep]") {
    const Campaign campaign = campaign_with("wide");
    int landings = 0;
    constexpr int kRuns = cases(120, 2);
    for (int run = 0; run < kRuns; ++run) {
        CAPTURE(run);
        const Scenario scenario = scenario_for_run(campaign, run);
        const Summary optimal = flown_by("optimal", scenario);
        landings += optimal.succeeded() ? 1 : 0;
        if (optimal.succeeded()) continue;
        const Summary simplex = flown_by("simplex", scenario);
        CHECK_FALSE(simplex.succeeded());
        const std::set<std::string_view> causes{"fuel", "terrain", "too_fast", "no_path", "throttle", "weak_engine"};
        for (const Summary& summary : {optimal, simplex}) CHECK(causes.contains(trouble_code(summary)));
    }
    CHECK(landings >= kRuns * 7 / 10);
}

TEST_CASE("Each kind of failure has its code", "[pilots]") {
    using Assignments = std::vector<std::string>;
    const auto [pilot, changes, code] = GENERATE(table<std::string, Assignments, std::string>({
        {"optimal", {"start.fuel_fraction=0.01"}, "fuel"},
        {"simplex", {"start.fuel_fraction=0"}, "fuel"},
        {"optimal", {"vehicle.burn_rate_kgps=30"}, "weak_engine"},
        {"vertical", {"vehicle.restartable=false", "vehicle.min_throttle=0.5", "limits.time_s=20"}, "strong_idle"},
        {"optimal", {"attitude.model=free"}, "attitude"},
        {"optimal", {"attitude.kp=0", "attitude.kd=0", "start.roll_rate_dps=200"}, "attitude"},
        {"optimal", {"vehicle.base=apollo", "start.roll_rate_dps=200"}, "attitude"},
        {"optimal", {"start.vy_mps=-120"}, "too_fast"},
        {"optimal", {"start.x_m=120", "start.altitude_m=15", "start.vx_mps=60"}, "terrain"},
        {"optimal", {"vehicle.foot_span_m=40"}, "no_pad"},
        {"hold", {"start.altitude_m=100"}, "wrong_pilot"},
        {"rendezvous", {}, "wrong_pilot"},
        {"simplex", {"limits.time_s=5"}, "time"},
    }));
    CAPTURE(pilot, changes);
    const Summary summary = flown_by(pilot, shipped("t1", changes));
    INFO(summary.pilot_trouble);
    REQUIRE_FALSE(summary.succeeded());
    CHECK(trouble_code(summary) == code);
}

TEST_CASE("A failure that the pilot did not foresee is given its cause", "[pilots]") {
    Scenario scenario = shipped("t1", {"errors.thrust_scale=0.9"});
    Summary summary;
    summary.outcome = Outcome::Crashed;
    State end = initial_state(scenario);
    CHECK(unforeseen_trouble(scenario, end, summary) ==
          "it strayed from its intended path, on an engine 10% weaker than stated");
    end.fuel_kg = 0;
    CHECK(trouble_code(unforeseen_trouble(scenario, end, summary)) == "fuel");
    summary.reasons = {CrashReason::Collision};
    CHECK(trouble_code(unforeseen_trouble(scenario, end, summary)) == "traffic");
    CHECK(trouble_code("lost") == "other");
    CHECK(trouble_code("").empty());
}

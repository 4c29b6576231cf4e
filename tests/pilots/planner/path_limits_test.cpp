// The constraints on the path, measured on the flight and not on the plan.
#include <algorithm>
#include <cmath>

#include "lander/flight/campaign_flights.hpp"
#include "lander/flight/flight.hpp"
#include "lander/pilots/landing_plan.hpp"
#include "lander/pilots/roster.hpp"
#include "lander/sim/math.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

using namespace lander;
using namespace lander::test;

namespace {

/// The worst of a flight, for each constraint.
struct FlownPath {
    double fuel_kg = 0;
    double slope_deg = 90;
    double vertical_tilt_deg = 0;
    double vertical_drift_mps = 0;
    double clearance_m = 1e9;
};

/// The slope is measured within `range_m` of the touchdown.
FlownPath flown_path(const Scenario& scenario, double range_m = 1e9) {
    Flight flight(scenario, make_pilot("optimal", scenario));
    std::vector<State> states;
    while (!flight.ended()) {
        flight.tick();
        states.push_back(flight.state());
    }
    REQUIRE(flight.fly_to_end().outcome == Outcome::Landed);
    FlownPath path{states.back().fuel_used_kg};
    for (const State& state : states) {
        const double out_m = std::abs(state.downrange_m - states.back().downrange_m);
        const double up_m = state.position_m.y - states.back().position_m.y;
        if (std::hypot(out_m, up_m) > 1 && out_m < range_m)
            path.slope_deg = std::min(path.slope_deg, degrees(std::atan2(up_m, out_m)));
        if (out_m > scenario.pilot.clearance_m)
            path.clearance_m = std::min(path.clearance_m, altitude_m(scenario, state));
        if (up_m >= scenario.pilot.vertical_from_m) continue;
        path.vertical_tilt_deg = std::max(path.vertical_tilt_deg, degrees(tilt_rad(state.attitude)));
        path.vertical_drift_mps = std::max(path.vertical_drift_mps, std::abs(state.velocity_mps.x));
    }
    return path;
}

}  // namespace

TEST_CASE("Under a glide slope that binds, optimal is within a few percent of the least fuel", "[pilots]") {
    // From tests/reference/least_fuel.py. Each bound is the largest figure that rounds to the manual's.
    const auto [name, least_kg, most_excess] =
        GENERATE(table<std::string, double, double>({{"t1", 3246, 0.0385}, {"t2", 3149, 0.0125}}));
    const FlownPath path = flown_path(shipped(name, {"pilot.pad=0", "pilot.glide_slope_deg=70"}));
    CHECK(path.slope_deg >= 70);
    CHECK(path.fuel_kg < (1 + most_excess) * least_kg);
    CHECK(path.fuel_kg > least_kg);
}

TEST_CASE("optimal keeps all three constraints from dispersed starts", "[sweep]") {
    Settings settings = read_settings(find_file(kScenarios, "dispersed", {}, "test"));
    for (const char* limit : {"pilot.glide_slope_deg=35", "pilot.vertical_from_m=20", "pilot.clearance_m=100"})
        settings.push_back(parse_assignment(limit));
    const Campaign campaign = load_campaign(settings);
    for (int run = 0; run < cases(100, 1); ++run) {
        CAPTURE(run);
        const FlownPath path = flown_path(scenario_for_run(campaign, run));
        CHECK(path.slope_deg > 34.9);
        CHECK(path.vertical_tilt_deg < 1);
        CHECK(path.vertical_drift_mps < 0.2);
        CHECK(path.clearance_m > 100);
    }
}

TEST_CASE("From orbit the slope is held for the last part, and the other two in full", "[pilots]") {
    const std::string terrain = GENERATE("world.terrain=tranquility", "world.terrain=flat");
    const Scenario scenario = shipped(
        "apollo11", {terrain, "pilot.glide_slope_deg=15", "pilot.vertical_from_m=70", "pilot.clearance_m=1000"});
    const LandingPlan plan = first_plan(scenario, 0).plan.value();
    REQUIRE(plan.keeps_path_limits);
    // From half of the start's height.
    const double range_m = plan.problem.path_limits.slope_range_m;
    CHECK(range_m == Approx(7620 / std::tan(radians(15))).epsilon(0.01));
    const FlownPath path = flown_path(scenario, range_m);
    CHECK(path.slope_deg >= 15);
    CHECK(path.vertical_tilt_deg < 1);
    CHECK(path.clearance_m >= 1000);
}

TEST_CASE("Constraints that the fuel does not allow are given up, and not the landing", "[pilots]") {
    const Scenario scenario = shipped("t1", {"pilot.vertical_from_m=3000", "start.fuel_fraction=0.1"});
    CHECK_FALSE(first_plan(scenario, std::nullopt).plan.value().keeps_path_limits);
    CHECK(flown_path(scenario).fuel_kg < 2500);
}

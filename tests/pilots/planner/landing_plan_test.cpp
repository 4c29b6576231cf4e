#include "lander/pilots/landing_plan.hpp"

#include <algorithm>
#include <cmath>

#include "support/catch.hpp"
#include "support/support.hpp"

using namespace lander;
using namespace lander::planner;
using namespace lander::test;

namespace {

LandingPlan plan_for(const Scenario& scenario) {
    Planning planning = first_plan(scenario, scenario.pilot.pad);
    INFO(planning.trouble);
    REQUIRE(planning.plan);
    return *planning.plan;
}

Scenario straight_down(std::vector<std::string> settings) {
    settings.insert(settings.end(),
                    {"world.terrain=flat", "start.vx_mps=0", "pilot.thrust_margin=0", "pilot.touchdown_mps=0.001"});
    return scenario_of(settings);
}

}  // namespace

TEST_CASE("The planner gives PSOPT's moon landing", "[pilots]") {
    const LandingPlan plan = plan_for(
        straight_down({"world.gravity_mps2=1", "start.altitude_m=1", "start.vy_mps=-0.783", "vehicle.dry_mass_kg=0.2",
                       "vehicle.fuel_kg=0.8", "vehicle.exhaust_mps=2.349", "vehicle.burn_rate_kgps=0.522349936"}));
    REQUIRE(plan.path.burns().size() == 1);
    CHECK(plan.path.burns()[0].start_s == Approx(0.23925911).epsilon(1e-5));
    CHECK(plan.path.end_s() == Approx(1.39680809).epsilon(3.5e-4));
    CHECK(plan.fuel_kg * 2.349 == Approx(1.42031260).epsilon(4.2e-4));
}

TEST_CASE("The planner gives the best play of Storer's 1969 game", "[pilots]") {
    // Miles in metres. Only the ratios of the masses matter, so pounds stand as they are.
    const LandingPlan plan =
        plan_for(straight_down({"world.gravity_mps2=1.609344", "start.altitude_m=193121.28", "start.vy_mps=-1609.344",
                                "vehicle.dry_mass_kg=16500", "vehicle.fuel_kg=16000", "vehicle.exhaust_mps=2896.8192",
                                "vehicle.burn_rate_kgps=200"}));
    REQUIRE(plan.path.burns().size() == 1);
    CHECK(plan.path.burns()[0].start_s == Approx(71.712356).epsilon(2e-6));
    CHECK(plan.path.end_s() == Approx(148.353582).epsilon(2e-6));
    CHECK(plan.spare_kg == Approx(671.755).epsilon(5e-5));
}

TEST_CASE("The planner gives Açıkmeşe and Ploen's landing, which grazes the ground", "[pilots]") {
    const Scenario scenario = shipped("mars-divert");
    const LandingPlan plan = plan_for(scenario);
    CHECK(plan.fuel_kg == Approx(390.4).epsilon(0.003));
    CHECK(plan.path.burns().size() == 2);
    double lowest_m = 1e9;
    for (int second = 20; second < 50; ++second) lowest_m = std::min(lowest_m, plan.path.point_at(second).position_m.y);
    CHECK(lowest_m > scenario.vehicle.center_height_m);
    CHECK(lowest_m < 6);
}

TEST_CASE("A plan is bang-bang, keeps to the turn rate and torque, and ends upright", "[pilots]") {
    const Scenario scenario = shipped(GENERATE(from_range(kCourseCases)));
    const Trajectory path = plan_for(scenario).path;
    const Vehicle& vehicle = scenario.vehicle;
    for (std::size_t k = 0; k < path.legs.size(); ++k) {
        CHECK((path.legs[k].throttle == 0 || path.legs[k].throttle > 0.9));
        CHECK(std::abs(path.knots[k].rate_radps) <= vehicle.turn_rate_radps);
        const double radps2 = (path.knots[k + 1].rate_radps - path.knots[k].rate_radps) / path.legs[k].duration_s;
        CHECK(std::abs(radps2) * vehicle.inertia_kgm2.z <= vehicle.max_torque_nm().z);
    }
    CHECK(path.knots.back().angle_rad == 0);
    CHECK(path.knots.back().velocity_mps.y == Approx(-0.5).margin(0.01));
}

TEST_CASE("A plan goes round the world the way that is cheaper", "[pilots]") {
    const std::string terrain = "width 1000\n0 0\n40 0 1\n70 0\n";
    const auto travel_m = [&](const std::string& speed) {
        const Trajectory path = plan_for(on_terrain(scenario_of({"start.x_m=500", speed}), terrain)).path;
        return path.knots.back().position_m.x - path.knots.front().position_m.x;
    };
    CHECK(travel_m("start.vx_mps=25") == Approx(555).margin(6));
    // Too fast to be worth stopping for the first time that the pad comes round.
    CHECK(travel_m("start.vx_mps=65") == Approx(1555).margin(6));
    CHECK(travel_m("start.vx_mps=-5") == Approx(-445).margin(6));
}

TEST_CASE("With no pad asked for, the plan is for the best score in range", "[pilots]") {
    const std::string terrain = "width 9000\n0 0\n485 0 1\n515 0\n1500 0 2\n1515 0\n";
    const auto planned = [&](const std::string& fuel) {
        return first_plan(on_terrain(scenario_of({"start.x_m=500", "start.vx_mps=0", fuel}), terrain), std::nullopt);
    };
    CHECK(planned("start.fuel_fraction=1").plan.value().pad() == 1);
    CHECK(planned("start.fuel_fraction=0.06").plan.value().pad() == 0);
    const Planning dry = planned("start.fuel_fraction=0.02");
    CHECK_FALSE(dry.plan);
    CHECK(contains(dry.trouble, "too little fuel: pad 0 takes"));
}

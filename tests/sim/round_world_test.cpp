#include <glm/geometric.hpp>

#include <cmath>

#include "lander/io/scenario_loader.hpp"
#include "lander/sim/math.hpp"
#include "lander/sim/orbit.hpp"
#include "lander/sim/round_terrain.hpp"
#include "lander/sim/target.hpp"
#include "lander/sim/tick.hpp"
#include "lander/sim/verdict.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

using namespace lander;
using namespace lander::test;

namespace {

constexpr double kLuminaryRadius_m = 1738090;
constexpr double kMu = 1.622922 * kLuminaryRadius_m * kLuminaryRadius_m;

Scenario round_world(const std::string& radius, std::vector<std::string> settings) {
    settings.insert(settings.begin(), {"world.terrain=flat", "world.radius_m=" + radius, "attitude.model=free"});
    return scenario_of(settings);
}

double energy_jpkg(const Scenario& scenario, const State& state) {
    const double radius_m = scenario.world.radius_m;
    return glm::dot(state.velocity_mps, state.velocity_mps) / 2 -
           scenario.world.gravity_mps2 * square(radius_m) / (radius_m + state.position_m.y);
}

}  // namespace

TEST_CASE("An orbit closes after Kepler's period, and keeps its energy", "[sim]") {
    const Scenario scenario =
        round_world("1738090", {"world.gravity_mps2=1.622922", "start.y_m=15240", "start.vx_mps=1694.7"});
    const State start = initial_state(scenario);
    const double axis_m = 1 / (2 / (kLuminaryRadius_m + 15240) - square(1694.7) / kMu);
    const double period_s = 2 * kPi * std::sqrt(std::pow(axis_m, 3) / kMu);
    CHECK(Orbit(scenario.world, start.position_m, start.velocity_mps).period_s().value() ==
          Approx(period_s).epsilon(1e-12));

    State state = fly(scenario, start, {}, period_s);
    const double late_s = state.time_s - period_s;
    CHECK(state.downrange_m - late_s * 1694.7 * kLuminaryRadius_m / (kLuminaryRadius_m + 15240) ==
          Approx(2 * kPi * kLuminaryRadius_m).epsilon(0).margin(1e-3));
    CHECK(state.position_m.y == Approx(15240).epsilon(0).margin(6.5e-8));
    // It has not turned in space, so it has turned once against the horizon.
    CHECK(std::abs(roll_angle_rad(state.attitude)) < 1e-4);

    state = fly(scenario, state, {}, cases(9, 0) * period_s);
    CHECK(std::abs(energy_jpkg(scenario, state) / energy_jpkg(scenario, start) - 1) < 1e-10);
}

TEST_CASE("A body that is not turning keeps its direction in space, and the ideal model its angle", "[sim]") {
    Scenario scenario = round_world("1500", {"start.y_m=200", "start.vx_mps=46"});
    State state = fly(scenario, {}, 30);
    CHECK(roll_angle_rad(state.attitude) == Approx(state.downrange_m / 1500));
    scenario.attitude.model = AttitudeModel::Ideal;
    CHECK(roll_angle_rad(fly(scenario, {}, 30).attitude) == 0);
}

TEST_CASE("With no gravity, a burn on a round world is a straight line in space", "[sim]") {
    const Scenario scenario = round_world("1000", {"world.gravity_mps2=0", "start.y_m=100", "start.vx_mps=0",
                                                   "start.angle_deg=-90", "vehicle.unlimited_fuel=true"});
    const State state = fly(scenario, {1, {}, false, {}}, 20);
    const double run_m = 0.5 * 340000 / 60532 * 400;
    CHECK(state.downrange_m == Approx(1000 * std::atan2(run_m, 1100)).epsilon(1e-7));
    CHECK(state.position_m.y == Approx(std::hypot(run_m, 1100) - 1000).epsilon(1e-7));
}

TEST_CASE("A conic of any shape is where the tick takes the lander", "[sim]") {
    const double escape_mps = std::sqrt(2 * 1.62 * 1500 * 1500 / 2500);
    const glm::dvec2 velocity_mps = GENERATE_COPY(glm::dvec2(38.2, 0), glm::dvec2(-30, 20), glm::dvec2(escape_mps, 0),
                                                  glm::dvec2(70, -20), glm::dvec2(0, 30), glm::dvec2(0, 90));
    Scenario scenario = round_world("1500", {"start.y_m=1000"});
    scenario.start.vx_mps = velocity_mps.x;
    scenario.start.vy_mps = velocity_mps.y;
    const State start = initial_state(scenario);
    const Orbit orbit(scenario.world, start.position_m, start.velocity_mps);
    const Orbit::Point point = orbit.at(50);
    scenario.world.step_s = point.time_s / 4000;
    const State end = fly(scenario, start, {}, point.time_s);
    CAPTURE(velocity_mps.x, velocity_mps.y);
    CHECK(glm::length(point.position_m) == Approx(1500 + end.position_m.y).epsilon(1e-9));
    CHECK(orbit.ground_x_m(point.position_m) == Approx(start.position_m.x + end.downrange_m).epsilon(1e-9));
    CHECK(glm::length(orbit.at(orbit.periapsis_anomaly()).position_m) == Approx(orbit.periapsis_m()).margin(1e-6));
}

TEST_CASE("The impact that a conic foretells is the one that happens", "[sim]") {
    const glm::dvec2 velocity_mps =
        GENERATE(glm::dvec2(0, 0), glm::dvec2(0, 30), glm::dvec2(40, 0), glm::dvec2(-25, 25), glm::dvec2(20, -90));
    Scenario scenario = round_world("1500", {"start.y_m=300", "attitude.model=ideal"});
    scenario.start.vx_mps = velocity_mps.x;
    scenario.start.vy_mps = velocity_mps.y;
    const OrbitImpact impact = coast_impact(scenario, initial_state(scenario)).value();
    const State end = fly(scenario, {}, 1000);
    CHECK(impact.time_s == Approx(end.time_s).margin(1e-3));
    CHECK(impact.x_m == Approx(end.position_m.x).margin(0.05));

    for (const char* speed : {"start.vx_mps=46", "start.vy_mps=100"}) {
        const Scenario clear = round_world("1500", {"start.y_m=300", speed});
        CHECK_FALSE(coast_impact(clear, initial_state(clear)));
    }
}

TEST_CASE("Terrains span a round world, and a narrow one keeps its place in it", "[sim]") {
    for (const char* radius : {"100", "1500", "1738090"}) {
        const Scenario scenario = scenario_of({std::string("world.radius_m=") + radius});
        CHECK(scenario.terrain->width_m() == Approx(2 * kPi * std::stod(radius)));
        CHECK(scenario.terrain->pads().size() == 5);
    }
    const Scenario flat = shipped("t4");
    const Scenario round = shipped("t4", {"world.radius_m=5000"});
    CHECK(round.start.x_m == flat.start.x_m);
    CHECK(round.terrain->pads().size() == flat.terrain->pads().size());
    for (int x_m = 0; x_m < 1000; x_m += 7)
        REQUIRE(round.terrain->height_m(x_m) == Approx(flat.terrain->height_m(x_m)));
    CHECK(round.terrain->height_m(1500) != Approx(flat.terrain->height_m(1500)));

    CHECK(contains(error_of([] { shipped("t4", {"world.radius_m=120"}); }), "the terrain is 1000 m wide"));
    CHECK(contains(error_of([] { scenario_of({"world.radius_m=3"}); }), "at least 100"));
    CHECK(contains(error_of([] { scenario_of({"target.y_m=900"}); }), "needs world.radius_m"));
    CHECK(contains(error_of([] { scenario_of({"pilot.name=rendezvous"}); }), "needs a [target]"));
}

TEST_CASE("Meeting the target ends the flight at 3 m, however fast", "[sim]") {
    const double closing_mps = GENERATE(0.25, 0.35, 2000.0);
    Scenario scenario = shipped("rendezvous", {"start.y_m=111000", "target.ahead_m=9"});
    scenario.start.vx_mps = std::sqrt(kMu / (kLuminaryRadius_m + 111000)) + closing_mps;
    const State end = fly(scenario, {}, 60);
    REQUIRE(end.contact == Contact::Target);
    const RelativeMotion target = target_from(scenario, end);
    CHECK(target.range_m() == Approx(3).margin(1e-4));
    CHECK(target.closing_mps() == Approx(closing_mps).epsilon(0.01));
    CHECK(judge(scenario, end).reasons ==
          (closing_mps < 0.3 ? std::vector<CrashReason>{} : std::vector{CrashReason::DockingSpeed}));
}

#include <cmath>

#include "lander/sim/math.hpp"
#include "lander/sim/tick.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

using namespace lander;
using namespace lander::test;

namespace {

constexpr double kFullMass_kg = 60532;

Command throttled(double throttle, double angle_rad = 0) {
    return {throttle, {angle_rad}, false, {}};
}

}  // namespace

TEST_CASE("a coast is a parabola, and wraps", "[sim]") {
    const State state = fly(in_space({"start.vx_mps=-30", "start.vy_mps=5"}), {}, 50);
    CHECK(state.time_s == 50);
    CHECK_THAT(state.downrange_m, within(1e-8, -1500));
    CHECK_THAT(wrap_signed(state.position_m.x, 1000), within(1e-8, 0));
    CHECK_THAT(state.position_m.y, within(1e-6, 1e6 + 5 + 5 * 50 - 0.81 * 2500));
}

TEST_CASE("a burn to an empty tank agrees with the rocket equation", "[sim]") {
    const State state = fly(in_space(), throttled(0.937), 140);  // empties in the middle of a tick
    CHECK(state.fuel_kg == 0);
    CHECK(state.actuation.thrust_n == 0);
    CHECK_THAT(state.fuel_used_kg, within(1e-6, 25000));
    CHECK_THAT(state.velocity_mps.y, within(1.35e-7, 1700 * std::log(kFullMass_kg / 35532) - 1.62 * 140));
}

TEST_CASE("position converges at second order", "[sim]") {
    const auto error_m = [](const std::string& step) {
        const State state = fly(in_space({"world.step_s=" + step, "world.gravity_mps2=0"}), throttled(1), 100);
        const double mass_kg = kFullMass_kg - 20000;
        return std::abs(state.position_m.y - 1e6 - 5 - 1700 * (100 - mass_kg / 200 * std::log(kFullMass_kg / mass_kg)));
    };
    CHECK_THAT(error_m("0.1") / error_m("0.05"), within(0.1, 4));
}

TEST_CASE("thrust follows the body's axis, and what points out of the plane is lost", "[sim]") {
    const Scenario scenario = in_space({"attitude.model=free", "start.angle_deg=30", "start.pitch_deg=60",
                                        "start.yaw_deg=77", "vehicle.unlimited_fuel=true"});
    const State state = fly(scenario, throttled(1), 1);
    const double push_mps2 = 340000 / kFullMass_kg * 0.5;
    CHECK_THAT(state.velocity_mps.x, within(1e-9, -push_mps2 * 0.5));
    CHECK_THAT(state.velocity_mps.y, within(1e-9, push_mps2 * std::sqrt(0.75) - 1.62));
    CHECK(state.fuel_kg == 25000);
    CHECK_THAT(state.fuel_used_kg, within(1e-9, 200));
}

TEST_CASE("the afterburner and the hidden errors scale thrust and flow", "[sim]") {
    Command command = throttled(0.5);
    command.afterburner = true;
    const Actuation boosted = fly(in_space(), command, 0.01).actuation;
    CHECK(boosted.flow_kgps == 200);
    CHECK(boosted.thrust_n == 1.5 * 170000);
    const Actuation erring =
        fly(in_space({"errors.thrust_scale=0.5", "errors.exhaust_scale=2"}), throttled(1), 0.01).actuation;
    CHECK(erring.flow_kgps == 100);
    CHECK(erring.thrust_n == 340000);
}

TEST_CASE("the throttle has a floor and a lag", "[sim]") {
    CHECK(fly(in_space({"vehicle.min_throttle=0.3"}), throttled(0.01), 1).actuation.throttle == 0.3);
    CHECK(fly(in_space({"vehicle.min_throttle=0.3"}), throttled(0), 1).actuation.throttle == 0);
    CHECK(
        fly(in_space({"vehicle.min_throttle=0.3", "vehicle.restartable=false"}), throttled(0), 1).actuation.throttle ==
        0.3);
    const Scenario lagging = in_space({"vehicle.throttle_lag_s=0.15", "errors.throttle_lag_s=0.04"});
    const State lit = fly(lagging, throttled(1), 0.2);
    CHECK_THAT(lit.actuation.throttle, within(1e-12, 1 - std::pow(0.95, 20)));
    CHECK(fly(lagging, lit, throttled(0), 3).actuation.throttle == 0);
}

TEST_CASE("the engine has first call on the fuel, and turning gets the rest", "[sim]") {
    const std::string model = GENERATE("rcs", "ideal");
    const Scenario scenario = in_space({"attitude.model=" + model});
    State state = initial_state(scenario);
    state.fuel_kg = 1.5;
    const State starved = step(scenario, state, throttled(1, 1));
    CHECK(starved.actuation.flow_kgps == 150);
    CHECK(starved.body_rate_radps.z == 0);
    state.fuel_kg = 2.1;
    const State shared = step(scenario, state, throttled(1, 1));
    CHECK(shared.actuation.flow_kgps == 200);
    CHECK_THAT(shared.actuation.turning_flow_kgps, within(1e-9, 10));
    CHECK(shared.fuel_kg == 0);
}

TEST_CASE("a command that is not finite does nothing", "[sim]") {
    CHECK(fly(in_space(), {NAN, {INFINITY, NAN, NAN}, false, {}}, 1) == fly(in_space(), {}, 1));
}

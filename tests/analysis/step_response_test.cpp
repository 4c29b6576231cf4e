#include "lander/analysis/step_response.hpp"

#include <cmath>

#include "lander/flight/flight.hpp"
#include "lander/sim/math.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

using namespace lander;
using namespace lander::test;

namespace {

std::vector<AttitudeStep> steps_of(const Scenario& scenario) {
    Flight flight(scenario, {std::nullopt, 100, true, {}});
    flight.fly_to_end();
    return find_attitude_steps({flight.rows(), {}});
}

}  // namespace

TEST_CASE("a first-order lag rises in ln 9 time constants, and settles in ln 50", "[analysis]") {
    Line response;
    for (int i = 0; i < 3000; ++i) response.emplace_back(7 + i / 100.0, 1 - std::exp(-i / 200.0));
    const StepMetrics metrics = measure_step(response);
    CHECK_THAT(metrics.rise_s.value_or(0), within(1e-4, 2 * std::log(9)));
    CHECK_THAT(metrics.settling_s.value_or(0), within(1e-4, 2 * std::log(50)));
    CHECK(metrics.overshoot == 0);
    response.resize(400);
    CHECK_FALSE(measure_step(response).rise_s);
    CHECK_FALSE(measure_step(response).settling_s);
}

TEST_CASE("a flown second-order step has the textbook figures", "[analysis]") {
    // 2 rad/s, and a damping ratio of 0.5: it rises in 1.6376 and settles in 8.0764 radians of the natural frequency.
    const auto steps = steps_of(
        in_space({"attitude.kp=1520000", "attitude.kd=760000", "world.step_s=0.0005", "vehicle.unlimited_fuel=true",
                  "start.angle_deg=-2", "pilot.name=none", "limits.time_s=12"}));
    REQUIRE(steps.size() == 1);
    CHECK(steps[0].axis == "roll");
    CHECK_THAT(degrees(steps[0].size_rad), within(1e-9, 2));
    CHECK_THAT(steps[0].metrics.overshoot, within(1e-3, std::exp(-kPi / std::sqrt(3))));
    CHECK_THAT(steps[0].metrics.rise_s.value_or(0), within(3e-3, 1.6376 / 2));
    CHECK_THAT(steps[0].metrics.settling_s.value_or(0), within(1e-2, 8.0764 / 2));
}

TEST_CASE("a simplex landing has two steps: the turn, and straightening", "[analysis]") {
    const auto steps = steps_of(shipped("t2"));
    REQUIRE(steps.size() == 2);
    CHECK_THAT(steps[0].size_rad + steps[1].size_rad, within(1e-6, 0));
}

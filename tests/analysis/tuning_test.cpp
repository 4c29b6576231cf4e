#include "lander/analysis/tuning.hpp"

#include "support/catch.hpp"
#include "support/support.hpp"

using namespace lander;
using namespace lander::test;

TEST_CASE("tuning mends bad gains, and pays heed to its weights", "[analysis]") {
    const Scenario scenario =
        in_space({"vehicle.base=trainer", "attitude.kp=3000", "attitude.kd=0", "attitude.kp_yaw=0"});
    const PdGains tuned = tune_gains(scenario, {});
    for (int axis = 0; axis < 3; ++axis) {
        CHECK_FALSE(try_gains(scenario, scenario.attitude.gains, axis, {}).metrics.settling_s);
        const StepMetrics metrics = try_gains(scenario, tuned, axis, {}).metrics;
        CHECK(metrics.settling_s.value_or(99) < 1.2);
        CHECK(metrics.overshoot < 0.02);
    }
    const AxisTrial thrifty = try_gains(scenario, tune_gains(scenario, {10, 0.1, 20}), 2, {});
    CHECK(thrifty.fuel_kg < 0.6 * try_gains(scenario, tuned, 2, {}).fuel_kg);
    CHECK(loop_shape(400, 100, 100, 1).frequency_radps == 2);
    CHECK(loop_shape(400, 100, 100, 1).damping_ratio == 0.5);
}

TEST_CASE("a rendezvous target where the trials are flown does not change them", "[analysis]") {
    const auto cost_with_target_at = [](const std::string& y_m) {
        const Scenario scenario =
            shipped("rendezvous", {"world.terrain=flat", "target.ahead_m=0", "target.y_m=" + y_m});
        return try_gains(scenario, scenario.attitude.gains, 2, {}).cost;
    };
    CHECK(cost_with_target_at("10003") == cost_with_target_at("111000"));
}

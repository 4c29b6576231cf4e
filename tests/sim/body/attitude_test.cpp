#include <glm/gtc/quaternion.hpp>

#include "lander/sim/math.hpp"
#include "lander/sim/tick.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

using namespace lander;
using namespace lander::test;

namespace {

Command facing(double angle_deg) {
    return {0, {radians(angle_deg)}, false, {}};
}

Scenario brick(const std::string& step) {
    return in_space({"attitude.model=free", "vehicle.inertia_kgm2=[1894.220, 6211.019, 7194.665]",
                     "world.step_s=" + step, "start.pitch_rate_dps=10", "start.yaw_rate_dps=20",
                     "start.roll_rate_dps=30"});
}

// NASA Engineering and Safety Center, check case 2 (the tumbling brick), in degrees a second.
constexpr glm::dvec3 kBrickAt10s(-2.41890222177, -23.5525695195, 28.12859263);
constexpr glm::dvec3 kBrickAt30s(12.6183907757, -17.3974747619, 31.1195888868);

double brick_error_dps(const std::string& step, double time_s, const glm::dvec3& published) {
    return glm::distance(fly(brick(step), {}, time_s).body_rate_radps * degrees(1), published);
}

}  // namespace

TEST_CASE("the three angles are Rz·Rx·Ry, both ways", "[sim]") {
    const AttitudeAngles angles{2.5, -0.7, -1.9};
    const glm::dquat expected = glm::angleAxis(2.5, glm::dvec3(0, 0, 1)) * glm::angleAxis(-0.7, glm::dvec3(1, 0, 0)) *
                                glm::angleAxis(-1.9, glm::dvec3(0, 1, 0));
    CHECK_THAT(glm::dot(to_quaternion(angles), expected), within(1e-15, 1));
    CHECK_THAT(to_angles(expected).angle_rad, within(1e-14, 2.5));
    CHECK_THAT(to_angles(expected).pitch_rad, within(1e-14, -0.7));
    CHECK_THAT(to_angles(expected).yaw_rad, within(1e-14, -1.9));
    CHECK_THAT(tilt_rad(expected), within(1e-14, std::acos(std::cos(2.5) * std::cos(0.7))));
}

TEST_CASE("a tumbling brick matches NASA's rates, at fourth order", "[sim]") {
    CHECK(brick_error_dps("0.01", 10, kBrickAt10s) < 1.5e-10);
    CHECK(brick_error_dps("0.01", 30, kBrickAt30s) < 1.5e-10);
    CHECK_THAT(brick_error_dps("0.1", 30, kBrickAt30s) / brick_error_dps("0.05", 30, kBrickAt30s), within(2, 16));
}

TEST_CASE("a tumbling body keeps its angular momentum in world axes", "[sim]") {
    const Scenario scenario = brick("0.01");
    const auto momentum = [&](const State& state) {
        return state.attitude * (scenario.vehicle.inertia_kgm2 * state.body_rate_radps);
    };
    const glm::dvec3 before = momentum(initial_state(scenario));
    CHECK(glm::distance(momentum(fly(scenario, {}, 100)), before) < 1e-8 * glm::length(before));
}

TEST_CASE("damping decays a spin exponentially", "[sim]") {
    const State state =
        fly(in_space({"attitude.model=free", "attitude.damping_ps=0.5", "start.yaw_rate_dps=40"}), {}, 4);
    CHECK_THAT(degrees(state.body_rate_radps.y), within(1e-9, 40 * std::exp(-2)));
}

TEST_CASE("a small step is the textbook second-order response", "[sim]") {
    // 2 rad/s, and a damping ratio of 0.5.
    const Scenario scenario =
        in_space({"attitude.kp=1520000", "attitude.kd=760000", "world.step_s=0.001", "vehicle.unlimited_fuel=true"});
    for (const double time_s : {0.5, 1.0, 1.8, 3.0}) {
        const double phase_rad = std::sqrt(3) * time_s;
        const double expected = 1 - std::exp(-time_s) * (std::cos(phase_rad) + std::sin(phase_rad) / std::sqrt(3));
        CHECK_THAT(degrees(roll_angle_rad(fly(scenario, facing(1), time_s).attitude)), within(2e-3, expected));
    }
}

TEST_CASE("a large turn holds the turn rate, goes the short way, and does not overshoot", "[sim]") {
    const std::string vehicle = GENERATE("classic", "trainer");
    const Scenario scenario = in_space({"vehicle.base=" + vehicle, "start.angle_deg=120"});
    CHECK_THAT(fly(scenario, facing(-120), 3).body_rate_radps.z, within(1e-6, 0.4));
    double furthest_deg = 0;
    double fastest_radps = 0;
    for (State state = initial_state(scenario); state.time_s < 10; state = step(scenario, state, facing(-120))) {
        furthest_deg = std::max(furthest_deg, wrap_positive(degrees(roll_angle_rad(state.attitude)), 360));
        fastest_radps = std::max(fastest_radps, state.body_rate_radps.z);
    }
    CHECK_THAT(furthest_deg, within(0.2, 240));
    CHECK(fastest_radps <= 0.4 + 1e-9);
}

TEST_CASE("the PD law comes to a true rest from a grid of attitudes", "[sim]") {
    Scenario scenario = in_space({"start.pitch_rate_dps=15", "start.yaw_rate_dps=-25"});
    for (const double angle_deg : {-180, -100, 0, 45, 179}) {
        for (const double pitch_deg : {-89, -30, 60}) {
            for (const double yaw_deg : {-170, 0, 90}) {
                scenario.start.angle_deg = angle_deg;
                scenario.start.pitch_deg = pitch_deg;
                scenario.start.yaw_deg = yaw_deg;
                const State state = fly(scenario, {}, 40);
                REQUIRE(to_angles(state.attitude) == AttitudeAngles{});
                REQUIRE(state.body_rate_radps == glm::dvec3(0));
            }
        }
    }
}

TEST_CASE("the descent's disturbance is within 0.11% on all three axes from 2 s on", "[sim]") {
    const Scenario scenario = shipped("descent");
    REQUIRE(scenario.attitude.damping_ps == 0);
    double worst = 0;
    for (State state = fly(scenario, {}, 2); state.time_s < 20; state = step(scenario, state, {})) {
        const AttitudeAngles angles = to_angles(state.attitude);
        worst = std::max({worst, std::abs(angles.angle_rad / radians(3)), std::abs(angles.pitch_rad / radians(5)),
                          std::abs(angles.yaw_rad / radians(10))});
    }
    CHECK(worst < 0.00115);
}

TEST_CASE("the ideal model turns at a fixed rate, for a fixed price", "[sim]") {
    const Scenario scenario = in_space({"attitude.model=ideal", "start.pitch_deg=20"});
    CHECK_THAT(roll_angle_rad(fly(scenario, facing(-90), 1).attitude), within(1e-12, -0.4));
    const State turned = fly(scenario, facing(-90), 10);
    CHECK_THAT(roll_angle_rad(turned.attitude), within(1e-12, -kPi / 2));
    CHECK(to_angles(turned.attitude).pitch_rad == 0);
    CHECK_THAT(turned.fuel_used_kg, within(1e-9, 90 * kPi / 2));
}

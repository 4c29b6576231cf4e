// On/off thrusters, the attitude laws that drive them, disturbances and faults, against closed forms.
#include <cmath>

#include "lander/sim/faults.hpp"
#include "lander/sim/math.hpp"
#include "lander/sim/thruster_tally.hpp"
#include "lander/sim/tick.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

using namespace lander;
using namespace lander::test;

namespace {

/// Its mass never changes.
Scenario on_test_stand(std::vector<std::string> assignments) {
    assignments.insert(assignments.begin(), {"world.gravity_mps2=0", "vehicle.unlimited_fuel=true"});
    return in_space(assignments);
}

/// The state after each tick.
std::vector<State> history_of(const Scenario& scenario, const Command& command, double duration_s) {
    std::vector<State> states{initial_state(scenario)};
    while (states.back().time_s < duration_s) states.push_back(step(scenario, states.back(), command));
    return states;
}

double mean_roll_rad(std::span<const State> states) {
    double sum_rad = 0;
    for (const State& state : states) sum_rad += roll_angle_rad(state.attitude);
    return sum_rad / static_cast<double>(states.size());
}

}  // namespace

TEST_CASE("under a thrust offset the PD law stands off by torque / Kp, and the integral gain removes that", "[sim]") {
    const std::string thrusters = GENERATE("proportional", "on_off");
    Scenario scenario = on_test_stand(
        {"errors.thrust_offset_m=[0.2, 7, 0]", "attitude.thrusters=" + thrusters, "vehicle.rcs_min_pulse_s=0.02"});
    const Command half_thrust{0.5, {}, false, {}};
    const double standing_rad = 0.2 * 0.5 * 200 * 1700 / 4655000;
    CHECK(mean_roll_rad(std::span<const State>(history_of(scenario, half_thrust, 30)).last(1000)) ==
          Approx(standing_rad).epsilon(0.01));
    scenario.attitude.gains.ki = 2e6;
    CHECK_THAT(mean_roll_rad(std::span<const State>(history_of(scenario, half_thrust, 30)).last(1000)),
               within(0.01 * standing_rad, 0));
}

TEST_CASE("a steady torque stands each axis off by its own gain, the way that it pushes", "[sim]") {
    const AttitudeAngles pitched =
        to_angles(fly(on_test_stand({"errors.disturbance_torque_nm=[9000, 0, 0]"}), {}, 20).attitude);
    const AttitudeAngles yawed =
        to_angles(fly(on_test_stand({"errors.disturbance_torque_nm=[0, -9000, 0]"}), {}, 20).attitude);
    const AttitudeAngles offset =
        to_angles(fly(on_test_stand({"errors.thrust_offset_m=[0, 0, 0.1]"}), {1, {}, false, {}}, 20).attitude);
    CHECK(pitched.pitch_rad == Approx(9000.0 / 4655000).epsilon(1e-4));
    CHECK(yawed.yaw_rad == Approx(-9000.0 / 3267000).epsilon(1e-4));
    CHECK(offset.pitch_rad == Approx(-0.1 * 340000 / 4655000).epsilon(1e-4));
}

TEST_CASE("the integral does not wind up in a long turn", "[sim]") {
    double furthest_rad = 0;
    for (const State& state : history_of(on_test_stand({"attitude.ki=4e6"}), {0, {2.5}, false, {}}, 20))
        furthest_rad = std::max(furthest_rad, roll_angle_rad(state.attitude));
    CHECK(furthest_rad == Approx(2.5).margin(radians(4)));
}

TEST_CASE("on/off thrusters give the level asked for on average, in pulses no shorter than their least", "[sim]") {
    const double level = GENERATE(0.03, -0.4, 0.9);
    const Scenario scenario = on_test_stand({"attitude.thrusters=on_off", "vehicle.rcs_min_pulse_s=0.045"});
    Command command;
    command.rcs = glm::dvec3(0, 0, level);
    const std::vector<State> states = history_of(scenario, command, 200);
    int pulse_ticks = 0;
    int shortest_ticks = 1000;
    bool is_on_or_off = true;
    for (const State& state : states) {
        const double firing = std::abs(state.actuation.rcs_level.z);
        is_on_or_off = is_on_or_off && (firing == 0 || firing == 1);
        if (firing == 0 && pulse_ticks > 0) shortest_ticks = std::min(shortest_ticks, pulse_ticks);
        pulse_ticks = firing > 0 ? pulse_ticks + 1 : 0;
    }
    CHECK(is_on_or_off);
    CHECK(shortest_ticks >= 5);
    CHECK(states.back().body_rate_radps.z == Approx(level * 240000 / 380000 * 200).epsilon(0.01));
    CHECK(states.back().fuel_used_kg == Approx(std::abs(level) * 60000 / 1700 * 200).epsilon(0.01));
}

TEST_CASE("the phase-plane law's limit cycle has the period and the fuel of its closed form", "[sim]") {
    const double deadband_deg = GENERATE(0.3, 1.0, 5.0);
    const Scenario scenario =
        on_test_stand({"vehicle.base=apollo", "vehicle.unlimited_fuel=true", "attitude.thrusters=on_off",
                       "attitude.law=phase_plane", "vehicle.rcs_min_pulse_s=0.014", "world.step_s=0.007",
                       "start.roll_rate_dps=0.0683", "attitude.deadband_deg=" + std::to_string(deadband_deg)});
    // It drifts across the band at the rate of one least pulse. At each edge one pulse stops it, and one sends it back.
    const double pulse_radps = 1779 * 1.68 / 35076 * 0.014;
    const double period_s = 4 * radians(deadband_deg) / pulse_radps + 2 * 0.014;
    const double cycle_kg = 4 * 0.014 * 1779 / 2712;

    std::vector<State> turnings;
    ThrusterTally tally;
    State state = initial_state(scenario);
    while (turnings.size() < 4 && state.time_s < 6 * period_s) {
        const State next = step(scenario, state, {});
        if (!turnings.empty()) tally.add(scenario.faults, state.actuation, next.actuation, 0.007);
        if (next.attitude.z < 0 && state.attitude.z >= 0) turnings.push_back(next);
        state = next;
    }
    REQUIRE(turnings.size() == 4);
    CHECK((turnings[3].time_s - turnings[0].time_s) / 3 == Approx(period_s).epsilon(0.01));
    CHECK((turnings[3].fuel_used_kg - turnings[0].fuel_used_kg) / 3 == Approx(cycle_kg).epsilon(0.01));
    CHECK(tally.fuel_kg == Approx(3 * cycle_kg));
    CHECK(tally.firings == 6);
}

TEST_CASE("under a steady torque the jets burn what cancels it, whatever the law", "[sim]") {
    const std::string law = GENERATE("pd", "phase_plane");
    const Scenario scenario = on_test_stand(
        {"attitude.thrusters=on_off", "attitude.law=" + law, "errors.disturbance_torque_nm=[0, 0, 24000]"});
    const State settled = fly(scenario, {}, 50);
    const State end = fly(scenario, settled, {}, 400);
    CHECK(end.fuel_used_kg - settled.fuel_used_kg == Approx(0.1 * 60000 / 1700 * 400).epsilon(0.01));
    CHECK(tilt_rad(end.attitude) < radians(1.1));
}

TEST_CASE("a stuck thruster fires from its time on, and a dead one never does", "[sim]") {
    Command coast;
    coast.rcs = glm::dvec3(0);
    const Scenario stuck =
        on_test_stand({"faults.stuck_thruster=rcs_left", "faults.stuck_level=0.25", "faults.stuck_at_s=1"});
    CHECK(fly(stuck, coast, 1).body_rate_radps.z == 0);
    CHECK(fly(stuck, coast, 3).body_rate_radps.z == Approx(-2 * 0.25 * 240000 / 380000));
    const State fought = fly(stuck, {}, 20);
    CHECK(level_of(Thruster::Left, fought.actuation, stuck.faults) == 0.25);
    CHECK(level_of(Thruster::Right, fought.actuation, stuck.faults) == Approx(0.25));
    CHECK(fought.actuation.turning_flow_kgps == Approx(0.5 * 60000 / 1700));

    const Scenario dead = on_test_stand({"faults.stuck_thruster=rcs_left", "faults.stuck_level=0"});
    CHECK(fly(dead, {0, {-0.1}, false, {}}, 1).fuel_used_kg == 0);
    CHECK(fly(dead, {0, {0.1}, false, {}}, 1).body_rate_radps.z > 0);
}

TEST_CASE("lost thrust, a leak and a hidden mass change the burn as the rocket equation says", "[sim]") {
    const Command full{1, {}, false, {}};
    const auto burnt = [&](const std::vector<std::string>& more) {
        std::vector<std::string> assignments{"world.gravity_mps2=0"};
        assignments.insert(assignments.end(), more.begin(), more.end());
        return fly(in_space(assignments), full, 10);
    };
    const State weak = burnt({"faults.thrust_loss=0.4", "faults.thrust_loss_at_s=4"});
    CHECK(weak.fuel_used_kg == Approx(200 * (4 + 0.6 * 6)));
    CHECK(weak.velocity_mps.y == Approx(1700 * std::log(60532 / (60532 - weak.fuel_used_kg))));
    const State leaky = burnt({"faults.leak_kgps=300"});
    CHECK(leaky.fuel_kg == Approx(25000 - 5000));
    CHECK(leaky.velocity_mps.y == Approx(1700 * 0.4 * std::log(60532.0 / 55532)));
    CHECK(burnt({"errors.dry_mass_kg=9468"}).velocity_mps.y == Approx(1700 * std::log(70000.0 / 68000)));
    CHECK(burnt({"faults.leak_kgps=1e9", "faults.leak_at_s=5"}).fuel_kg == 0);
}

TEST_CASE("a torque that nothing can oppose leaves the flight finite", "[sim]") {
    const State end = fly(on_test_stand({"errors.disturbance_torque_nm=[1e8, 1e8, 1e8]"}), {1, {}, false, {}}, 100);
    CHECK(std::isfinite(end.position_m.y + tilt_rad(end.attitude)));
    CHECK(contains(error_of([] { in_space({"errors.disturbance_torque_nm=[1e11, 0, 0]"}); }), "check its units"));
}

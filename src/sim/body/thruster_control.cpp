#include "sim/body/thruster_control.hpp"

#include <algorithm>
#include <cmath>

#include "lander/sim/attitude_control.hpp"
#include "lander/sim/faults.hpp"
#include "lander/sim/phase_plane.hpp"

namespace lander {
namespace {

/// The integral stands still while the thrusters or the rate limit hold the torque back, so a long turn does not wind
/// it up.
[[gnu::noinline]] glm::dvec3 pid_levels(const Scenario& scenario, const State& state, const PdGains& gains,
                                        const glm::dvec3& error_rad, const glm::dvec3& rate_radps,
                                        ControlMemory& memory) {
    const glm::dvec3 most_nm = scenario.vehicle.max_torque_nm();
    const glm::dvec3& integral_nm = state.actuation.memory.integral_nm;
    const glm::dvec3 limited_nm =
        pd_torque_nm(gains, error_rad, rate_radps, rate_limit_of(scenario, state.fuel_kg), integral_nm);
    for (int axis = 0; axis < 3; ++axis) {
        const auto [kp, kd] = axis == 1 ? std::pair(gains.kp_yaw, gains.kd_yaw) : std::pair(gains.kp, gains.kd);
        const double asked_nm = kp * error_rad[axis] - kd * rate_radps[axis] + integral_nm[axis];
        const double withheld_nm = asked_nm - std::clamp(limited_nm[axis], -most_nm[axis], most_nm[axis]);
        const double gain_nm =
            withheld_nm * error_rad[axis] > 0 ? 0 : gains.ki * error_rad[axis] * scenario.world.step_s;
        memory.integral_nm[axis] = std::clamp(integral_nm[axis] + gain_nm, -most_nm[axis], most_nm[axis]);
    }
    return allocate_thrusters(limited_nm, most_nm);
}

[[gnu::noinline]] glm::dvec3 phase_plane_levels(const Scenario& scenario, const State& state, double deadband_deg,
                                                const glm::dvec3& error_rad, const glm::dvec3& rate_radps,
                                                bool is_engine_on) {
    glm::dvec3 level(0);
    for (int axis = 0; axis < 3; ++axis) {
        level[axis] = PhasePlane(scenario, deadband_deg, state.fuel_kg, axis, is_engine_on)
                          .level(-error_rad[axis], rate_radps[axis]);
    }
    return level;
}

glm::dvec3 asked_levels(const Scenario& scenario, const State& state, const Command& command, const Rotation& believed,
                        Actuation& actuation) {
    if (command.rcs) return *command.rcs;
    const PdGains& gains = command.gains ? *command.gains : scenario.attitude.gains;
    const glm::dvec3 error_rad = attitude_error_rad(believed.attitude, to_quaternion(command.desired));
    const glm::dvec3& rate_radps = believed.body_rate_radps;
    if (scenario.attitude.law == AttitudeLaw::PhasePlane) {
        return phase_plane_levels(scenario, state, gains.deadband_deg, error_rad,
                                  rate_radps - glm::dvec3(0, 0, command.desired_roll_rate_radps),
                                  actuation.thrust_n > 0);
    }
    if (gains.ki != 0) return pid_levels(scenario, state, gains, error_rad, rate_radps, actuation.memory);
    if (error_rad == glm::dvec3(0) && rate_radps == glm::dvec3(0)) return glm::dvec3(0);  // as in most of a descent
    const auto levels = [&] {
        return allocate_thrusters(pd_torque_nm(gains, error_rad, rate_radps, rate_limit_of(scenario, state.fuel_kg)),
                                  scenario.vehicle.max_torque_nm());
    };
    // The same levels, but the compiler can leave out the work for two axes.
    if (is_in_plane(believed) && command.desired.pitch_rad == 0 && command.desired.yaw_rad == 0)
        return {0, 0, levels().z};
    return levels();
}

/// Pulse-frequency modulation. The firing that is asked for adds up, and a jet fires whenever that comes to a least
/// pulse. So on average the jets give just the torque that was asked for. A level of 0 or ±1 is obeyed as it stands.
[[gnu::noinline]] void modulate(const Scenario& scenario, const ControlMemory& before, Actuation& actuation) {
    const double step_s = scenario.world.step_s;
    const int least_ticks = least_pulse_ticks(scenario);
    for (int axis = 0; axis < 3; ++axis) {
        const double asked = actuation.rcs_level[axis];
        const int fired_ticks = before.pulse_ticks[axis];
        const bool is_outright = asked == 0 || std::abs(asked) == 1;
        const double owed_s = before.owed_s[axis] + asked * step_s;
        int jet = asked > 0 ? 1 : (asked < 0 ? -1 : 0);
        if (!is_outright && owed_s * jet < (fired_ticks * jet > 0 ? 1 : least_ticks) * step_s) jet = 0;
        if (fired_ticks != 0 && std::abs(fired_ticks) < least_ticks) jet = fired_ticks > 0 ? 1 : -1;
        actuation.rcs_level[axis] = jet;
        actuation.memory.owed_s[axis] = is_outright ? 0 : owed_s - jet * step_s;
        actuation.memory.pulse_ticks[axis] =
            fired_ticks * jet > 0 ? std::clamp(fired_ticks + jet, -least_ticks, least_ticks) : jet;
    }
}

}  // namespace

void turn_by_thrusters(const Scenario& scenario, const State& state, const Command& command, const Rotation& believed,
                       Actuation& actuation) {
    glm::dvec3& level = actuation.rcs_level;
    if (scenario.attitude.model == AttitudeModel::Rcs) {
        level = asked_levels(scenario, state, command, believed, actuation);
        if (scenario.attitude.thrusters == ThrusterKind::OnOff) modulate(scenario, state.actuation.memory, actuation);
    }
    double firing = std::abs(level.x) + std::abs(level.y) + std::abs(level.z);
    if (const Faults& faults = scenario.faults; is_thruster_stuck(faults, state.time_s)) {
        double& net = level[axis_of(faults.stuck_thruster)];
        const double sign = sign_of(faults.stuck_thruster);
        const double change = faults.stuck_level - std::max(0.0, net * sign);
        net = sign * (faults.stuck_level + std::min(0.0, net * sign));
        firing += change;
        actuation.stuck_level = faults.stuck_level;
    }
    actuation.turning_flow_kgps = firing * (scenario.vehicle.rcs_thrust_n / scenario.vehicle.rcs_exhaust_mps);
}

}  // namespace lander

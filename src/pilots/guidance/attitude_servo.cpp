// Under a steady torque D the PD law stands off its command by D/Kp, and the phase-plane law at the edge of its
// deadband. So the command is moved that far the other way.
//
// The phase-plane law also trails a moving command by much more than the PD law does. So a model of the plain law is
// flown beside the lander, and its angle and rate become the command. Apollo's guidance fed its autopilot in the same
// way.
#include "lander/pilots/attitude_servo.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>

#include "lander/sim/attitude_control.hpp"
#include "lander/sim/math.hpp"

namespace lander {

Scenario with_plain_attitude_law(Scenario briefing) {
    constexpr double kFollowableShare = 0.7;  // of the torque: the phase-plane law needs the rest to catch up with
    AttitudeSettings& attitude = briefing.attitude;
    if (attitude.law == AttitudeLaw::PhasePlane) briefing.vehicle.rcs_thrust_n *= kFollowableShare;
    attitude.law = AttitudeLaw::Pd;
    attitude.thrusters = ThrusterKind::Proportional;
    attitude.gains.ki = 0;
    // A trial flight ends at first touch.
    briefing.contact.model = ContactModel::Classic;
    briefing.ascent = {};
    briefing.goal = {};
    return briefing;
}

AttitudeServo::AttitudeServo(const Scenario& briefing)
    : plain_(with_plain_attitude_law(briefing)),
      is_phase_plane_(briefing.attitude.law == AttitudeLaw::PhasePlane &&
                      briefing.attitude.model == AttitudeModel::Rcs) {}

Command AttitudeServo::reworked(Command command, const State& seen, const glm::dvec3& disturbance_nm) {
    constexpr double kPinningShare = 0.02;  // of a jet's torque: this much keeps the lander at one edge of the deadband
    if (command.rcs) {
        angle_rad_.reset();
        return command;
    }
    if (is_phase_plane_) lead_by_plain_law(command, seen);
    const PdGains& gains = plain_.attitude.gains;
    const glm::dvec3 most_nm = plain_.vehicle.max_torque_nm();
    const auto stand_off_rad = [&](int axis, double kp) {
        const double unmet_nm =
            std::clamp(disturbance_nm[axis] + seen.actuation.memory.integral_nm[axis], -most_nm[axis], most_nm[axis]);
        if (is_phase_plane_) {
            // Squared, so that a gyro's noise hardly moves it.
            const double pinned = std::clamp(unmet_nm / (kPinningShare * most_nm[axis]), -1.0, 1.0);
            return radians(gains.deadband_deg) * pinned * std::abs(pinned);
        }
        return kp > 0 ? std::clamp(unmet_nm / kp, -1.0, 1.0) : 0;
    };
    command.desired.pitch_rad -= stand_off_rad(0, gains.kp);
    command.desired.yaw_rad -= stand_off_rad(1, gains.kp_yaw);
    command.desired.angle_rad -= stand_off_rad(2, gains.kp);
    return command;
}

std::optional<Rotation> AttitudeServo::rotation_within_deadband(const State& seen) const {
    constexpr double kHarmless_deg = 1;  // guidance waits for no better than this
    const double deadband_deg = plain_.attitude.gains.deadband_deg;
    const glm::dquat planned = to_quaternion({angle_rad_.value_or(0)});
    const glm::dvec3 off_rad = glm::abs(attitude_error_rad(seen.attitude, planned));
    if (deadband_deg <= kHarmless_deg ||
        std::max({off_rad.x, off_rad.y, off_rad.z}) > radians(deadband_deg + kHarmless_deg))
        return std::nullopt;
    return Rotation{planned, {0, 0, rate_radps_}};
}

void AttitudeServo::lead_by_plain_law(Command& command, const State& seen) {
    const World& world = plain_.world;
    if (!angle_rad_ || seen.on_start_pad) {
        angle_rad_ = roll_angle_rad(seen.attitude);
        rate_radps_ = seen.body_rate_radps.z;
    }
    const double error_rad = 2 * sin_cos(wrap_angle(command.desired.angle_rad - *angle_rad_) / 2).sin;
    command.desired.angle_rad = *angle_rad_;
    command.desired_roll_rate_radps = rate_radps_;

    const double most_nm = plain_.vehicle.max_torque_nm().z;
    const double torque_nm =
        pd_torque_nm(plain_.attitude.gains, {0, 0, error_rad}, {0, 0, rate_radps_}, rate_limit_of(plain_, seen.fuel_kg))
            .z;
    const double change_radps =
        std::clamp(torque_nm, -most_nm, most_nm) / plain_.inertia_kgm2(seen.fuel_kg).z * world.step_s;
    const double frame_radps = world.is_round() ? seen.velocity_mps.x / (world.radius_m + seen.position_m.y) : 0;
    angle_rad_ = wrap_angle(*angle_rad_ + (rate_radps_ + change_radps / 2 + frame_radps) * world.step_s);
    rate_radps_ += change_radps;
    // What has died away is cut, so that a steady command stays one line of the record.
    constexpr double kStill = 1e-9;
    if (std::abs(rate_radps_) < kStill && std::abs(error_rad) < kStill) rate_radps_ = 0;
}

}  // namespace lander

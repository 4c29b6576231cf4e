#include "lander/pilots/manual_pilot.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

#include "lander/pilots/handling.hpp"
#include "lander/sim/math.hpp"
#include "lander/sim/staging.hpp"
#include "pilots/guidance/shared_rules.hpp"

namespace lander {
namespace {

// These set the feel of the controls.
constexpr double kHeldRateChange_mps2 = 3;  // a tap of a key changes the held rate by a few tenths of a m/s
constexpr double kFastestHeldSink_mps = 30;
constexpr double kFastestHeldClimb_mps = 10;
constexpr double kLeverBackRate_mps = -8;  // what a trigger or the mouse asks for, at either end
constexpr double kLeverFullRate_mps = 2;
constexpr double kPitchDeflection_rad = radians(20);
constexpr double kYawDeflection_rad = radians(45);
constexpr double kLongestLead_rad = 1.5;  // whatever the gains, well short of going the other way round
constexpr double kCaughtRateFactor =
    1.1;  // of the turn rate, which the attitude law nears from above and never reaches

bool is_steering(const Controls& controls) {
    return controls.turn != 0 || controls.lean || controls.pitch != 0 || controls.yaw != 0;
}

}  // namespace

double throttle_for_rate(const Scenario& scenario, const State& state, double rate_mps) {
    constexpr double kResponse_s = 0.5;  // a forecast's long strides need at least their own length, to stay stable
    const double throttle = rate_hold_throttle(scenario, state, rate_mps, std::max(kResponse_s, scenario.world.step_s));
    return throttle < scenario.vehicle.min_throttle ? 0 : throttle;
}

ManualPilot::ManualPilot(Scenario scenario, std::shared_ptr<const Controls> controls, const Command& inherited)
    : scenario_(briefing_of(std::move(scenario))),
      controls_(std::move(controls)),
      steering_(inherited == Command{} ? Steering::NotBegun : Steering::ByHand),
      turning_(inherited.desired.angle_rad != 0),
      servo_(scenario_),
      is_in_p66_(scenario_.pilot.rate_clicks && !scenario_.ascent.is_flying) {
    status_.phase = Phase::Manual;
    command_.throttle = inherited.throttle;
}

Command ManualPilot::command(const State& seen) {
    flown_ = *controls_;
    command_.translate = glm::dvec2(0);
    if (scenario_.limits.translation && flown_.afterburner) {
        command_.translate = {-flown_.turn - flown_.lean.value_or(0), flown_.throttle_change + flown_.push};
        flown_ = {.throttle = flown_.throttle, .holds_rate = flown_.holds_rate};
    }
    steering_ = next_steering(seen);
    set_throttle(seen);
    set_attitude(seen);
    // On the ground, to open the throttle is to lift off.
    command_.stage = seen.gear.has_landed && can_stage(scenario_, seen) &&
                     (flown_.throttle_change > 0 || flown_.throttle_jump == 1 || flown_.throttle == 1);
    status_.phase_name = is_in_p66_ ? "P66" : "";
    return servo_.fitted(command_, seen, glm::dvec3(0));  // a person trims for themselves
}

void ManualPilot::restage(const Scenario& briefing) {
    scenario_ = briefing;
    servo_ = AttitudeServo(scenario_);
    is_in_p66_ = false;
    held_rate_mps_.reset();
    command_.throttle = 1;
}

int Clicker::click(double position, double elapsed_s) {
    constexpr double kFirstRepeat_s = 0.35;
    constexpr double kRepeat_s = 0.12;
    if (std::abs(position) < 0.5) {
        until_next_s_.reset();
        return 0;
    }
    if (until_next_s_ && (*until_next_s_ -= elapsed_s) > 0) return 0;
    until_next_s_ = until_next_s_ ? kRepeat_s : kFirstRepeat_s;
    return position > 0 ? 1 : -1;
}

/// Luminary's law. Its second term makes up for the engine's lag.
void ManualPilot::fly_p66(const State& state) {
    constexpr double kClick_mps = 0.305;
    constexpr double kResponse_s = 1.5;
    constexpr double kLagGain = 0.413;
    constexpr double kLeastUpright = 0.2;
    constexpr double kMostThrottle = 0.644;  // under the forbidden band
    held_rate_mps_ = held_rate_mps_.value_or(state.velocity_mps.y) +
                     kClick_mps * clicker_.click(flown_.throttle_change + flown_.push, scenario_.world.step_s);
    const Handling handling(scenario_, state);
    const double per_lift = 1 / (handling.thrust_mps2 * std::max(thrust_axis(state.attitude).y, kLeastUpright));
    const double hover = handling.gravity_mps2 * per_lift;
    const double throttle = hover + (*held_rate_mps_ - state.velocity_mps.y) / kResponse_s * per_lift +
                            kLagGain * (hover - state.actuation.throttle);
    const bool can_keep_under_band = handling.gravity_mps2 < 0.8 * kMostThrottle * handling.thrust_mps2;
    command_.throttle =
        std::max(std::min(throttle, can_keep_under_band ? kMostThrottle : 1), scenario_.vehicle.min_throttle);
}

ManualPilot::Steering ManualPilot::next_steering(const State& state) const {
    const glm::dvec3 rate_radps = glm::abs(state.body_rate_radps);
    const double fastest_radps = std::max({rate_radps.x, rate_radps.y, rate_radps.z});
    Steering steering = steering_;
    if (steering == Steering::NotBegun) {
        if (state.tick > 0) return Steering::ByHand;
        // Gyros never read quite zero.
        const double still_radps = scenario_.sensors.is_inertial() ? radians(1) : 0;
        steering = fastest_radps > still_radps ? Steering::Spinning : Steering::AsStarted;
    }
    const bool is_caught = fastest_radps <= kCaughtRateFactor * scenario_.vehicle.turn_rate_radps;
    return is_steering(flown_) && is_caught ? Steering::ByHand : steering;
}

void ManualPilot::set_throttle(const State& state) {
    const Controls& controls = flown_;
    is_in_p66_ = is_in_p66_ && !controls.throttle_jump && controls.throttle.value_or(0) == 0;
    if (is_in_p66_) return fly_p66(state);
    if (scenario_.ascent.is_flying &&
        scenario_.vehicle.min_throttle == 1) {  // a burn of minutes, so the switch stays where it is put
        const double asked = controls.throttle_change + controls.push + controls.throttle.value_or(0) +
                             (controls.throttle_jump ? 2 * *controls.throttle_jump - 1 : 0);
        if (std::abs(asked) > 0.5) command_.throttle = asked > 0 ? 1 : 0;
        return;
    }
    const double change = controls.throttle_change * kThrottleRate_ps * scenario_.world.step_s;
    command_.throttle =
        std::clamp(controls.throttle_jump.value_or(controls.throttle.value_or(command_.throttle + change)), 0.0, 1.0);
    if (scenario_.vehicle.min_throttle == 1 && scenario_.vehicle.restartable) command_.throttle = pulsed_throttle();
    if (controls.holds_rate && !controls.throttle_jump) {
        held_rate_mps_ = next_held_rate_mps(state);
        command_.throttle = throttle_for_rate(scenario_, state, *held_rate_mps_);
    } else {
        held_rate_mps_.reset();
    }
    command_.afterburner = controls.afterburner;
}

void ManualPilot::set_attitude(const State& state) {
    const Controls& controls = flown_;
    command_.gains.reset();
    command_.rcs.reset();
    if (steering_ == Steering::AsStarted) {
        const Start& start = scenario_.start;
        if (!scenario_.sensors.is_inertial()) {
            command_.desired = {radians(start.angle_deg), radians(start.pitch_deg), radians(start.yaw_deg)};
        } else if (state.tick == 0) {  // the briefing has no start
            command_.desired = to_angles(state.attitude);
        }
        return;
    }
    if (steering_ == Steering::Spinning && !is_steering(controls)) {
        command_.desired = to_angles(state.attitude);
        command_.gains = PdGains{};  // no torque
        if (scenario_.attitude.law != AttitudeLaw::Pd) command_.rcs = glm::dvec3(0);
        turning_ = true;
        return;
    }
    command_.desired.pitch_rad = controls.pitch * kPitchDeflection_rad;
    command_.desired.yaw_rad = controls.yaw * kYawDeflection_rad;

    // Rate command with attitude hold: the stick asks for a turn rate, and letting go holds wherever that stops.
    if (controls.turn != 0) {
        command_.desired.angle_rad = wrap_angle(roll_angle_rad(state.attitude) + controls.turn * turn_lead_rad());
    } else if (controls.lean || controls.levels_out) {
        command_.desired.angle_rad = controls.lean.value_or(0) * radians(kFullLean_deg);
    } else if (turning_) {
        command_.desired.angle_rad = wrap_angle(roll_angle_rad(state.attitude) + stopping_angle_rad(state));
    }
    turning_ = controls.turn != 0;
}

/// An engine that is only on or off fires while the key is held: in sparse pulses at first, so that a tap is a fine
/// adjustment, and without a break after a second and a half. A lever sets the share of the time.
double ManualPilot::pulsed_throttle() {
    constexpr double kFirstShare = 0.08;
    constexpr double kFullAfter_s = 1.5;
    held_s_ = flown_.throttle_change > 0 ? held_s_ + scenario_.world.step_s : 0;
    const double keyed = held_s_ > 0 ? std::min(kFirstShare + square(held_s_ / kFullAfter_s), 1.0) : 0;
    return pulser_.throttle(scenario_.vehicle, flown_.throttle_jump.value_or(flown_.throttle.value_or(keyed)));
}

double ManualPilot::next_held_rate_mps(const State& state) const {
    const Controls& controls = flown_;
    if (controls.throttle) return kLeverBackRate_mps + (kLeverFullRate_mps - kLeverBackRate_mps) * *controls.throttle;
    const double change_mps = controls.throttle_change * kHeldRateChange_mps2 * scenario_.world.step_s;
    return std::clamp(held_rate_mps_.value_or(state.velocity_mps.y) + change_mps, -kFastestHeldSink_mps,
                      kFastestHeldClimb_mps);
}

/// The attitude error at which the lander turns at its full rate: a steady turn needs Kp·error = Kd·rate.
double ManualPilot::turn_lead_rad() const {
    const double rate_radps = scenario_.vehicle.turn_rate_radps;
    const PdGains& gains = scenario_.attitude.gains;
    if (scenario_.attitude.model != AttitudeModel::Rcs || gains.kp == 0) return rate_radps * scenario_.world.step_s;
    constexpr double kShortestLead_s = 0.1;  // still turns when a student sets Kd to zero
    return std::min(rate_radps * std::max(gains.kd / gains.kp, kShortestLead_s), kLongestLead_rad);
}

/// The nearest angle at which the present turn can stop without swinging back.
double ManualPilot::stopping_angle_rad(const State& state) const {
    const double kp = scenario_.attitude.gains.kp;
    if (scenario_.attitude.model != AttitudeModel::Rcs || kp == 0) return 0;
    const double inertia_kgm2 = scenario_.vehicle.inertia_with_fuel_kgm2(state.fuel_kg).z;
    const double rate_radps = std::abs(state.body_rate_radps.z);
    // Full torque stops it in rate²/(2·acceleration). The PD law, well damped, takes about rate/ω.
    constexpr double kTorqueAllowance = 1.1;  // the torque takes a moment to reach full
    const double at_full_torque_rad = square(rate_radps) * inertia_kgm2 / (2 * scenario_.vehicle.max_torque_nm().z);
    const double while_linear_rad = rate_radps * std::sqrt(inertia_kgm2 / kp);
    return std::copysign(std::min(std::max(kTorqueAllowance * at_full_torque_rad, while_linear_rad), kLongestLead_rad),
                         state.body_rate_radps.z);
}

std::unique_ptr<Pilot> make_unmanned_pilot(const Scenario& briefing) {
    return std::make_unique<ManualPilot>(briefing, std::make_shared<Controls>(), Command{});
}

}  // namespace lander

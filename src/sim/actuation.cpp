// The first half of a tick: from a command to thrust, torque and fuel flow.
#include <algorithm>
#include <cmath>
#include <limits>

#include "lander/sim/faults.hpp"
#include "lander/sim/math.hpp"
#include "lander/sim/staging.hpp"
#include "lander/sim/tick.hpp"
#include "sim/body/thruster_control.hpp"

namespace lander {
namespace {

constexpr double kThrottleFloor = 1e-6;       // a lagging engine shuts off, and does not decay for ever
constexpr double kAfterburnerFlowFactor = 2;  // this and the next are the classic game's
constexpr double kAfterburnerThrustFactor = 1.5;
constexpr double kArrived_rad = 1e-13;  // the rounding of an angle that has been through a quaternion

/// A first-order lag, stepped by backward Euler, which is stable however short the lag is.
double next_throttle(const Scenario& scenario, double throttle, double commanded) {
    const double goal = settled_throttle(scenario.vehicle, commanded);
    const double lag_s = scenario.vehicle.throttle_lag_s + scenario.errors.throttle_lag_s;
    const double step_s = scenario.world.step_s;
    const double next = lag_s == 0 ? goal : throttle + (goal - throttle) * (step_s / (lag_s + step_s));
    return next < kThrottleFloor ? 0 : next;
}

void turn_ideally(const Scenario& scenario, const Rotation& believed, const Command& command, Actuation& actuation) {
    const double gap_rad = wrap_angle(command.desired.angle_rad - roll_angle_rad(believed.attitude));
    if (std::abs(gap_rad) < kArrived_rad) return;
    const double limit_radps = scenario.vehicle.turn_rate_radps;
    actuation.ideal_turn_radps = std::clamp(gap_rad / scenario.world.step_s, -limit_radps, limit_radps);
    actuation.turning_flow_kgps = std::abs(actuation.ideal_turn_radps) * scenario.vehicle.turn_fuel_kgprad;
}

/// While it settles on its legs, stands on them afterwards, or parts from its descent stage, nothing fires.
[[gnu::noinline]] std::optional<Actuation> actuation_out_of_flight(const Scenario& scenario, const State& state,
                                                                   const Command& command, const Rotation& believed) {
    if (needs_staged(scenario, state)) return actuate(staged(scenario), state, command, believed);
    if (command.stage && can_stage(scenario, state) && !state.gear.is_settling) return Actuation{.stages = true};
    if (state.gear.is_settling || (state.gear.has_landed && !state.has_staged)) return Actuation();
    return std::nullopt;
}

}  // namespace

glm::dvec2 translation_levels(const Scenario& scenario, const Command& command) {
    if (!scenario.limits.translation) return glm::dvec2(0);
    if (scenario.attitude.thrusters != ThrusterKind::OnOff) return command.translate;
    return {std::round(command.translate.x) + 0.0, std::round(command.translate.y) + 0.0};
}

Command sanitized(Command command) {
    const auto finite = [](double value) { return std::isfinite(value) ? value : 0.0; };
    command.throttle = std::clamp(finite(command.throttle), 0.0, 1.0);
    AttitudeAngles& desired = command.desired;
    for (double* angle_rad : {&desired.angle_rad, &desired.pitch_rad, &desired.yaw_rad}) {
        if (!(std::abs(*angle_rad) <= kPi)) *angle_rad = wrap_angle(finite(*angle_rad));
    }
    if (command.gains) {
        PdGains& gains = *command.gains;
        for (double* gain : {&gains.kp, &gains.kd, &gains.kp_yaw, &gains.kd_yaw, &gains.ki, &gains.deadband_deg})
            *gain = std::max(0.0, finite(*gain));
    }
    for (int axis = 0; command.rcs && axis < 3; ++axis)
        (*command.rcs)[axis] = std::clamp(finite((*command.rcs)[axis]), -1.0, 1.0);
    for (int axis = 0; axis < 2; ++axis)
        command.translate[axis] = std::clamp(finite(command.translate[axis]), -1.0, 1.0);
    command.desired_roll_rate_radps = finite(command.desired_roll_rate_radps);
    return command;
}

double settled_throttle(const Vehicle& vehicle, double commanded_throttle) {
    return commanded_throttle > 0 ? std::max(commanded_throttle, vehicle.min_throttle) : vehicle.idle_throttle();
}

[[gnu::flatten]] Actuation actuate(const Scenario& scenario, const State& state, const Command& command) {
    return actuate(scenario, state, command, {state.attitude, state.body_rate_radps});
}

[[gnu::flatten]] Actuation actuate(const Scenario& scenario, const State& state, const Command& command,
                                   const Rotation& believed) {
    if (state.gear.is_settling || scenario.ascent.is_fitted()) {
        if (const std::optional<Actuation> other = actuation_out_of_flight(scenario, state, command, believed))
            return *other;
    }
    const Vehicle& vehicle = scenario.vehicle;
    const double available_kgps =
        vehicle.unlimited_fuel ? std::numeric_limits<double>::infinity() : state.fuel_kg / scenario.world.step_s;

    Actuation actuation;
    actuation.throttle = next_throttle(scenario, state.actuation.throttle, command.throttle);
    actuation.afterburner = command.afterburner && scenario.limits.afterburner;
    double flow_kgps = actuation.throttle * vehicle.burn_rate_kgps * scenario.errors.thrust_scale;
    if (has_lost_thrust(scenario.faults, state.time_s)) flow_kgps *= 1 - scenario.faults.thrust_loss;
    double exhaust_mps = vehicle.exhaust_mps * scenario.errors.exhaust_scale;
    if (actuation.afterburner) {
        flow_kgps *= kAfterburnerFlowFactor;
        exhaust_mps *= kAfterburnerThrustFactor / kAfterburnerFlowFactor;
    }
    actuation.flow_kgps = std::min(flow_kgps, available_kgps);
    actuation.thrust_n = actuation.flow_kgps * exhaust_mps;

    // The engine has first call on the last of the fuel.
    const double left_kgps = available_kgps - actuation.flow_kgps;
    if (state.on_start_pad || left_kgps <= 0) return actuation;
    if (scenario.attitude.model == AttitudeModel::Ideal) {
        turn_ideally(scenario, believed, command, actuation);
    } else {
        turn_by_thrusters(scenario, state, command, believed, actuation);
    }
    if (scenario.limits.translation) {
        actuation.translate = translation_levels(scenario, command);
        actuation.turning_flow_kgps += (std::abs(actuation.translate.x) + std::abs(actuation.translate.y)) *
                                       (vehicle.rcs_thrust_n / vehicle.rcs_exhaust_mps);
    }
    if (actuation.turning_flow_kgps > left_kgps) {
        const double share = left_kgps / actuation.turning_flow_kgps;
        actuation.rcs_level *= share;
        actuation.stuck_level *= share;
        actuation.translate *= share;
        actuation.ideal_turn_radps *= share;
        actuation.turning_flow_kgps = left_kgps;
    }
    return actuation;
}

}  // namespace lander

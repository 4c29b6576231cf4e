// The plan's throttle and angle are fed forward. An error e from the planned path is pulled in by the acceleration
// -ω²·e - 2·ζ·ω·e', which makes it die away as a damped oscillator does. The part of that along the thrust comes from
// the throttle. The part across it comes from a small extra lean, since a lean θ turns thrust·θ sideways.
//
// An engine with a lag L adds a third state, its own error a, with L·a' = command − a. The errors e + L·e' and e' + L·a
// obey the equations of a prompt engine, so the law is applied to those, and e follows them with that lag. For a long
// lag that is too slow. A shorter one is then used, and the command is exaggerated to make the engine act as if it had
// it.
#include "lander/pilots/plan_follower.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

#include "lander/pilots/handling.hpp"
#include "pilots/guidance/shared_rules.hpp"

namespace lander {
namespace {

constexpr double kCorrectionPeriod_s = 0.05;  // many times quicker than the loops, and cheaper than every tick
constexpr double kThrottleLoop_radps = 1.2;   // slow beside an engine's lag of a few tenths of a second
constexpr double kLeanLoopShare = 0.25;       // of the attitude's own speed, since the lean acts through it
constexpr double kDampingRatio = 0.9;
constexpr double kLongestLead_s = 1;      // any shorter, and noise would drive the command beyond the thrust margin
constexpr double kLeanSmoothing_s = 0.2;  // keeps sensor noise out of the thrusters
constexpr double kNoLean_rad = 1e-12;     // a lean that has decayed to this is cut, before it becomes a slow denormal

// In the last moments only the rate of descent is held. One tick may take out at most half of its error, or it rings.
constexpr double kSinkGain_ps = 4;
constexpr double kMostSinkGainPerTick = 0.5;

// The extra lean costs at most 1% of the thrust. Its limit closes towards touchdown, to end well within the one on
// tilt.
constexpr double kMostLean_rad = 0.15;
constexpr double kLastLeanShare = 0.25;  // of the limit on tilt
constexpr double kLeanOpening_ps = 2;    // that many times more is allowed for each second still to go

// Far from the ground a coast turns slowly, and a new angle at every tick would only swell the flight's record.
constexpr double kFarFromGround_s = 300;
constexpr double kCoastPeriod_s = 0.2;

/// The command that makes the PD law follow a turn with no lag. The law gives I·θ'' = Kp·(command - θ) - Kd·θ', which
/// is solved here for the command. The lead stops at a right angle, well short of going the other way round.
double desired_angle_rad(const Scenario& model, const State& state, const planner::Turning& turning) {
    const PdGains& gains = model.attitude.gains;
    if (model.attitude.model != AttitudeModel::Rcs || gains.kp <= 0)
        return turning.angle_rad + turning.rate_radps * model.world.step_s;
    const double inertia_kgm2 = model.vehicle.inertia_with_fuel_kgm2(state.fuel_kg).z;
    const double orbit_radps =
        model.world.is_round() ? state.velocity_mps.x / (model.world.radius_m + state.position_m.y) : 0;
    const double body_radps = turning.rate_radps - orbit_radps;
    const double lead_rad = (gains.kd * body_radps +
                             inertia_kgm2 * (turning.acceleration_radps2 + model.attitude.damping_ps * body_radps)) /
                            gains.kp;
    return turning.angle_rad + std::clamp(lead_rad, -kPi / 2, kPi / 2);
}

}  // namespace

PlanError error_from(const LandingPlan& plan, const Scenario& model, const State& state) {
    const planner::PathPoint planned = plan.path.point_at(state.time_s);
    return {
        {model.terrain->offset_m(planned.position_m.x, state.position_m.x), state.position_m.y - planned.position_m.y},
        state.velocity_mps - planned.velocity_mps,
        state.actuation.throttle * Handling(model, state).thrust_mps2 -
            planned.throttle * plan.path.dynamics.thrust_n / planned.mass_kg};
}

void PlanFollower::correct(const LandingPlan& plan, const Scenario& model, const State& state) {
    next_correction_s_ = state.time_s + kCorrectionPeriod_s - kClockRounding_s;
    const PlanError error = error_from(plan, model, state);
    const Handling handling(model, state);
    const double to_go_s = plan.path.end_s() - state.time_s;
    const glm::dvec2 along = thrust_axis(state.attitude);
    const glm::dvec2 left(-along.y, along.x);
    const auto pull_mps2 = [&](const glm::dvec2& axis, double radps) {
        return -glm::dot(axis, error.position_m * square(radps) + error.velocity_mps * (2 * kDampingRatio * radps));
    };
    if (to_go_s > 0) {
        const double lead_s = std::min(handling.engine_lag_s, kLongestLead_s);
        const double haste = lead_s > 0 ? handling.engine_lag_s / lead_s : 1;
        const double led_mps2 = lead_s * (square(kThrottleLoop_radps) * glm::dot(along, error.velocity_mps) +
                                          2 * kDampingRatio * kThrottleLoop_radps * error.thrust_mps2);
        push_mps2_ = haste * (pull_mps2(along, kThrottleLoop_radps) - led_mps2) + (1 - haste) * error.thrust_mps2;
    } else {
        // Once the plan has run out, only the rate of descent matters.
        const double climb_mps2 = state.actuation.throttle * handling.thrust_mps2 - handling.gravity_mps2;
        const double gain_ps = std::min(kSinkGain_ps, kMostSinkGainPerTick / model.world.step_s);
        push_mps2_ = -gain_ps * (error.velocity_mps.y + std::min(handling.engine_lag_s, kLongestLead_s) * climb_mps2);
    }
    const double most_rad = std::min(kMostLean_rad, kLastLeanShare * radians(model.limits.tilt_deg) *
                                                        (1 + kLeanOpening_ps * std::max(to_go_s, 0.0)));
    wanted_lean_rad_ = std::clamp(pull_mps2(left, kLeanLoopShare / handling.attitude_lag_s) / handling.thrust_mps2,
                                  -most_rad, most_rad);
}

Command PlanFollower::command(const LandingPlan& plan, const Scenario& model, const State& state) {
    const planner::Trajectory& path = plan.path;
    const double step_s = model.world.step_s;
    const double mass_kg = model.vehicle.mass_kg(state.fuel_kg);
    const double end_s = path.end_s();
    const double hover =
        state.time_s + step_s < end_s ? 0 : Handling(model, state).gravity_mps2 * mass_kg / path.dynamics.thrust_n;
    const double planned = path.mean_throttle(state.time_s, state.time_s + step_s, hover);
    const bool is_lit = path.is_burn({step_s, planned}) || state.time_s >= path.tail_start_s();

    Command command;
    if (is_lit) {
        if (state.time_s >= next_correction_s_) correct(plan, model, state);
        command.throttle = (planned * path.dynamics.thrust_n + push_mps2_ * mass_kg) /
                           (model.vehicle.full_thrust_n() * model.errors.exhaust_scale);
        command.throttle = std::clamp(command.throttle, 0.0, 1.0);
    }
    lean_rad_ += ((is_lit ? wanted_lean_rad_ : 0) - lean_rad_) * (step_s / (kLeanSmoothing_s + step_s));
    if (std::abs(lean_rad_) < kNoLean_rad) lean_rad_ = 0;
    if (is_lit || state.time_s >= next_angle_s_) {
        next_angle_s_ = !is_lit && end_s - state.time_s > kFarFromGround_s ? state.time_s + kCoastPeriod_s : 0;
        desired_rad_ = desired_angle_rad(model, state, path.turning_at(state.time_s)) + lean_rad_;
    }
    command.desired.angle_rad = desired_rad_;
    return command;
}

}  // namespace lander

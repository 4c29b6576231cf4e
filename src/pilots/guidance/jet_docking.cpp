// Apollo's direct rendezvous. The lander coasts until a transfer over 130° of the target's orbit is at its cheapest
// (P34). It corrects that on the way (P35), and then slows through a series of gates, with no sideways drift (P47).
#include "pilots/guidance/jet_docking.hpp"

#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

#include "lander/pilots/handling.hpp"
#include "lander/sim/math.hpp"
#include "lander/sim/orbit.hpp"
#include "lander/sim/target.hpp"
#include "pilots/troubles.hpp"

namespace lander {
namespace {

constexpr double kTransfer_rad = radians(130);
constexpr double kAffordableShare = 0.6;  // of the fuel; the rest is for corrections and the attitude
constexpr double kLook_s = 10;
constexpr double kLongestPush_s = 10;

// Apollo's gates were 9.1 m/s at 1,830 m, 6.1 at 910, 3.0 at 460 and 1.5 at 150.
constexpr double kBrakingRange_m = 2000;
constexpr double kGateTime_s = 130;  // the speed is at most the range over this
constexpr double kContact_mps = kDockingSpeed_mps / 2.5;

constexpr double kCoastingDeadband_deg = 5;
constexpr double kFineAttitudeRange_m = 30;

double jets_mps2(const Scenario& briefing, const State& state) {
    return briefing.vehicle.rcs_thrust_n / briefing.vehicle.mass_kg(state.fuel_kg);
}

double jets_delta_v_mps(const Scenario& briefing, const State& state) {
    const Vehicle& vehicle = briefing.vehicle;
    return vehicle.rcs_exhaust_mps *
           natural_log(vehicle.mass_kg(vehicle.unlimited_fuel ? vehicle.dry_mass_kg : state.fuel_kg) /
                       vehicle.dry_mass_kg);
}

/// It slows only at a gate, and speeds up only if it would otherwise crawl.
glm::dvec2 braking_change_mps(const RelativeMotion& target) {
    constexpr double kSlowestShare = 0.5;
    constexpr double kSlackShare = 0.1;
    constexpr double kLeastChange_mps = 0.025;
    const double gate_mps = kContact_mps + std::max(target.range_m() - 2 * kDockingRange_m, 0.0) / kGateTime_s;
    const double wanted_mps =
        std::clamp(target.closing_mps(), std::max(kSlowestShare * gate_mps, kContact_mps), gate_mps);
    const glm::dvec2 change_mps = target.velocity_mps + target.position_m * (wanted_mps / target.range_m());
    return glm::length(change_mps) > std::max(kSlackShare * gate_mps, kLeastChange_mps) ? change_mps : glm::dvec2(0);
}

}  // namespace

bool JetDocking::is_near(const Scenario& briefing, const State& state) {
    const RelativeMotion target = target_from(briefing, state);
    return target.range_m() < kBrakingRange_m &&
           square(target.speed_mps()) < jets_mps2(briefing, state) * target.range_m();
}

Command JetDocking::command(const Scenario& briefing, const State& state, PilotStatus& status) {
    if (state.tick >= next_tick_) decide(briefing, state, status);
    for (int axis = 0; axis < 2; ++axis)
        command_.translate[axis] = state.tick < push_end_ticks_[static_cast<std::size_t>(axis)] ? push_way_[axis] : 0;
    return command_;
}

void JetDocking::decide(const Scenario& briefing, const State& state, PilotStatus& status) {
    constexpr double kCorrectionsShare = 0.25;  // of the time to go, until the next
    constexpr double kLeastCorrection_mps = 0.15;
    constexpr double kLooksInGate = 20;
    const RelativeMotion target = target_from(briefing, state);
    if (is_near(briefing, state) || (leg_ == Leg::Transfer && target.range_m() < kBrakingRange_m)) leg_ = Leg::Braking;
    if (leg_ == Leg::Braking && target.range_m() > 2 * kBrakingRange_m) *this = {};
    if (leg_ == Leg::Transfer && transfer_) transfer_ = revise_transfer(briefing, state, *transfer_);
    if (leg_ == Leg::Transfer && !transfer_) leg_ = Leg::Waiting;
    if (leg_ == Leg::Waiting) await_transfer(briefing, state);

    double wait_s = kLook_s;
    if (leg_ == Leg::Braking) {
        wait_s = std::max(push(briefing, state, braking_change_mps(target)),
                          std::clamp(target.range_m() / kLooksInGate, 1.0, kLook_s));
    } else if (leg_ == Leg::Transfer && transfer_ && state.time_s >= next_correction_s_) {
        const glm::dvec2 change_mps = transfer_->coast_mps - state.velocity_mps;
        if (glm::length(change_mps) > kLeastCorrection_mps) {
            wait_s = push(briefing, state, change_mps);
        } else {
            next_correction_s_ = state.time_s + kCorrectionsShare * (transfer_->arrival_s - state.time_s);
        }
    }
    next_tick_ = state.tick + briefing.world.ticks_in_period(wait_s);

    command_.desired.angle_rad = arctan2(-target.position_m.x, target.position_m.y);
    command_.gains.reset();
    if (briefing.attitude.law == AttitudeLaw::PhasePlane && target.range_m() > kFineAttitudeRange_m) {
        command_.gains = briefing.attitude.gains;
        command_.gains->deadband_deg = std::max(command_.gains->deadband_deg, kCoastingDeadband_deg);
    }
    constexpr std::array kNames{"P34", "P35", "P47"};
    status.phase = leg_ == Leg::Braking ? Phase::Approach : Phase::Coast;
    status.phase_name = kNames[static_cast<std::size_t>(leg_)];
    status.trouble = has_fuel(briefing.vehicle, state) ? "" : troubles::kEmptyTank;
    if (leg_ == Leg::Waiting &&
        state.time_s > waiting_since_s_.value_or(state.time_s) + 2 * kPi / target_rate_radps(briefing))
        status.trouble = std::string(troubles::kLittleFuel) + " for any transfer yet";
}

void JetDocking::await_transfer(const Scenario& briefing, const State& state) {
    const double radps = target_rate_radps(briefing);
    const double most_mps = kAffordableShare * jets_delta_v_mps(briefing, state);
    const std::optional<OrbitalTransfer> earlier = transfer_;
    transfer_ = revise_transfer(
        briefing, state,
        {state.time_s + kTransfer_rad / radps, {circular_speed_mps(briefing.world, state.position_m.y), 0}});
    // The radar's corrections make the cost waver, so a rise counts only once it is plain.
    constexpr double kPlainRise = 1.02;
    least_mps_ =
        earlier && transfer_ ? std::min(least_mps_, transfer_->delta_v_mps) : std::numeric_limits<double>::infinity();
    if (transfer_ && transfer_->delta_v_mps < most_mps && transfer_->delta_v_mps > kPlainRise * least_mps_) {
        leg_ = Leg::Transfer;
        return;
    }
    // After an abort the phase is wrong, so now and then it looks for a longer way round.
    if (!waiting_since_s_) waiting_since_s_ = next_correction_s_ = state.time_s;
    if (state.time_s < next_correction_s_ + kPi / radps * (next_correction_s_ == waiting_since_s_ ? 2 : 0.25)) return;
    next_correction_s_ = state.time_s;
    const std::optional<OrbitalTransfer> longer =
        best_transfer(briefing, state, briefing.limits.time_s.value_or(std::numeric_limits<double>::max()));
    if (!longer || longer->delta_v_mps > most_mps) return;
    transfer_ = longer;
    leg_ = Leg::Transfer;
}

double JetDocking::push(const Scenario& briefing, const State& state, const glm::dvec2& change_mps) {
    const glm::dvec2 body_mps = glm::conjugate(state.attitude) * glm::dvec3(change_mps, 0);
    glm::dvec2 times_s = glm::abs(body_mps) / jets_mps2(briefing, state);
    const double longest_s = std::max(times_s.x, times_s.y);
    if (longest_s > kLongestPush_s) times_s *= kLongestPush_s / longest_s;
    push_way_ = glm::sign(body_mps);
    push_end_ticks_ = {state.tick + briefing.world.ticks_in(times_s.x),
                       state.tick + briefing.world.ticks_in(times_s.y)};
    return std::min(longest_s, kLongestPush_s);
}

}  // namespace lander

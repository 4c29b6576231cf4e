// An autopilot counts on every command being obeyed at once, and leaves no room for a person's delay. So the director's
// is told of a lander that is weaker and slower than the real one, and what it does not know of is the person's margin.
#include "app/view/flight_director.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

#include "lander/pilots/handling.hpp"
#include "lander/pilots/roster.hpp"
#include "lander/sim/contact.hpp"
#include "lander/sim/target.hpp"
#include "pilots/autopilots/simplex_pilot.hpp"

namespace lander {
namespace {

// These were chosen with a scripted player that has only keys and reacts in 0.3 s.
constexpr double kReactionLag_s = 0.3;
constexpr double kAttitudeSlowness = 2;
constexpr double kTurnRateShare = 0.8;
constexpr double kLandingSpareShare = 0.6;  // of the thrust that is left over from hovering
constexpr double kMostSpare_gravities = 1.2;
constexpr double kBrakingSpareShare = 0.85;  // from orbit, where a weaker engine costs much more fuel

/// A plan of least fuel ends in a burn that nobody could follow to the ground, so it ends this far above the pad.
double gate_height_m(const Scenario& scenario) {
    constexpr double kRadii = 12;
    return kRadii * outline_radius_m(scenario.vehicle);
}

}  // namespace

FlightDirector::FlightDirector(const Scenario& scenario, const State& state, std::optional<int> pad)
    : briefing_(briefing_of(scenario)), asked_pad_(pad) {
    if (pad) briefing_.pilot.pad = pad;
    if (briefing_.ascent.is_fitted() || briefing_.goal.periapsis_m) {
        stage_ = Stage::Apollo;
    } else if (has_target(briefing_)) {
        stage_ = Stage::Docking;
    } else if (briefing_.world.is_round()) {
        stage_ = state.on_start_pad ? Stage::Climbing : Stage::ToGate;
    }
    begin(stage_, state);
    watch(state);  // so that it has something to show before the flight starts
}

void FlightDirector::begin(Stage stage, const State& state) {
    stage_ = stage;
    if (stage == Stage::Apollo) {
        briefing_.pilot.abort_at_s.reset();
        model_ = briefing_;
        pilot_ = make_pilot("apollo", model_);
        return;
    }
    if (stage == Stage::Climbing || stage == Stage::Docking) return;
    if (status().target_pad) briefing_.pilot.pad = status().target_pad;
    const Handling handling(briefing_, state);
    const double spare_mps2 = handling.thrust_mps2 - handling.gravity_mps2;
    const double used_mps2 = stage == Stage::ToGate ? kBrakingSpareShare * spare_mps2
                                                    : std::min(kLandingSpareShare * spare_mps2,
                                                               kMostSpare_gravities * handling.gravity_mps2);
    const bool can_spare =
        used_mps2 > 0 && handling.gravity_mps2 + used_mps2 > briefing_.vehicle.min_throttle * handling.thrust_mps2;
    thrust_share_ = can_spare ? (handling.gravity_mps2 + used_mps2) / handling.thrust_mps2 : 1;

    model_ = briefing_;
    model_.vehicle.burn_rate_kgps *= thrust_share_;
    model_.vehicle.min_throttle /= thrust_share_;
    model_.vehicle.turn_rate_radps *= kTurnRateShare;
    if (stage == Stage::Landing) model_.vehicle.throttle_lag_s += kReactionLag_s;
    model_.attitude.gains.kp /= square(kAttitudeSlowness);
    model_.attitude.gains.kd /= kAttitudeSlowness;
    pilot_ = stage == Stage::ToGate ? make_pilot("optimal", model_) : make_unaided_simplex_pilot(model_);
}

FlightDirector::Stage FlightDirector::next_stage(const State& state) const {
    const double gate_m = gate_height_m(briefing_);
    const double height_m = altitude_m(briefing_, state);
    if (stage_ == Stage::Climbing && height_m > 1.2 * gate_m) return Stage::ToGate;
    if (stage_ != Stage::ToGate) return stage_;
    if (height_m < gate_m && !is_near_orbital_speed(briefing_, state)) return Stage::Landing;
    const std::optional<int> number = status().target_pad;
    if (!number) return stage_;
    const Pad& pad = briefing_.terrain->pad(*number);
    const double range_m =
        std::hypot(briefing_.terrain->offset_m(state.position_m.x, pad.center_m()), state.position_m.y - pad.y_m);
    return range_m < 2 * gate_m ? Stage::Landing : stage_;
}

void FlightDirector::watch(const State& state) {
    constexpr double kClimb_gravities = 1.6;
    if (const Stage next = next_stage(state); next != stage_) begin(next, state);
    if (stage_ == Stage::Docking) {
        command_ = docking_command(state);
    } else if (stage_ == Stage::Climbing) {
        const Handling handling(briefing_, state);
        command_.throttle = std::min(kClimb_gravities * handling.gravity_mps2 / handling.thrust_mps2, 1.0);
    } else {
        command_ = ask_autopilot(state);
    }
}

Command FlightDirector::ask_autopilot(State state) {
    if (stage_ == Stage::ToGate) state.position_m.y -= gate_height_m(briefing_);
    state.actuation.throttle = std::min(state.actuation.throttle / thrust_share_, 1.0);
    // With no navigator, which would take the person's throttle for a fault in the engine.
    const EngineEstimate engine{1, model_.vehicle.burn_rate_kgps, model_.vehicle.throttle_lag_s, true};
    Command command = dynamic_cast<NavigatedPilot&>(*pilot_).plain_command_from({state, engine});
    command.throttle = command.stage && state.on_start_pad ? 1 : command.throttle * thrust_share_;
    // The last drop is too short for a person to close the throttle and open it again in time.
    constexpr double kShortDrop_radii = 4;
    constexpr double kShortDropLift = 0.6;  // of the weight
    if (status().phase == Phase::Fall &&
        altitude_m(briefing_, state) < kShortDrop_radii * outline_radius_m(briefing_.vehicle)) {
        const Handling handling(briefing_, state);
        command.throttle = std::min(kShortDropLift * handling.gravity_mps2 / handling.thrust_mps2, 1.0);
    }
    return command;
}

/// The `rendezvous` autopilot fires pulses of a few hundredths of a second, which nobody can copy. So this is the law
/// of its last metres, used all the way: drift straight at the target, and mend the drift by a burn when it is well
/// off.
Command FlightDirector::docking_command(const State& state) {
    constexpr double kClosingTime_s = 70;  // the speed is the range over this; it leaves time to turn and brake
    constexpr double kFuelShare = 0.12;    // of what is left, for the fastest drift
    constexpr double kSlowSlack = 0.6;     // of the wanted speed, as are the next two
    constexpr double kFastSlack = 0.3;
    constexpr double kMended = 0.08;
    constexpr double kLeastChange_mps = 0.04;
    constexpr double kPointedWithin_rad = 0.15;
    constexpr double kBurnTime_s = 1.5;  // the throttle falls off over the last of a burn

    const RelativeMotion target = target_from(briefing_, state);
    const Handling handling(briefing_, state);
    const glm::dvec2 towards = target.position_m / std::max(target.range_m(), kDockingRange_m);
    const double wanted_mps =
        std::max(std::min(target.range_m() / kClosingTime_s, kFuelShare * handling.delta_v_mps), kDockingSpeed_mps / 2);
    const glm::dvec2 change_mps = target.velocity_mps + towards * wanted_mps;
    const bool is_slow = glm::dot(change_mps, towards) > 0.7 * glm::length(change_mps);
    const double slack = is_burning_ ? kMended : (is_slow ? kSlowSlack : kFastSlack);
    is_burning_ = glm::length(change_mps) > std::max(slack * wanted_mps, (is_burning_ ? 1 : 2) * kLeastChange_mps);

    const glm::dvec2 nose = is_burning_ ? change_mps : -towards;  // between burns, ready to brake
    Command command;
    command.desired.angle_rad = std::atan2(-nose.x, nose.y);
    const double off_rad = wrap_angle(command.desired.angle_rad - roll_angle_rad(state.attitude));
    if (is_burning_ && std::abs(off_rad) < kPointedWithin_rad) {
        command.throttle = std::min(glm::length(change_mps) / (handling.thrust_mps2 * kBurnTime_s), 1.0);
    }
    return command;
}

}  // namespace lander

// Meets the target: two-leg plans, made afresh before each pulse, and then a slow drift through the last metres. A
// far target is first reached by an orbital transfer.
//
// A plan leaves out gravity, which pulls nearly alike on two ships that are close. Planning again before every pulse
// takes up the difference. The engine is far stronger than a plan needs, so it is pulsed to give the plan's mean
// acceleration.
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

#include "lander/pilots/autopilots.hpp"
#include "lander/pilots/handling.hpp"
#include "lander/pilots/navigated_pilot.hpp"
#include "lander/pilots/two_leg_plan.hpp"
#include "lander/sim/math.hpp"
#include "lander/sim/target.hpp"
#include "pilots/guidance/coarse_pulses.hpp"
#include "pilots/guidance/jet_docking.hpp"
#include "pilots/guidance/shared_rules.hpp"
#include "pilots/guidance/transfer_guide.hpp"

namespace lander {
namespace {

// How hard the two legs push. Harder is quicker, and takes more fuel.
constexpr double kFuelShare = 0.55;  // of the tank, for the first plan; the rest pays for gravity and for turning late
constexpr double kStrainedFuelShare = 0.85;  // a plan that takes more than this of what is left is made gentler...
constexpr double kEasing = 0.9;              // ...by this factor, so that it is not strained again at once
constexpr double kLeastHalfTurns = 4;       // a plan lasts this long, so that the turn between its legs is a small part
constexpr double kLateBrakingFactor = 1.1;  // on the braking that would only just stop in time

// Two legs leave out gravity, so they serve only while the orbit turns by less than this. The second is for a plan that
// is already under way.
constexpr double kLongestLegs_rad = 0.7;
constexpr double kLongestLegsUnderWay_rad = 1.2;

// Round a transfer.
constexpr double kTransferRetry_rad = 0.3;  // of the orbit
constexpr double kSlowestLastLegs_s = 200;

// Pulses.
constexpr double kPointedWithin_rad = 0.25;  // 97% of the thrust then goes the right way
constexpr double kPulsesInPlan = 40;         // more follow the plan better, but each is rounded to whole ticks
constexpr double kShortestPulsePeriod_s = 0.2;
constexpr double kLongestPulsePeriod_s = 2;
constexpr double kCoarsePulse_mps = kDockingSpeed_mps / 3;  // a greater one has to be aimed exactly
constexpr double kAimedWithin_rad = 0.02;
constexpr double kHopelessPulse_mps = 5 * kDockingSpeed_mps;

// The last metres.
constexpr double kStandoff_m = 15;    // the two legs stop this far short, so that their errors cannot hit the target
constexpr double kDriftRange_m = 40;  // the drift starts here, and is given up only at twice this
constexpr double kFastestDrift_mps = 0.6;
constexpr double kFastestDriftEntry_mps = 5 * kFastestDrift_mps;  // any faster, and the legs go on braking
constexpr double kDriftGain_ps = 0.02;  // so it is down to half the docking speed with 7.5 m to go

/// The hardest acceleration for which a plan takes no more than this share of the fuel, by bisection of its logarithm.
double affordable_mps2(const glm::dvec3& position_m, const glm::dvec3& velocity_mps, const Handling& handling,
                       double fuel_share) {
    constexpr double kGentlestThrustShare = 1e-4;
    constexpr double kHardestThrustShare = 0.5;  // the rest is for braking late
    constexpr int kBisections = 12;              // finds it to 0.2%
    double gentle_mps2 = kGentlestThrustShare * handling.thrust_mps2;
    double hard_mps2 = kHardestThrustShare * handling.thrust_mps2;
    for (int i = 0; i < kBisections; ++i) {
        const double middle_mps2 = std::sqrt(gentle_mps2 * hard_mps2);
        const double duration_s = plan_two_legs(position_m, velocity_mps, middle_mps2).duration_s();
        const bool fits = middle_mps2 * duration_s <= fuel_share * handling.delta_v_mps &&
                          duration_s > kLeastHalfTurns * handling.turn_time_s(kPi);
        (fits ? gentle_mps2 : hard_mps2) = middle_mps2;
    }
    // If no plan fits, that is the gentlest, which would drift far away before it had matched the speed. So it is
    // raised towards what matches the speed within ten times the range, by v² = 2·a·distance.
    constexpr double kMatchingShare = 0.05;
    constexpr double kMostRaise = 100;
    const double matching_mps2 = kMatchingShare * glm::dot(velocity_mps, velocity_mps) / glm::length(position_m);
    return std::max(gentle_mps2, std::min(matching_mps2, hard_mps2 * kMostRaise));
}

class RendezvousPilot final : public NavigatedPilot {
public:
    explicit RendezvousPilot(const Scenario& briefing) : NavigatedPilot(briefing) { status_.phase = Phase::Turn; }

    std::string_view name() const override { return "rendezvous"; }

private:
    enum class Mode {
        Transfer,  ///< Coasting to a far target, and firing now and then to put that right.
        Waiting,   ///< For a transfer that it can afford.
        TwoLegs,
        Drifting,
        Trimming  ///< Drifting, and firing until its speed is right again.
    };

    Command guide(const Estimate& estimate) override {
        const State& state = estimate.state;
        if (!has_target(model())) {
            status_.trouble = troubles::kNoTarget;
        } else if (jets_) {
            return jets_->command(briefing(), state, status_);
        } else if (state.tick >= next_tick_) {
            decide(state);
        }
        command_.throttle = state.tick < pulse_end_tick_ ? 1 : 0;
        return command_;
    }

    void decide(const State& state) {
        RelativeMotion target = target_from(model(), state);
        const Handling handling(model(), state);
        target.velocity_mps -= undelivered_mps(state, handling);
        status_.ignition_s.reset();
        mode_ = next_mode(state, handling, target);
        if (model().limits.translation && JetDocking::is_near(briefing(), state)) {
            jets_.emplace();
            return;
        }
        switch (mode_) {
            case Mode::Transfer: fly_transfer(state, handling, target); break;
            case Mode::Waiting:
                coast_until(state, state.time_s + kTransferRetry_rad / target_rate_radps(model()));
                break;
            case Mode::TwoLegs: fly_two_legs(state, handling, target); break;
            case Mode::Drifting:
            case Mode::Trimming: drift_in(state, handling, target); break;
        }
        status_.trouble = trouble(state, handling, target);
    }

    Mode next_mode(const State& state, const Handling& handling, const RelativeMotion& target) {
        if (mode_ == Mode::Transfer) {
            if (state.time_s < transfer_.hand_over_s(handling))
                return transfer_.update(model(), state) ? Mode::Transfer : Mode::Waiting;
            // It has the speed that it needs, so the legs are only as hard as braking takes.
            planned_mps2_ = std::max(square(target.speed_mps()) / (2 * target.range_m()),
                                     4 * target.range_m() / square(kSlowestLastLegs_s));
            return Mode::TwoLegs;
        }
        const Mode near = near_mode(state, handling, target);
        if (near != Mode::TwoLegs || !is_far(state, handling, target)) return near;
        planned_mps2_ = 0;
        return transfer_.choose(model(), state) ? Mode::Transfer : Mode::Waiting;
    }

    bool is_in_orbit(const State& state) const {
        return state.velocity_mps.x > 0 && is_near_orbital_speed(model(), state);
    }

    /// A lander that is slow to turn takes long over any plan, and a transfer would not help it.
    bool is_far(const State& state, const Handling& handling, const RelativeMotion& target) const {
        if (!is_in_orbit(state)) return false;
        const glm::dvec3 position_m(target.position_m, 0);
        const glm::dvec3 velocity_mps(target.velocity_mps, 0);
        const bool is_under_way = planned_mps2_ > 0;
        const double push_mps2 =
            is_under_way ? planned_mps2_ : affordable_mps2(position_m, velocity_mps, handling, kFuelShare);
        const double duration_s = plan_two_legs(position_m, velocity_mps, push_mps2).duration_s();
        const bool is_too_dear = !is_under_way && push_mps2 * duration_s > kStrainedFuelShare * handling.delta_v_mps;
        const bool is_too_long =
            duration_s * target_rate_radps(model()) > (is_under_way ? kLongestLegsUnderWay_rad : kLongestLegs_rad);
        return (is_too_dear || is_too_long) && duration_s > 2 * kLeastHalfTurns * handling.turn_time_s(kPi);
    }

    void fly_transfer(const State& state, const Handling& handling, const RelativeMotion& target) {
        if (const auto change_mps = transfer_.correction_mps(model(), state, undelivered_mps(state, handling))) {
            const bool is_pointed = pulse(state, handling, *change_mps, kShortestPulsePeriod_s, kPointedWithin_rad / 4);
            status_.phase = is_pointed ? Phase::Burn : Phase::Turn;
            return;
        }
        const double next_s = transfer_.next_look_s(handling, state);
        if (next_s == transfer_.hand_over_s(handling))
            command_.desired.angle_rad = arctan2(-target.velocity_mps.x, target.velocity_mps.y);  // ready to brake
        coast_until(state, next_s);
        status_.ignition_s = next_s;
    }

    void coast_until(const State& state, double time_s) {
        constexpr double kLongestCoast_s = 1e8;
        status_.phase = Phase::Coast;
        next_tick_ = state.tick + 1 + model().world.ticks_in(std::min(time_s - state.time_s, kLongestCoast_s));
    }

    /// A lagging engine has yet to deliver some of the last pulse.
    static glm::dvec2 undelivered_mps(const State& state, const Handling& handling) {
        return glm::dvec2(thrust_axis(state.attitude)) *
               (state.actuation.throttle * handling.thrust_mps2 * handling.engine_lag_s);
    }

    Mode near_mode(const State& state, const Handling& handling, const RelativeMotion& target) const {
        // Errors up to these shares of the wanted speed are let be. To be slow does less harm, and to mend it takes a
        // half turn.
        constexpr double kSlowSlackShare = 0.6;
        constexpr double kFastSlackShare = 0.25;
        constexpr double kLeastPulseShare =
            0.7;  // of one tick's: a smaller error would only be swapped for its opposite

        const double drift_range_m = kDriftRange_m * (mode_ == Mode::Drifting || mode_ == Mode::Trimming ? 2 : 1);
        if (!(target.range_m() < drift_range_m && target.speed_mps() < kFastestDriftEntry_mps)) return Mode::TwoLegs;
        if (tick_pulse_mps(handling) > kCoarsePulse_mps)
            return next_coarse_change_mps(target, tick_pulse_mps(handling), thrust_axis(state.attitude))
                       ? Mode::Trimming
                       : Mode::Drifting;
        const glm::dvec2 change_mps = drift_change_mps(target);
        const bool is_slow = glm::dot(change_mps, target.position_m) > 0;
        const double slack_mps =
            mode_ == Mode::Trimming ? 0 : (is_slow ? kSlowSlackShare : kFastSlackShare) * drift_speed_mps(target);
        return glm::length(change_mps) > std::max(slack_mps, kLeastPulseShare * tick_pulse_mps(handling))
                   ? Mode::Trimming
                   : Mode::Drifting;
    }

    static double drift_speed_mps(const RelativeMotion& target) {
        return std::clamp(kDriftGain_ps * target.range_m(), kDockingSpeed_mps / 2, kFastestDrift_mps);
    }

    /// What would leave it drifting straight at the target, at that speed.
    static glm::dvec2 drift_change_mps(const RelativeMotion& target) {
        return target.velocity_mps + target.position_m / target.range_m() * drift_speed_mps(target);
    }

    double tick_pulse_mps(const Handling& handling) const { return handling.thrust_mps2 * model().world.step_s; }

    std::string trouble(const State& state, const Handling& handling, const RelativeMotion& target) const {
        if (!can_steer(model())) return cannot_steer_trouble();
        if (!is_in_orbit(state)) return troubles::kNoLaunch;
        if (mode_ == Mode::Transfer || mode_ == Mode::Waiting) return transfer_.trouble(model(), state);
        if (handling.delta_v_mps < target.speed_mps() - kDockingSpeed_mps)
            return std::string(troubles::kLittleFuel) + " to match the target's speed";
        if (is_tank_empty(model(), state)) return troubles::kEmptyTank;
        return tick_pulse_mps(handling) > kHopelessPulse_mps ? troubles::kCoarsePulse : "";
    }

    void fly_two_legs(const State& state, const Handling& handling, const RelativeMotion& target) {
        constexpr double kShortestLeg_m = 1;     // keeps a direction to plan in, inside the standoff
        constexpr double kPlanTolerance = 1e-4;  // so that one plan does not jump from the last
        const double distance_m = std::max(target.range_m() - kStandoff_m, kShortestLeg_m);
        const glm::dvec3 position_m(target.position_m * (distance_m / target.range_m()), 0);
        const glm::dvec3 velocity_mps(target.velocity_mps, 0);
        if (planned_mps2_ == 0) planned_mps2_ = affordable_mps2(position_m, velocity_mps, handling, kFuelShare);

        // The engine has far more than the plan uses, so a late start is made good by braking harder, and not by
        // overshooting and coming back.
        const double stopping_mps2 =
            kLateBrakingFactor * square(std::max(target.closing_mps(), 0.0)) / (2 * distance_m);
        const double most_mps2 = std::min(std::max(planned_mps2_, stopping_mps2), handling.thrust_mps2);
        const TwoLegPlan plan = plan_two_legs(position_m, velocity_mps, most_mps2, kPlanTolerance);
        if (most_mps2 == planned_mps2_ && most_mps2 * plan.duration_s() > kStrainedFuelShare * handling.delta_v_mps) {
            planned_mps2_ = std::min(planned_mps2_,
                                     affordable_mps2(position_m, velocity_mps, handling, kEasing * kStrainedFuelShare));
        }

        // It flies the plan's mean over the time that it takes to turn round and back. So a first leg that is too short
        // to turn round for only eases the second.
        const double horizon_s = std::min(2 * handling.turn_time_s(kPi), plan.duration_s() / 2);
        const double first_share = std::min(plan.first_s / horizon_s, 1.0);
        const glm::dvec2 push_mps2 = plan.first_mps2 * first_share + plan.second_mps2 * (1 - first_share);
        const double period_s =
            std::clamp(plan.duration_s() / kPulsesInPlan, kShortestPulsePeriod_s, kLongestPulsePeriod_s);
        const bool is_pointed = pulse(state, handling, push_mps2 * period_s, period_s);
        status_.phase =
            !is_pointed ? Phase::Turn : (glm::dot(push_mps2, target.velocity_mps) > 0 ? Phase::Brake : Phase::Burn);
    }

    void drift_in(const State& state, const Handling& handling, const RelativeMotion& target) {
        planned_mps2_ = 0;
        status_.phase = Phase::Approach;
        // With no jets to push it, it drifts through the last metres as it is, to have time to turn its hatch.
        const double left_s = (target.range_m() - kDockingRange_m) / drift_speed_mps(target);
        if (model().target.port && target.closing_mps() > 0 && target.speed_mps() < kDockingSpeed_mps &&
            left_s < 2 * handling.turn_time_s(kPi)) {
            command_.desired.angle_rad = arctan2(-target.position_m.x, target.position_m.y);
            next_tick_ = state.tick + model().world.ticks_in_period(kShortestPulsePeriod_s);
            return;
        }
        if (mode_ == Mode::Trimming) {
            owed_mps_ = 0;
            const double tick_mps = tick_pulse_mps(handling);
            if (tick_mps <= kCoarsePulse_mps) {
                pulse(state, handling, drift_change_mps(target), kShortestPulsePeriod_s);
            } else if (const std::optional<glm::dvec2> change_mps =
                           next_coarse_change_mps(target, tick_mps, thrust_axis(state.attitude))) {
                const bool is_single = glm::length(*change_mps) < 1.5 * tick_mps;
                pulse(state, handling, *change_mps, kShortestPulsePeriod_s,
                      is_single ? kAimedWithin_rad : kPointedWithin_rad);
            }
            return;
        }
        const glm::dvec2 towards = target.position_m / target.range_m();
        command_.desired.angle_rad = arctan2(towards.x, -towards.y);  // ready to brake
        next_tick_ = state.tick + model().world.ticks_in_period(kShortestPulsePeriod_s);
    }

    /// Turns towards a change of velocity. Once it points near enough it fires, for as many ticks as give that change,
    /// and returns true.
    bool pulse(const State& state, const Handling& handling, const glm::dvec2& change_mps, double period_s,
               double within_rad = kPointedWithin_rad) {
        const std::int64_t period_ticks = model().world.ticks_in_period(period_s);
        command_.desired.angle_rad = arctan2(-change_mps.x, change_mps.y);
        next_tick_ = state.tick + period_ticks;
        const double along_mps = glm::dot(change_mps, glm::dvec2(thrust_axis(state.attitude)));
        if (along_mps <= sin_cos(within_rad).cos * glm::length(change_mps)) return false;
        const double tick_mps = tick_pulse_mps(handling);
        const std::int64_t ticks =
            std::min<std::int64_t>(std::llround((along_mps + owed_mps_) / tick_mps), period_ticks);
        owed_mps_ = std::min(along_mps + owed_mps_ - static_cast<double>(ticks) * tick_mps, tick_mps);
        pulse_end_tick_ = state.tick + ticks;
        return true;
    }

    Mode mode_ = Mode::TwoLegs;
    Command command_;
    std::int64_t next_tick_ = 0;
    std::int64_t pulse_end_tick_ = 0;
    TransferGuide transfer_;
    std::optional<JetDocking> jets_;  ///< Once it is near, if the jets can push.
    double owed_mps_ = 0;             ///< What whole ticks could not give.
    double planned_mps2_ = 0;         ///< 0 until it has been chosen.
};

}  // namespace

std::unique_ptr<Pilot> make_rendezvous_pilot(const Scenario& briefing) {
    return std::make_unique<RendezvousPilot>(briefing);
}

}  // namespace lander

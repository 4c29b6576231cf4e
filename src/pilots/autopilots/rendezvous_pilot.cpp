// Meets the target: two-leg plans, made afresh before each pulse, and then a slow drift through the last metres.
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

#include "lander/pilots/autopilots.hpp"
#include "lander/pilots/estimator.hpp"
#include "lander/pilots/handling.hpp"
#include "lander/pilots/planner/problem.hpp"
#include "lander/pilots/two_leg_plan.hpp"
#include "lander/sim/math.hpp"
#include "lander/sim/orbit.hpp"
#include "lander/sim/target.hpp"

namespace lander {
namespace {

constexpr double kFuelShare = 0.55;  // of the tank, for the first plan; the rest pays for gravity and for turning late
constexpr double kStrainedFuelShare = 0.85;  // a plan that takes more than this of what is left is made gentler
constexpr double kStandoff_m = 15;           // the two legs stop this far short
constexpr double kDriftRange_m = 40;
constexpr double kFastestDrift_mps = 0.6;
constexpr double kPointedWithin_rad = 0.25;
constexpr double kShortestPulsePeriod_s = 0.2;
constexpr double kLongestPulsePeriod_s = 2;

class RendezvousPilot final : public Pilot {
public:
    explicit RendezvousPilot(const Scenario& briefing) : estimator_(briefing) { status_.phase = Phase::Turn; }

    std::string_view name() const override { return "rendezvous"; }

    Command command(const State& seen) override {
        const State& state = estimator_.update(seen);
        if (!has_target(model())) {
            status_.trouble = "there is no target to meet";
        } else if (state.tick >= next_tick_) {
            guide(state);
        }
        command_.throttle = state.tick < pulse_end_tick_ ? 1 : 0;
        return estimator_.note(command_);
    }

private:
    const Scenario& model() const { return estimator_.model(); }

    void guide(const State& state) {
        // A lagging engine has yet to deliver some of the last pulse.
        RelativeMotion target = target_from(model(), state);
        const Handling handling(model(), state);
        target.velocity_mps -= glm::dvec2(thrust_axis(state.attitude)) *
                               (state.actuation.throttle * handling.thrust_mps2 * handling.engine_lag_s);

        is_drifting_ =
            target.range_m() < kDriftRange_m * (is_drifting_ ? 2 : 1) && target.speed_mps() < 5 * kFastestDrift_mps;
        if (is_drifting_) {
            drift_in(state, handling, target);
        } else {
            fly_two_legs(state, handling, target);
        }
        status_.trouble = trouble(state, handling, target);
    }

    std::string trouble(const State& state, const Handling& handling, const RelativeMotion& target) const {
        if (handling.delta_v_mps < target.speed_mps() - kDockingSpeed_mps)
            return "too little fuel to match the target's speed";
        if (handling.delta_v_mps <= 0) return "the tank is empty";
        if (model().attitude.model == AttitudeModel::Free) return "the thrusters are off, so it cannot steer";
        if (state.velocity_mps.x < 0.5 * circular_speed_mps(model().world, state.position_m.y)) {
            return "it is far from the target's orbit, and rendezvous does not fly a launch";
        }
        if (handling.thrust_mps2 * model().world.step_s > kDockingSpeed_mps)
            return "one tick of thrust is more than the docking speed";
        return {};
    }

    /// The most acceleration for which the plan takes no more than this much of the fuel.
    static double affordable_mps2(const glm::dvec3& position_m, const glm::dvec3& velocity_mps,
                                  const Handling& handling, double share) {
        double gentle_mps2 = 1e-4 * handling.thrust_mps2;
        double hard_mps2 = 0.5 * handling.thrust_mps2;
        for (int i = 0; i < 12; ++i) {
            const double middle_mps2 = std::sqrt(gentle_mps2 * hard_mps2);
            const double duration_s = plan_two_legs(position_m, velocity_mps, middle_mps2).duration_s();
            // Each leg must also be long beside the half turn between them.
            const bool fits =
                middle_mps2 * duration_s <= share * handling.delta_v_mps && duration_s > 4 * handling.turn_time_s(kPi);
            (fits ? gentle_mps2 : hard_mps2) = middle_mps2;
        }
        // With too little fuel for any plan, the nearest thing is one that mostly just matches the speed.
        return std::max(gentle_mps2, std::min(0.05 * glm::dot(velocity_mps, velocity_mps) / glm::length(position_m),
                                              hard_mps2 * 100));
    }

    void fly_two_legs(const State& state, const Handling& handling, const RelativeMotion& target) {
        const double distance_m = std::max(target.range_m() - kStandoff_m, 1.0);
        const glm::dvec3 position_m(target.position_m * (distance_m / target.range_m()), 0);
        const glm::dvec3 velocity_mps(target.velocity_mps, 0);
        if (planned_mps2_ == 0) planned_mps2_ = affordable_mps2(position_m, velocity_mps, handling, kFuelShare);

        // The engine has far more than the plan uses, so a late start is made good by braking harder, and not by
        // overshooting and coming back.
        const double stopping_mps2 = 1.1 * square(std::max(target.closing_mps(), 0.0)) / (2 * distance_m);
        const double most_mps2 = std::min(std::max(planned_mps2_, stopping_mps2), handling.thrust_mps2);
        const TwoLegPlan plan = plan_two_legs(position_m, velocity_mps, most_mps2, 1e-4);
        if (most_mps2 == planned_mps2_ && most_mps2 * plan.duration_s() > kStrainedFuelShare * handling.delta_v_mps) {
            planned_mps2_ =
                std::min(planned_mps2_, affordable_mps2(position_m, velocity_mps, handling, 0.9 * kStrainedFuelShare));
        }

        // The mean over the time of a turn: a first leg that is too short to turn round for only eases the second.
        const double horizon_s = std::min(2 * handling.turn_time_s(kPi), plan.duration_s() / 2);
        const double first_share = std::min(plan.first_s / horizon_s, 1.0);
        const glm::dvec2 push_mps2 = plan.first_mps2 * first_share + plan.second_mps2 * (1 - first_share);
        const double period_s = std::clamp(plan.duration_s() / 40, kShortestPulsePeriod_s, kLongestPulsePeriod_s);
        const bool is_pointed = pulse(state, handling, push_mps2 * period_s, period_s);
        status_.phase =
            !is_pointed ? Phase::Turn : (glm::dot(push_mps2, target.velocity_mps) > 0 ? Phase::Brake : Phase::Burn);
    }

    void drift_in(const State& state, const Handling& handling, const RelativeMotion& target) {
        planned_mps2_ = 0;
        status_.phase = Phase::Approach;
        const double range_m = target.range_m();
        const glm::dvec2 towards = target.position_m / range_m;
        const double wanted_mps = std::clamp(0.02 * range_m, kDockingSpeed_mps / 2, kFastestDrift_mps);
        const glm::dvec2 change_mps = target.velocity_mps + towards * wanted_mps;
        const double least_pulse_mps = handling.thrust_mps2 * model().world.step_s;
        // Far out, slower than wanted is no reason to turn round.
        const double slack_mps = glm::dot(change_mps, towards) > 0 ? 0.6 * wanted_mps : 0.25 * wanted_mps;
        if (glm::length(change_mps) > std::max(is_trimming_ ? 0 : slack_mps, 0.7 * least_pulse_mps)) {
            is_trimming_ = true;
            owed_mps_ = 0;
            pulse(state, handling, change_mps, kShortestPulsePeriod_s);
            return;
        }
        is_trimming_ = false;
        command_.desired.angle_rad = arctan2(towards.x, -towards.y);  // ready to brake
        next_tick_ = state.tick + ticks_in(kShortestPulsePeriod_s);
    }

    std::int64_t ticks_in(double time_s) const {
        return std::max<std::int64_t>(1, std::llround(time_s / model().world.step_s));
    }

    /// Turns towards a change of velocity, and once it points near enough, fires for as many ticks as give it.
    bool pulse(const State& state, const Handling& handling, const glm::dvec2& change_mps, double period_s) {
        command_.desired.angle_rad = arctan2(-change_mps.x, change_mps.y);
        next_tick_ = state.tick + ticks_in(period_s);
        const double along_mps = glm::dot(change_mps, glm::dvec2(thrust_axis(state.attitude)));
        if (along_mps <= sin_cos(kPointedWithin_rad).cos * glm::length(change_mps)) return false;
        const double tick_mps = handling.thrust_mps2 * model().world.step_s;
        const std::int64_t ticks =
            std::min<std::int64_t>(std::llround((along_mps + owed_mps_) / tick_mps), ticks_in(period_s));
        owed_mps_ = std::min(along_mps + owed_mps_ - static_cast<double>(ticks) * tick_mps, tick_mps);
        pulse_end_tick_ = state.tick + ticks;
        return true;
    }

    Estimator estimator_;
    Command command_;
    std::int64_t next_tick_ = 0;
    std::int64_t pulse_end_tick_ = 0;
    double owed_mps_ = 0;  ///< What whole ticks could not give.
    double planned_mps2_ = 0;
    bool is_drifting_ = false;
    bool is_trimming_ = false;
};

}  // namespace

std::unique_ptr<Pilot> make_rendezvous_pilot(const Scenario& briefing) {
    return std::make_unique<RendezvousPilot>(briefing);
}

}  // namespace lander

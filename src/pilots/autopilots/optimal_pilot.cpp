// The least-fuel landing, flown closed-loop: plans, measures the engine, revises, diverts, and falls back.
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

#include "lander/pilots/autopilots.hpp"
#include "lander/pilots/descent.hpp"
#include "lander/pilots/estimator.hpp"
#include "lander/pilots/handling.hpp"
#include "lander/pilots/plan_follower.hpp"
#include "lander/pilots/pulser.hpp"
#include "lander/pilots/soft_impact.hpp"
#include "lander/pilots/steering.hpp"
#include "lander/sim/contact.hpp"
#include "lander/sim/orbit.hpp"

namespace lander {
namespace {

constexpr double kShortestReview_s = 0.3;
constexpr double kUsualReview_s = 2;
constexpr double kReviewShare = 0.04;  // of the time to go, on a long flight
constexpr double kRetry_s = 1;
constexpr double kDoomedRetry_s = 5;
constexpr double kParkedRetry_rad = 0.2;  // of the orbit
constexpr double kImpactPeriod_s = 0.05;
constexpr double kTellingThrustChange = 0.007;
constexpr double kTellingLagChange_s = 0.01;
constexpr double kTellingFuelRise = 0.04;
constexpr double kPlanarWithin = 0.5;  // the share of the thrust that may point out of the plane when a plan starts

// The engine is tried shortly before a burn that has to be right first time: early enough to ignite sooner if it is a
// tenth too weak or a few tenths of a second slow, and so late that its impulse is not wasted.
constexpr double kCheckLead_s = 0.6;
constexpr double kCheckLeadShare = 0.08;  // of the burn, as is the next
constexpr double kCheckShare = 0.02;

class OptimalPilot final : public Pilot {
public:
    explicit OptimalPilot(const Scenario& briefing) : estimator_(briefing), wanted_pad_(briefing.pilot.pad) {
        status_.phase = Phase::Steady;
    }

    std::string_view name() const override { return "optimal"; }

    Command command(const State& seen) override {
        Command command = guide(estimator_.update(seen));
        command.throttle = pulser_.throttle(model().vehicle, command.throttle);
        return estimator_.note(command);
    }

    bool retarget(int pad) override {
        if (pad < 0 || pad >= std::ssize(model().terrain->pads())) return false;
        wanted_pad_ = pad;
        is_retargeted_ = true;
        return true;
    }

private:
    const Scenario& model() const { return estimator_.model(); }

    Command guide(const State& state) {
        if (state.on_start_pad || (is_lifting_ && is_lifting_off(model(), state))) return lift_off(state);
        is_lifting_ = false;
        if (is_review_due(state)) review(state);
        if (status_.plan) return follow(state);
        if (is_parked_) return {};
        return is_doomed_ ? soften(state) : fall_back(state);
    }

    /// It stays on the ground if it has nowhere to go.
    Command lift_off(const State& state) {
        if ((!is_lifting_ && reviewed_s_ < 0) || std::exchange(is_retargeted_, false)) {
            const Planning planning = plan_best_landing(model(), state, wanted_pad_);
            reviewed_s_ = state.time_s;
            is_lifting_ = planning.plan.has_value();
            status_.trouble = planning.trouble;
            if (planning.plan) status_.target_pad = wanted_pad_ = planning.plan->pad();
        }
        status_.phase = is_lifting_ ? Phase::Burn : Phase::Off;
        return {is_lifting_ ? 1.0 : 0.0, {}, false, {}};
    }

    bool has_engine_changed() const {
        const planner::Problem& planned = status_.plan->problem;
        return std::abs(planner::dynamics_of(model()).thrust_n / planned.dynamics.thrust_n - 1) >
                   kTellingThrustChange ||
               model().vehicle.throttle_lag_s - planned.lag_s > kTellingLagChange_s;
    }

    bool is_review_due(const State& state) const {
        if (state.time_s < check_until_s_) return false;
        if (is_retargeted_ || state.time_s >= next_review_s_) return true;
        return status_.plan && state.time_s >= reviewed_s_ + kShortestReview_s && has_engine_changed();
    }

    /// Near enough for the follower to make up the rest.
    bool is_on_course(const State& state) const {
        const LandingPlan& plan = *status_.plan;
        const PlanError error = error_from(plan, model(), state);
        const double to_go_s = std::max(0.0, plan.path.end_s() - state.time_s);
        const double room_m =
            0.3 * outline_radius_m(model().vehicle) + 0.003 * plan.problem.thrust_mps2() * square(to_go_s);
        const double lost_thrust = 1 - planner::dynamics_of(model()).thrust_n / plan.problem.dynamics.thrust_n;
        return glm::length(error.position_m + error.velocity_mps * to_go_s) < room_m &&
               lost_thrust < std::max(kTellingThrustChange, model().pilot.thrust_margin / 2);
    }

    bool can_plan_from(const State& state) const {
        return std::abs(thrust_axis(state.attitude).z) < kPlanarWithin &&
               glm::length(state.body_rate_radps) < 1.5 * model().vehicle.turn_rate_radps;
    }

    void review(const State& state) {
        const bool is_first = reviewed_s_ < 0;
        reviewed_s_ = state.time_s;
        next_review_s_ = state.time_s + (can_plan_from(state) ? kRetry_s : kShortestReview_s);
        const bool is_retargeted = std::exchange(is_retargeted_, false);
        if (!status_.plan || is_retargeted || !keep_plan(state)) plan_afresh(state, is_retargeted);
        if (is_doomed_) next_review_s_ = state.time_s + kDoomedRetry_s;
        if (!status_.plan) return;
        // The first plan rests on one noisy sample.
        const double to_go_s = status_.plan->path.end_s() - state.time_s;
        next_review_s_ = state.time_s + (is_first ? kRetry_s : std::max(kUsualReview_s, kReviewShare * to_go_s));
    }

    bool keep_plan(const State& state) {
        std::optional<LandingPlan> revised = revise_plan(model(), state, *status_.plan);
        if (!revised) return is_on_course(state);
        if (revised->spare_kg < 0 && !revised->is_last_resort) return false;
        // A revision keeps its burns, and may be paying dearly for the lack of one more.
        if (state.fuel_used_kg + (1 - kTellingFuelRise) * revised->fuel_kg > planned_total_kg_) {
            Planning fresh = plan_landing(model(), state, revised->pad());
            if (fresh.plan && fresh.plan->fuel_kg < revised->fuel_kg && fresh.plan->path.boost <= revised->path.boost)
                revised = std::move(fresh.plan);
        }
        adopt(std::move(*revised), state);
        return true;
    }

    void plan_afresh(const State& state, bool is_retargeted) {
        if (!status_.plan && !can_plan_from(state)) return;
        const std::optional<int> pad = is_retargeted || !status_.plan ? wanted_pad_ : status_.target_pad;
        Planning planning = plan_best_landing(model(), state, pad);
        if (planning.plan) {
            adopt(std::move(*planning.plan), state);
            return;
        }
        // In the last seconds there is nothing better than the plan that it has.
        if (status_.plan && (is_on_course(state) || state.time_s + kUsualReview_s > status_.plan->path.end_s())) return;
        if (is_doomed_) return;
        status_.plan.reset();
        status_.ignition_s.reset();
        // An orbit is a safe place to wait until a pad comes within reach.
        is_parked_ = model().world.is_round() && !coast_impact(model(), state);
        if (is_parked_) {
            status_.phase = Phase::Coast;
            status_.target_pad.reset();
            status_.trouble = planning.trouble;
            next_review_s_ = state.time_s + kParkedRetry_rad * (model().world.radius_m + state.position_m.y) /
                                                (glm::length(state.velocity_mps) + 1);
            return;
        }
        status_.trouble = physical_trouble(model(), state);
        is_doomed_ = planning.lacks_fuel || !status_.trouble.empty() || model().attitude.model == AttitudeModel::Free;
        aim_ = is_doomed_ ? std::nullopt : fallback_aim(state);
        status_.target_pad = aim_ ? std::optional(aim_->pad) : std::nullopt;
        is_doomed_ = is_doomed_ || (!aim_ && possible_aims(any_pad(), state).empty()) ||
                     has_only_fuel_to_descend(model(), state);
        if (is_doomed_ && status_.trouble.empty()) status_.trouble = planning.trouble;
        if (!is_doomed_) status_.trouble = steering_trouble(model(), state, aim_);
    }

    Scenario any_pad() const {
        Scenario scenario = model();
        scenario.pilot.pad.reset();
        return scenario;
    }

    std::optional<Aim> fallback_aim(const State& state) const {
        Scenario scenario = model();
        scenario.pilot.pad = wanted_pad_;
        std::vector<Aim> aims = possible_aims(scenario, state);
        return quickest_hop(scenario, state, aims.empty() ? possible_aims(any_pad(), state) : aims);
    }

    void adopt(LandingPlan plan, const State& state) {
        burns_ = plan.path.burns();
        planned_total_kg_ = state.fuel_used_kg + plan.fuel_kg;
        status_.target_pad = plan.pad();
        status_.diverted_from = wanted_pad_ != plan.pad() ? wanted_pad_ : std::nullopt;
        status_.trouble = plan.spare_kg < 0 ? "the tank will run dry just above the pad" : "";
        status_.plan = std::make_shared<const LandingPlan>(std::move(plan));
        follower_.forget();
        descent_.reset();
        is_doomed_ = false;
    }

    Command follow(const State& state) {
        const LandingPlan& plan = *status_.plan;
        Command command = follower_.command(plan, model(), state);
        const double lead_s = state.time_s + plan.problem.lag_s;
        const auto burn = std::ranges::find_if(burns_, [&](const planner::Burn& b) { return b.end_s > lead_s; });
        status_.ignition_s.reset();
        if (burn == burns_.end()) {
            status_.phase = Phase::Approach;
        } else if (burn->start_s <= lead_s) {
            status_.phase = Phase::Burn;
        } else {
            status_.ignition_s = burn->start_s - plan.problem.lag_s;
            if (burn + 1 == burns_.end()) schedule_engine_check(state, *burn);
            if (state.time_s < check_until_s_) command.throttle = 1;
            status_.phase = state.time_s < check_until_s_ ? Phase::Burn : Phase::Coast;
        }
        return command;
    }

    void schedule_engine_check(const State& state, const planner::Burn& burn) {
        if (check_until_s_ > 0 || estimator_.knows_engine() || model().pilot.thrust_margin == 0) return;
        const double burn_s = burn.end_s - burn.start_s;
        const double check_s = burn.start_s - kCheckLead_s - kCheckLeadShare * burn_s;
        status_.ignition_s = std::max(check_s, state.time_s);
        if (state.time_s >= check_s) next_review_s_ = check_until_s_ = state.time_s + kCheckShare * burn_s;
    }

    /// The feedback law of the simplex pilot, which needs no search. Planning is tried again as it goes.
    Command fall_back(const State& state) {
        if (!descent_ && aim_ && is_ready_to_descend(model(), state, aim_))
            descent_.emplace(Descent::Style::LateAndChecked, aim_);
        if (descent_) return descent_->command(model(), state, status_);
        status_.phase = aim_ ? Phase::Hop : Phase::Steady;
        return steer(model(), state, aim_);
    }

    Command soften(const State& state) {
        if (state.time_s >= next_impact_s_) {
            next_impact_s_ = state.time_s + kImpactPeriod_s - 1e-9;
            impact_command_ = soften_impact(model(), state, kImpactPeriod_s);
            status_.phase = impact_command_.throttle > 0 ? Phase::Brake : Phase::Fall;
        }
        return impact_command_;
    }

    Estimator estimator_;
    PlanFollower follower_;
    Pulser pulser_;
    std::vector<planner::Burn> burns_;
    std::optional<int> wanted_pad_;
    bool is_retargeted_ = false;
    bool is_lifting_ = false;
    bool is_doomed_ = false;
    bool is_parked_ = false;
    double planned_total_kg_ = 0;
    double reviewed_s_ = -1;
    double next_review_s_ = 0;
    double check_until_s_ = 0;

    std::optional<Aim> aim_;
    std::optional<Descent> descent_;
    Command impact_command_;
    double next_impact_s_ = 0;
};

}  // namespace

std::unique_ptr<Pilot> make_optimal_pilot(const Scenario& briefing) {
    return std::make_unique<OptimalPilot>(briefing);
}

}  // namespace lander

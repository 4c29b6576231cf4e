// The least-fuel landing, flown closed-loop: plans, measures the engine, revises, diverts, and falls back.
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

#include "lander/pilots/autopilots.hpp"
#include "lander/pilots/descent.hpp"
#include "lander/pilots/handling.hpp"
#include "lander/pilots/navigated_pilot.hpp"
#include "lander/pilots/plan_follower.hpp"
#include "lander/pilots/pulser.hpp"
#include "lander/pilots/soft_impact.hpp"
#include "lander/pilots/steering.hpp"
#include "lander/sim/contact.hpp"
#include "lander/sim/orbit.hpp"
#include "pilots/guidance/shared_rules.hpp"

namespace lander {
namespace {

// How often it thinks again. A review costs about as much as thousands of ticks, and the follower keeps the lander near
// its plan in between.
constexpr double kShortestReview_s = 0.3;
constexpr double kUsualReview_s = 2;
constexpr double kReviewShare = 0.04;     // of the time to go, on a long flight
constexpr double kRetry_s = 1;            // with no plan, and after the first, which rests on one noisy sample
constexpr double kDoomedRetry_s = 5;      // a search that fails is the dearest, and is unlikely to succeed next time
constexpr double kParkedRetry_rad = 0.2;  // of the orbit, since it is the way round that brings a pad within reach
constexpr double kImpactPeriod_s = 0.05;  // a burn that starts this late adds little to the impact

// Changes that are worth a new plan, as opposed to noise.
constexpr double kTellingThrustChange = 0.007;  // nearly twice the navigator's doubt about a measured engine
constexpr double kTellingLagChange_s = 0.01;
constexpr double kTellingFuelRise = 0.04;

// The planner knows only the flight plane, and keeps to the turn rate. So it waits until a tumble is nearly over.
constexpr double kMostThrustOutOfPlane = 0.5;
constexpr double kMostTurnRateFactor = 1.5;

// The last burn has to be right first time, and the engine may be weaker or slower than the briefing says. So a short
// test firing comes first, for the navigator to measure. It is early enough to ignite sooner if the engine is a tenth
// too weak or a few tenths of a second slow. It is no earlier, so that its own thrust still helps to stop the lander.
constexpr double kTestFiringLead_s = 0.6;
constexpr double kTestFiringLeadShare = 0.08;  // of the last burn's length, as is the next
constexpr double kTestFiringShare = 0.02;

class OptimalPilot final : public NavigatedPilot {
public:
    explicit OptimalPilot(const Scenario& briefing) : NavigatedPilot(briefing), wanted_pad_(briefing.pilot.pad) {
        status_.phase = Phase::Steady;
    }

    std::string_view name() const override { return "optimal"; }

    bool retarget(int pad) override {
        if (pad < 0 || pad >= std::ssize(model().terrain->pads())) return false;
        wanted_pad_ = pad;
        is_retargeted_ = true;
        return true;
    }

private:
    enum class Mode {
        Grounded,    ///< On its start pad, with nowhere to go.
        LiftingOff,  ///< Straight up, until there is room to turn.
        Following,   ///< It has a plan, which is in `status_`. The rest have none, and go on looking for one.
        Parked,      ///< In an orbit that is safe to wait in.
        Steering,    ///< By the feedback laws of the simplex pilot, which need no search.
        Doomed       ///< No landing is possible, so it makes the impact as soft as it can.
    };

    Command guide(const Estimate& estimate) override {
        update_mode(estimate.state);
        Command command = fly_mode(estimate);
        command.throttle = pulser_.throttle(model().vehicle, command.throttle);
        return command;
    }

    /// The mode changes here, and nowhere else.
    void update_mode(const State& state) {
        if (state.on_start_pad || (mode_ == Mode::LiftingOff && is_lifting_off(model(), state))) {
            if (!reviewed_s_ || is_retargeted_) mode_ = plan_lift_off(state);
        } else if (mode_ == Mode::LiftingOff && take_up_lift_off_plan(state)) {
            mode_ = Mode::Following;
        } else {
            if (mode_ == Mode::LiftingOff || mode_ == Mode::Grounded) mode_ = Mode::Steering;
            if (is_review_due(state)) mode_ = review(state);
        }
    }

    Command fly_mode(const Estimate& estimate) {
        switch (mode_) {
            case Mode::Grounded: status_.phase = Phase::Off; return {};
            case Mode::LiftingOff: status_.phase = Phase::Burn; return {1, {}, false, {}};
            case Mode::Following: return follow(estimate);
            case Mode::Parked: status_.phase = Phase::Coast; return {};
            case Mode::Steering: return fall_back(estimate.state);
            case Mode::Doomed: return soften(estimate.state);
        }
        return {};
    }

    Mode plan_lift_off(const State& state) {
        is_retargeted_ = false;
        reviewed_s_ = state.time_s;
        Planning planning = plan_best_landing(model(), state, wanted_pad_);
        status_.trouble = planning.trouble;
        lift_off_plan_ = std::move(planning.plan);
        if (!lift_off_plan_) return Mode::Grounded;
        status_.target_pad = wanted_pad_ = lift_off_plan_->pad();
        planned_total_kg_ = state.fuel_used_kg + lift_off_plan_->fuel_kg;
        return Mode::LiftingOff;
    }

    /// The plan that was made on the pad starts where the lift-off ends, so it serves unless that went otherwise.
    bool take_up_lift_off_plan(const State& state) {
        std::optional<LandingPlan> plan = std::exchange(lift_off_plan_, std::nullopt);
        if (!plan || is_retargeted_ || has_engine_changed(*plan) || !is_on_course(*plan, state)) return false;
        plan->fuel_kg = planned_total_kg_ - state.fuel_used_kg;
        adopt(std::move(*plan), state);
        reviewed_s_ = state.time_s;
        next_review_s_ = state.time_s + review_period_s(Mode::Following, state);
        return true;
    }

    bool has_engine_changed(const LandingPlan& plan) const {
        return std::abs(thrust_share_of_planned(plan) - 1) > kTellingThrustChange ||
               model().vehicle.throttle_lag_s - plan.problem.lag_s > kTellingLagChange_s;
    }

    double thrust_share_of_planned(const LandingPlan& plan) const {
        return planner::dynamics_of(model()).thrust_n / plan.problem.dynamics.thrust_n;
    }

    /// Whether the follower can make up the rest: the miss at touchdown, if nothing were done, is one that it can mend.
    bool is_on_course(const LandingPlan& plan, const State& state) const {
        constexpr double kHarmlessMissRadii = 0.3;  // the clearance that a plan keeps to spare
        constexpr double kMendingShare = 0.003;     // ½·a·t², with 0.6% of the thrust for a
        const PlanError error = error_from(plan, model(), state);
        const double to_go_s = std::max(0.0, plan.path.end_s() - state.time_s);
        const double room_m = kHarmlessMissRadii * outline_radius_m(model().vehicle) +
                              kMendingShare * plan.problem.thrust_mps2() * square(to_go_s);
        return glm::length(error.position_m + error.velocity_mps * to_go_s) < room_m &&
               1 - thrust_share_of_planned(plan) < std::max(kTellingThrustChange, model().pilot.thrust_margin / 2);
    }

    bool can_plan_from(const State& state) const {
        return std::abs(thrust_axis(state.attitude).z) < kMostThrustOutOfPlane &&
               glm::length(state.body_rate_radps) < kMostTurnRateFactor * model().vehicle.turn_rate_radps;
    }

    bool is_review_due(const State& state) const {
        if (state.time_s < test_firing_until_s_) return false;
        if (is_retargeted_ || state.time_s >= next_review_s_) return true;
        return mode_ == Mode::Following && state.time_s >= reviewed_s_.value_or(0) + kShortestReview_s &&
               has_engine_changed(*status_.plan);
    }

    double review_period_s(Mode mode, const State& state) const {
        if (mode == Mode::Doomed) return kDoomedRetry_s;
        if (mode == Mode::Following) {
            if (!reviewed_s_) return kRetry_s;
            return std::max(kUsualReview_s, kReviewShare * (status_.plan->path.end_s() - state.time_s));
        }
        if (!can_plan_from(state)) return kShortestReview_s;
        if (mode != Mode::Parked) return kRetry_s;
        constexpr double kLeastSpeed_mps = 1;  // so that it can divide
        return kParkedRetry_rad * (model().world.radius_m + state.position_m.y) /
               (glm::length(state.velocity_mps) + kLeastSpeed_mps);
    }

    Mode review(const State& state) {
        const bool is_retargeted = std::exchange(is_retargeted_, false);
        const bool keeps_plan = mode_ == Mode::Following && !is_retargeted && keep_plan(state);
        const Mode mode = keeps_plan ? Mode::Following : plan_afresh(state, is_retargeted);
        next_review_s_ = state.time_s + review_period_s(mode, state);
        reviewed_s_ = state.time_s;
        return mode;
    }

    /// Revises the plan, and says whether there is still one to fly.
    bool keep_plan(const State& state) {
        std::optional<LandingPlan> revised = revise_plan(model(), state, *status_.plan);
        if (!revised) return is_on_course(*status_.plan, state);
        if (revised->spare_kg < 0 && !revised->is_last_resort) return false;
        // A revision cannot add a burn. If its fuel has jumped, a fresh plan with one more may be cheaper.
        if (state.fuel_used_kg + (1 - kTellingFuelRise) * revised->fuel_kg > planned_total_kg_) {
            Planning fresh = plan_landing(model(), state, revised->pad());
            if (fresh.plan && fresh.plan->fuel_kg < revised->fuel_kg && fresh.plan->path.boost <= revised->path.boost)
                revised = std::move(fresh.plan);
        }
        adopt(std::move(*revised), state);
        return true;
    }

    Mode plan_afresh(const State& state, bool is_retargeted) {
        const bool has_plan = mode_ == Mode::Following;
        if (!has_plan && !can_plan_from(state)) return mode_;
        Planning planning =
            plan_best_landing(model(), state, has_plan && !is_retargeted ? status_.target_pad : wanted_pad_);
        if (planning.plan) {
            adopt(std::move(*planning.plan), state);
            return Mode::Following;
        }
        // In the last seconds there is nothing better than the plan that it has.
        const bool flies_on = has_plan && (is_on_course(*status_.plan, state) ||
                                           state.time_s + kUsualReview_s > status_.plan->path.end_s());
        return flies_on || mode_ == Mode::Doomed ? mode_ : do_without_plan(state, planning);
    }

    Mode do_without_plan(const State& state, const Planning& failure) {
        status_.plan.reset();
        status_.ignition_s.reset();
        status_.target_pad.reset();
        status_.trouble = failure.trouble;
        if (model().world.is_round() && !coast_impact(model(), state)) return Mode::Parked;
        if (std::string trouble = physical_trouble(model(), state); !trouble.empty()) {
            status_.trouble = std::move(trouble);
            return Mode::Doomed;
        }
        if (failure.lacks_fuel || !can_steer(model())) return Mode::Doomed;

        const std::vector<Aim> wanted_aims = aims_on_pads(model(), state, wanted_pad_);
        aim_ = quickest_hop(model(), state, wanted_aims.empty() ? aims_on_pads(model(), state) : wanted_aims);
        if (!aim_) return Mode::Doomed;
        status_.target_pad = aim_->pad;
        if (has_only_fuel_to_descend(model(), state)) return Mode::Doomed;
        status_.trouble = steering_trouble(model(), state, aim_);
        return Mode::Steering;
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
    }

    Command follow(const Estimate& estimate) {
        const State& state = estimate.state;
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
            if (burn + 1 == burns_.end() && !estimate.engine.is_measured) schedule_test_firing(state, *burn);
            const bool is_test_firing = state.time_s < test_firing_until_s_;
            if (is_test_firing) command.throttle = 1;
            status_.phase = is_test_firing ? Phase::Burn : Phase::Coast;
        }
        return command;
    }

    /// There is one at most. A user who asks for no margin trusts the engine, and gets none.
    void schedule_test_firing(const State& state, const planner::Burn& last_burn) {
        if (test_firing_until_s_ > 0 || model().pilot.thrust_margin == 0) return;
        const double burn_s = last_burn.end_s - last_burn.start_s;
        const double firing_s = last_burn.start_s - kTestFiringLead_s - kTestFiringLeadShare * burn_s;
        status_.ignition_s = std::max(firing_s, state.time_s);
        if (state.time_s >= firing_s) next_review_s_ = test_firing_until_s_ = state.time_s + kTestFiringShare * burn_s;
    }

    Command fall_back(const State& state) {
        if (!descent_ && aim_ && is_ready_to_descend(model(), state, aim_))
            descent_.emplace(Descent::Style::LateAndChecked, aim_);
        if (descent_) return descent_->command(model(), state, status_);
        status_.phase = aim_ ? Phase::Hop : Phase::Steady;
        return steer(model(), state, aim_);
    }

    Command soften(const State& state) {
        if (state.time_s >= next_impact_s_) {
            next_impact_s_ = state.time_s + kImpactPeriod_s - kClockRounding_s;
            impact_command_ = soften_impact(model(), state, kImpactPeriod_s);
            status_.phase = impact_command_.throttle > 0 ? Phase::Brake : Phase::Fall;
        }
        return impact_command_;
    }

    Mode mode_ = Mode::Steering;
    std::optional<int> wanted_pad_;
    bool is_retargeted_ = false;  ///< Asked for another pad since it last planned.
    std::optional<double> reviewed_s_;
    double next_review_s_ = 0;
    Pulser pulser_;

    std::optional<LandingPlan> lift_off_plan_;

    // While following.
    PlanFollower follower_;
    std::vector<planner::Burn> burns_;
    double planned_total_kg_ = 0;  ///< The fuel used by touchdown.
    double test_firing_until_s_ = 0;

    // While steering.
    std::optional<Aim> aim_;
    std::optional<Descent> descent_;

    // When doomed.
    Command impact_command_;
    double next_impact_s_ = 0;
};

}  // namespace

std::unique_ptr<Pilot> make_optimal_pilot(const Scenario& briefing) {
    return std::make_unique<OptimalPilot>(briefing);
}

}  // namespace lander

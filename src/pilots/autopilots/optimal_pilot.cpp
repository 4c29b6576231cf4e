// The least-fuel landing, flown closed-loop: plans, measures the engine, revises, diverts, and falls back.
#include <algorithm>
#include <span>
#include <utility>

#include "lander/pilots/autopilots.hpp"
#include "lander/pilots/navigated_pilot.hpp"
#include "lander/pilots/plan_follower.hpp"
#include "lander/pilots/pulser.hpp"
#include "lander/sim/contact.hpp"
#include "pilots/guidance/improviser.hpp"
#include "pilots/guidance/plan_watch.hpp"
#include "pilots/troubles.hpp"

namespace lander {
namespace {

// How often it thinks again. A revision costs about as much as a thousand ticks, and the follower keeps the lander near
// its plan in between.
constexpr double kShortestReview_s = 0.3;
constexpr double kFirstReview_s = 1;  // the first plan rests on one noisy sample
constexpr double kUsualReview_s = 2;
constexpr double kReviewShare = 0.04;      // of the time to go, on a long flight
constexpr double kTellingFuelRise = 0.04;  // a revision that takes this much more is set beside a fresh plan

// One tick at this throttle shows the navigator the engine's lag and flow, for next to no fuel.
constexpr double kBlipThrottle = 0.02;

// A burn with no time to spare after it has to be right first time, and the engine may be weaker than the briefing
// says. So a short test firing comes first, for the navigator to measure. It is early enough to ignite sooner if the
// engine is 6% too weak. It is no earlier, so that its own thrust still helps to stop the lander. The *leverage* is the
// thrust over the spare thrust: each 1% that the engine lacks makes the burn that many percent longer.
constexpr double kTestFiringLead_s = 0.6;
constexpr double kTestFiringLeadShare = 0.06;  // of the burn's length, as are the next two
constexpr double kTestFiringShare = 0.02;
constexpr double kRecoveringCoastShare = 0.5;  // a coast this long after a burn leaves time to make up for it
constexpr double kTouchyLeverage = 2.5;        // over this, no coast does
// Over this, the lander cannot afford to sink on an engine that it does not know. So the test lasts until it has given
// a speed that the navigator can measure well.
constexpr double kMarginalLeverage = 5;
constexpr double kTellingTest_mps = 2;

/// A radar goes on correcting the height down to the last metres. So the plan holds more thrust back, and is upright
/// by the time that the ground might come.
Scenario allowing_for_navigation(Scenario briefing) {
    constexpr double kMarginFactor = 5.0 / 3;
    constexpr double kMostMargin = 0.5;
    constexpr double kSigmas = 3;
    if (!briefing.sensors.is_inertial() || briefing.pilot.thrust_margin == 0) return briefing;
    PilotSettings& pilot = briefing.pilot;
    pilot.thrust_margin = std::max(pilot.thrust_margin, std::min(kMarginFactor * pilot.thrust_margin, kMostMargin));
    pilot.vertical_from_m = std::max(
        pilot.vertical_from_m, std::min(kSigmas * briefing.sensors.radar_noise_m, outline_radius_m(briefing.vehicle)));
    return briefing;
}

class OptimalPilot final : public NavigatedPilot {
public:
    explicit OptimalPilot(const Scenario& briefing)
        : NavigatedPilot(allowing_for_navigation(briefing)), wanted_pad_(briefing.pilot.pad) {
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
        Following,   ///< It has a plan, which is in `status_`.
        Improvising  ///< It has none, and goes on looking for one.
    };

    Command guide(const Estimate& estimate) override {
        update_mode(estimate);
        Command command = fly_mode(estimate);
        command.throttle = pulser_.throttle(model().vehicle, command.throttle);
        if (!std::exchange(has_blipped_, true) && !trusts_engine() && mode_ != Mode::Grounded)
            command.throttle = std::max(command.throttle, kBlipThrottle);
        return command;
    }

    /// A user who asks for no margin gets no tests of the engine either.
    bool trusts_engine() const { return model().pilot.thrust_margin == 0; }

    /// The mode changes here, and nowhere else.
    void update_mode(const Estimate& estimate) {
        const State& state = estimate.state;
        if (state.on_start_pad || (mode_ == Mode::LiftingOff && is_lifting_off(model(), state))) {
            if (!has_planned_ || is_retargeted_) mode_ = plan_lift_off(state);
        } else if (mode_ == Mode::LiftingOff && take_up_lift_off_plan(state)) {
            mode_ = Mode::Following;
            schedule_review(state);
        } else {
            if (mode_ == Mode::LiftingOff || mode_ == Mode::Grounded) mode_ = Mode::Improvising;
            if (!is_review_due(state)) return;
            mode_ = review(estimate);
            schedule_review(state);
        }
    }

    Command fly_mode(const Estimate& estimate) {
        switch (mode_) {
            case Mode::Grounded: status_.phase = Phase::Off; return {};
            case Mode::LiftingOff: status_.phase = Phase::Burn; return {1, {}, false, {}};
            case Mode::Following: return follow(estimate);
            case Mode::Improvising: return improviser_.command(model(), estimate, status_);
        }
        return {};
    }

    Mode plan_lift_off(const State& state) {
        is_retargeted_ = false;
        has_planned_ = true;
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
        if (!plan || is_retargeted_ || has_engine_changed(*plan, model()) || !is_on_course(*plan, model(), state))
            return false;
        plan->fuel_kg = planned_total_kg_ - state.fuel_used_kg;
        adopt(std::move(*plan), state);
        return true;
    }

    bool is_review_due(const State& state) const {
        if (state.time_s < test_firing_until_s_) return false;
        if (is_retargeted_ || state.time_s >= next_review_s_) return true;
        if (mode_ != Mode::Following) return false;
        if (state.time_s >= next_engine_review_s_) return has_engine_changed(*status_.plan, model());
        return model().vehicle.throttle_lag_s != reviewed_lag_s_ && needs_other_burns(*status_.plan, model());
    }

    void schedule_review(const State& state) {
        const bool is_first = !std::exchange(has_planned_, true);
        reviewed_lag_s_ = model().vehicle.throttle_lag_s;
        if (mode_ != Mode::Following) {
            next_review_s_ = state.time_s + improviser_.retry_s(model(), state);
            return;
        }
        const double share_s = is_first ? 0 : kReviewShare * (status_.plan->path.end_s() - state.time_s);
        next_review_s_ = state.time_s + (is_first ? kFirstReview_s : std::max(kUsualReview_s, share_s));
        next_engine_review_s_ = state.time_s + std::clamp(share_s, kShortestReview_s, kUsualReview_s);
    }

    Mode review(const Estimate& estimate) {
        const State& state = estimate.state;
        const bool is_retargeted = std::exchange(is_retargeted_, false);
        const bool has_plan = mode_ == Mode::Following;
        if (has_plan && !is_retargeted && keep_plan(state)) return Mode::Following;
        if (!has_plan && is_tumbling(model(), state)) return Mode::Improvising;

        Planning planning =
            plan_best_landing(model(), state, has_plan && !is_retargeted ? status_.target_pad : wanted_pad_);
        if (planning.plan) {
            adopt(std::move(*planning.plan), state);
            return Mode::Following;
        }
        if (has_plan && clings_to_plan(state)) return Mode::Following;
        status_.plan.reset();
        status_.ignition_s.reset();
        improviser_.choose(model(), estimate, planning, wanted_pad_, status_);
        return Mode::Improvising;
    }

    /// Revises the plan if it needs that, and says whether there is still one to fly.
    bool keep_plan(const State& state) {
        const LandingPlan& plan = *status_.plan;
        if (still_fits(plan, model(), state)) return true;
        if (needs_other_burns(plan, model())) return false;
        std::optional<LandingPlan> revised = revise_plan(model(), state, plan);
        if (!revised) return is_on_course(plan, model(), state);
        if (revised->spare_kg < 0 && !revised->is_last_resort) return false;
        // A revision cannot add a burn. If its fuel has jumped, a fresh plan with one more may be cheaper.
        if (state.fuel_used_kg + (1 - kTellingFuelRise) * revised->fuel_kg > planned_total_kg_) {
            std::optional<LandingPlan> fresh = plan_landing(model(), state, revised->pad()).plan;
            if (fresh && fresh->fuel_kg < revised->fuel_kg && fresh->path.boost <= revised->path.boost &&
                fresh->keeps_path_limits == revised->keeps_path_limits) {
                revised = std::move(fresh);
            }
        }
        adopt(std::move(*revised), state);
        return true;
    }

    /// When no fresh plan was found. A search from the one in hand may succeed where one from a guess has not, and in
    /// the last seconds there is nothing better than that plan anyway.
    bool clings_to_plan(const State& state) {
        LandingPlan plan = *status_.plan;
        plan.is_last_resort = true;
        if (std::optional<LandingPlan> revised = revise_plan(model(), state, plan); revised && revised->spare_kg >= 0) {
            adopt(std::move(*revised), state);
            return true;
        }
        return is_on_course(plan, model(), state) || state.time_s + kUsualReview_s > plan.path.end_s();
    }

    void adopt(LandingPlan plan, const State& state) {
        burns_ = plan.path.burns();
        planned_total_kg_ = state.fuel_used_kg + plan.fuel_kg;
        status_.target_pad = plan.pad();
        status_.diverted_from = wanted_pad_ != plan.pad() ? wanted_pad_ : std::nullopt;
        status_.trouble = plan.spare_kg < 0 ? troubles::kRunsDry : "";
        if (plan.time_fit == TimeFit::Late) status_.trouble = std::string(troubles::kNoTime) + " to reach a pad";
        status_.plan = std::make_shared<const LandingPlan>(std::move(plan));
        follower_.forget();
        improviser_ = {};
    }

    Command follow(const Estimate& estimate) {
        const State& state = estimate.state;
        Command command = follower_.command(*status_.plan, model(), state);
        const auto burn = std::ranges::find_if(burns_, [&](const planner::Burn& b) { return b.end_s > state.time_s; });
        status_.ignition_s.reset();
        if (burn == burns_.end()) {
            status_.phase = state.time_s < status_.plan->path.end_s() ? Phase::Burn : Phase::Approach;
        } else if (burn->start_s <= state.time_s) {
            status_.phase = Phase::Burn;
        } else {
            status_.ignition_s = burn->start_s;
            if (!estimate.engine.is_measured) schedule_test_firing(state, {burn, burns_.end()});
            const bool is_test_firing = state.time_s < test_firing_until_s_;
            if (is_test_firing) command.throttle = 1;
            status_.phase = is_test_firing ? Phase::Burn : Phase::Coast;
        }
        return command;
    }

    /// There is one at most.
    void schedule_test_firing(const State& state, std::span<const planner::Burn> burns) {
        if (test_firing_until_s_ > 0 || trusts_engine()) return;
        const planner::Problem& problem = status_.plan->problem;
        const double leverage = problem.thrust_mps2() / problem.climb_mps2();
        const double burn_s = burns[0].end_s - burns[0].start_s;
        const bool can_recover = burns.size() > 1 && burns[1].start_s - burns[0].end_s > kRecoveringCoastShare * burn_s;
        if (can_recover && leverage < kTouchyLeverage) return;
        const double firing_s =
            burns[0].start_s - kTestFiringLead_s - kTestFiringLeadShare * leverage * burn_s - problem.dynamics.lag_s;
        const double telling_s =
            leverage > kMarginalLeverage ? kTellingTest_mps / problem.thrust_mps2() + problem.dynamics.lag_s : 0;
        const double test_s = std::max(kTestFiringShare * burn_s, std::min(telling_s, burns[0].start_s - state.time_s));
        status_.ignition_s = std::max(firing_s, state.time_s);
        if (state.time_s >= firing_s) next_review_s_ = test_firing_until_s_ = state.time_s + test_s;
    }

    Mode mode_ = Mode::Improvising;
    std::optional<int> wanted_pad_;
    bool is_retargeted_ = false;  ///< Asked for another pad since it last planned.
    bool has_planned_ = false;
    bool has_blipped_ = false;
    double next_review_s_ = 0;
    double next_engine_review_s_ = 0;  ///< The soonest that a change in the engine may call for one.
    double reviewed_lag_s_ = 0;
    Pulser pulser_;

    std::optional<LandingPlan> lift_off_plan_;
    Improviser improviser_;

    // While following.
    PlanFollower follower_;
    std::vector<planner::Burn> burns_;
    double planned_total_kg_ = 0;  ///< The fuel used by touchdown.
    double test_firing_until_s_ = 0;
};

}  // namespace

std::unique_ptr<Pilot> make_optimal_pilot(const Scenario& briefing) {
    return std::make_unique<OptimalPilot>(briefing);
}

}  // namespace lander

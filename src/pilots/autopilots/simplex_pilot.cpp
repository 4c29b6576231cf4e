// The full landing: brake to a stop over a pad, or hop to one, then descend. A lander that has too little fuel for
// that, or an engine that idles too high, is handed over to the planner.
#include "pilots/autopilots/simplex_pilot.hpp"

#include <algorithm>
#include <cmath>

#include "lander/pilots/autopilots.hpp"
#include "lander/pilots/braking.hpp"
#include "lander/pilots/descent.hpp"
#include "lander/pilots/handling.hpp"
#include "lander/pilots/navigated_pilot.hpp"
#include "lander/pilots/steering.hpp"
#include "lander/sim/math.hpp"
#include "pilots/guidance/shared_rules.hpp"

namespace lander {
namespace {

// A review flies the rest of the plan in trial, which is too dear for every tick. So a long braking is reviewed less
// often, and a search that has failed is not made again until the flight has had time to pay for it.
constexpr double kReviewPeriod_s = 0.5;
constexpr double kBrakingReviewShare = 0.05;  // of the time to stop
constexpr double kTrialTicksPerSecond = 10'000;
constexpr double kBudgetCheckPeriod_s = 5;

constexpr double kLeastBrakingSpeed_mps = 2;  // slower than this, steering does the job sooner
constexpr double kWorthAGamble_m = 400;       // a pad this near is tried for even on the last of the fuel
constexpr std::size_t kMostPadsTried = 8;     // they share one budget of trial ticks

// Drifting slowly to a far pad costs more than hopping to a near one. Braking is preferred only if it takes no longer
// than the hop, with these allowances for how rough the hop's estimate is.
constexpr double kHopTimeFactor = 1.25;
constexpr double kHopTimeAllowance_s = 10;

// A hop hands over to braking once stopping at the aim takes this share of the sideways thrust.
constexpr double kHandOverBrakingShare = 0.3;

class SimplexPilot final : public NavigatedPilot {
public:
    SimplexPilot(const Scenario& briefing, bool may_hand_over)
        : NavigatedPilot(briefing), may_hand_over_(may_hand_over) {
        status_.phase = Phase::Hop;
    }

    std::string_view name() const override { return "simplex"; }

private:
    Command guide(const Estimate& estimate) override {
        const State& state = estimate.state;
        if (!engaged_) {
            engage(state);
        } else if (!planner_ && state.time_s >= next_review_s_) {
            review(state);
        }
        if (const std::optional<Command> command = planners_command(estimate)) return *command;
        if (braking_) {
            if (const std::optional<Command> command = braking_->command(model(), state)) {
                status_.phase = braking_->phase;
                return *command;
            }
            braking_.reset();
        }
        if (!descent_ && (descend_now_ || is_ready_to_descend(model(), state, aim_))) {
            descent_.emplace(Descent::Style::LateAndChecked, aim_);
        }
        if (descent_) return descent_->command(model(), state, status_);
        status_.phase = aim_ ? Phase::Hop : Phase::Steady;
        return steer(model(), state, aim_);
    }

    /// Nothing while it can land its own way, or if the planner can do no better.
    std::optional<Command> planners_command(const Estimate& estimate) {
        const State& state = estimate.state;
        const bool is_new = !planner_;
        if (is_new) {
            if (!may_hand_over_ || braking_ || descent_ || !aim_ || state.time_s < next_budget_check_s_)
                return std::nullopt;
            next_budget_check_s_ = state.time_s + kBudgetCheckPeriod_s;
            if (is_near_orbital_speed(model(), state) ||
                try_steering(model(), state, *aim_) != SteeringTrial::BeyondItsMeans)
                return std::nullopt;
            planner_ = make_optimal_pilot(model());
        }
        const Command command = static_cast<NavigatedPilot&>(*planner_).plain_command_from(estimate);
        const Handling handling(model(), state);
        if (is_new && !planner_->status().trouble.empty() && handling.idle_mps2 < handling.gravity_mps2) {
            planner_.reset();
            may_hand_over_ = false;
            return std::nullopt;
        }
        status_ = planner_->status();
        return command;
    }

    void engage(const State& state) {
        engaged_ = true;
        std::vector<Aim> aims = possible_aims(model(), state);
        if (const std::optional<Aim> hop = quickest_hop(model(), state, aims)) {
            set_aim(hop);
            brake_to_nearest(state, aims, kHopTimeFactor * hop_time_s(model(), state, *hop) + kHopTimeAllowance_s);
        }
        note_trouble(state);
    }

    void brake_to_nearest(const State& state, std::vector<Aim> aims, double longest_s) {
        const double speed_mps = std::abs(state.velocity_mps.x);
        if (speed_mps < kLeastBrakingSpeed_mps || state.on_start_pad) return;
        const auto ahead_m = [&](const Aim& aim) { return distance_ahead_m(model(), state, aim); };
        const double shortest_m = square(speed_mps) / (2 * Handling(model(), state).thrust_mps2);
        std::erase_if(aims, [&](const Aim& aim) {
            return ahead_m(aim) < shortest_m || 2 * ahead_m(aim) / speed_mps > longest_s;
        });
        std::stable_sort(aims.begin(), aims.end(), [&](const Aim& a, const Aim& b) { return ahead_m(a) < ahead_m(b); });
        aims.resize(std::min(aims.size(), kMostPadsTried));
        LookAhead look_ahead(model());
        for (const Aim& aim : aims) {
            adopt(plan_braking(look_ahead, state, aim));
            if (braking_) return;
        }
        next_search_s_ = state.time_s + static_cast<double>(look_ahead.ticks_flown()) / kTrialTicksPerSecond;
    }

    void review(const State& state) {
        const Handling handling(model(), state);
        const double speed_mps = std::abs(state.velocity_mps.x);
        if (braking_) {
            if (braking_->phase == Phase::Brake && speed_mps > kLeastBrakingSpeed_mps &&
                state.time_s >= next_search_s_) {
                const double stop_s = 2 * std::abs(braking_->stop_downrange_m - state.downrange_m) / speed_mps;
                next_search_s_ = state.time_s + kBrakingReviewShare * stop_s;
                LookAhead look_ahead(model());
                adopt(revise_braking(look_ahead, state, *braking_));
            }
        } else if (!descent_) {
            if (aim_ && state.time_s >= next_search_s_)
                brake_to_nearest(state, {*aim_}, speed_mps / (kHandOverBrakingShare * handling.sideways_mps2()));
            if (!braking_) check_fuel(state);
        }
        note_trouble(state);
    }

    /// When fuel is short it gives up the pad first, to be able to stop its drift. Then it gives up stopping too, to be
    /// able to come down.
    void check_fuel(const State& state) {
        constexpr double kStoppingCost = 1.5;  // per m/s of drift, since the lander must also be held up meanwhile
        const double vx_mps = state.velocity_mps.x;
        descend_now_ = has_only_fuel_to_descend(model(), state) || !can_steer(model());
        if (!aim_) return;
        const double gap_m = std::abs(model().terrain->offset_m(state.position_m.x, aim_->x_m)) - 2 * aim_->margin_m;
        const bool far_off = gap_m > kWorthAGamble_m;
        if ((descend_now_ && gap_m > 0) ||
            (far_off && has_only_fuel_to_descend(model(), state, kStoppingCost * std::abs(vx_mps)))) {
            gave_up_pad_ = true;
            set_aim(std::nullopt);
        }
    }

    void adopt(const std::optional<BrakingPlan>& plan) {
        braking_.reset();
        if (!plan) return;
        braking_ = plan->braking;
        set_aim(plan->braking.aim);
        if (plan->search) status_.search = plan->search;
    }

    void set_aim(const std::optional<Aim>& aim) {
        aim_ = aim;
        status_.target_pad = aim ? std::optional(aim->pad) : std::nullopt;
    }

    void note_trouble(const State& state) {
        next_review_s_ = state.time_s + kReviewPeriod_s;
        if (descent_ && !status_.trouble.empty()) return;
        status_.trouble =
            braking_ ? "" : (descent_ ? flat_ground_trouble(model(), state) : steering_trouble(model(), state, aim_));
        if (!status_.trouble.empty() || (aim_ && !descend_now_)) return;
        if (!can_steer(model())) {
            status_.trouble = cannot_steer_trouble();
        } else {
            status_.trouble = gave_up_pad_ || descend_now_
                                  ? std::string(troubles::kLittleFuel) + " to reach a pad and stop"
                                  : no_aim_trouble(model());
        }
    }

    bool may_hand_over_;
    bool engaged_ = false;
    bool gave_up_pad_ = false;
    bool descend_now_ = false;
    double next_review_s_ = 0;
    double next_search_s_ = 0;
    double next_budget_check_s_ = 0;
    std::optional<Aim> aim_;
    std::optional<Braking> braking_;
    std::optional<Descent> descent_;
    std::unique_ptr<Pilot> planner_;  ///< Once it has taken over.
};

}  // namespace

std::unique_ptr<Pilot> make_simplex_pilot(const Scenario& briefing) {
    return std::make_unique<SimplexPilot>(briefing, true);
}

std::unique_ptr<Pilot> make_unaided_simplex_pilot(const Scenario& briefing) {
    return std::make_unique<SimplexPilot>(briefing, false);
}

}  // namespace lander

#include "pilots/planner/pad_choice.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <limits>

#include "lander/pilots/planner/goal_search.hpp"
#include "lander/pilots/planner/goals.hpp"
#include "pilots/planner/path_limits.hpp"

namespace lander::planner {
namespace {

// Iterations for one choice among pads: to better a landing that it has, and to find any at all. Twenty take a
// millisecond or so. They are not times, so that a pilot decides the same on every machine.
constexpr int kBetteringIterations = 200;
constexpr int kFindingIterations = 500;
constexpr int kLimitedPathFactor = 3;  // such a path takes a few searches for each goal

// The share of its score that a landing is worth, if it is near the edge or is not quite what was asked for.
constexpr double kNoticeableBoost = 1e-3;
constexpr double kNoticeableCrowdingShare = 0.3;
constexpr double kStrainedComfort = 0.4;  // it loses to a safe one on a pad worth half as much
constexpr double kShortSlopeComfort = 0.15;
constexpr double kNoLimitsComfort = 0.02;
constexpr double kLateComfort = 0.001;

constexpr double kNoScore = -std::numeric_limits<double>::infinity();

class PadChoice {
public:
    PadChoice(const Scenario& model, const State& state, std::vector<int> pads, const Caution& caution)
        : model_(model), state_(state), problem_(model, state, caution), unranked_(std::move(pads)) {}

    Choice best_plan() {
        while (const std::optional<Candidate> candidate = next_candidate()) try_goal(*candidate);
        if (!best_) return {std::nullopt, is_blocked_};
        LandingPlan plan =
            plan_of(model_, state_, best_->problem, sharp_landing(model_, best_->problem, std::move(best_->result)));
        plan.keeps_path_limits = keeps_limits_;
        if (best_unhurried_score_ > best_score_) plan.time_fit = TimeFit::Shaped;
        if (plan.path.end_s() > model_.limits.time_s.value_or(plan.path.end_s())) plan.time_fit = TimeFit::Late;
        return {std::move(plan), is_blocked_};
    }

private:
    bool has_budget() const {
        const int budget = best_score_ > 0 ? kBetteringIterations : kFindingIterations;
        return -iterations_left_ < budget * (wanted_limits(model_).any() ? kLimitedPathFactor : 1);
    }

    std::optional<Candidate> next_candidate() {
        if (!has_budget()) return std::nullopt;
        while (could_unranked_pad_win()) rank_next_pads();
        if (ranked_.empty() || ranked_.front().best_score <= best_score_) return std::nullopt;
        const Candidate candidate = ranked_.front();
        ranked_.erase(ranked_.begin());
        return candidate;
    }

    int multiplier_of(int pad) const { return model_.terrain->pad(pad).multiplier; }
    int best_unranked_pad() const {
        return std::ranges::max(unranked_, {}, [&](int pad) { return multiplier_of(pad); });
    }

    /// Pads are ranked a multiplier at a time, and only once they might win, which most low ones never do.
    bool could_unranked_pad_win() const {
        constexpr double kNextToNoFuel_kg = 1e-9;
        if (unranked_.empty()) return false;
        const Goal right_here{best_unranked_pad(), state_.position_m.x, state_.position_m.x, 0,
                              model_.terrain->width_m()};
        return expected_score(model_, state_, right_here, kNextToNoFuel_kg) >
               std::max(best_score_, ranked_.empty() ? kNoScore : ranked_.front().best_score);
    }

    void rank_next_pads() {
        const int multiplier = multiplier_of(best_unranked_pad());
        const auto group = std::stable_partition(unranked_.begin(), unranked_.end(),
                                                 [&](int pad) { return multiplier_of(pad) != multiplier; });
        std::ranges::copy(ranked_goals(model_, state_, problem_, {group, unranked_.end()}),
                          std::back_inserter(ranked_));
        std::ranges::stable_sort(ranked_, std::greater(), &Candidate::best_score);
        unranked_.erase(group, unranked_.end());
    }

    void try_goal(const Candidate& candidate) {
        Problem problem = problem_;
        problem.aim_at(model_, candidate.goal);
        std::optional<Optimised> result = first_landing(model_, problem, iterations_left_);
        is_blocked_ = is_blocked_ || (!result && candidate.best_score > 0);
        if (!result) return;
        const Landing free{std::move(problem), std::move(*result)};
        if (!wanted_limits(model_).any()) return consider(free, true);
        if (score_of(free, true) <= best_score_) return;
        const double fuel_kg = model_.vehicle.unlimited_fuel ? std::numeric_limits<double>::infinity() : state_.fuel_kg;
        if (const std::optional<Landing> limited = landing_within_limits(model_, free, fuel_kg, iterations_left_))
            consider(*limited, true);
        consider(free, false);
    }

    /// A landing that would be late is hurried if it can be.
    void consider(Landing landing, bool keeps_limits) {
        double score = score_of(landing, keeps_limits);
        best_unhurried_score_ = std::max(best_unhurried_score_, score);
        if (score <= best_score_) return;
        landing.problem.latest_end_s = deadline_s(model_, state_);
        if (landing.result.trajectory.end_s() > landing.problem.latest_end_s && score > 0) {
            const std::optional<Optimised> hurried =
                landing_from(model_, landing.problem, landing.result.trajectory, iterations_left_);
            if (hurried && spare_kg(model_, state_, hurried->fuel_kg) >= 0) {
                landing.result = *hurried;
                score = std::min(score_of(landing, keeps_limits), std::nextafter(score, 0));
            } else {
                landing.problem.latest_end_s = std::numeric_limits<double>::infinity();
                score *= kLateComfort;
            }
        }
        if (score <= best_score_) return;
        best_ = std::move(landing);
        best_score_ = score;
        keeps_limits_ = keeps_limits;
    }

    double score_of(const Landing& landing, bool keeps_limits) const {
        const auto& [problem, result] = landing;
        const double score = expected_score(model_, state_, problem.goal, result.fuel_kg);
        if (score <= 0) return score;
        const bool is_strained = result.trajectory.boost > kNoticeableBoost ||
                                 result.crowding_m > kNoticeableCrowdingShare * problem.clearance_m;
        const bool has_short_slope =
            problem.path_limits.glide_slope_rad > 0 && std::isfinite(problem.path_limits.slope_range_m);
        return score * (is_strained ? kStrainedComfort : 1) * (has_short_slope ? kShortSlopeComfort : 1) *
               (keeps_limits ? 1 : kNoLimitsComfort);
    }

    const Scenario& model_;
    const State& state_;
    Problem problem_;  ///< With no goal yet.
    std::vector<int> unranked_;
    std::vector<Candidate> ranked_;  ///< Not yet tried, the most promising first.
    int iterations_left_ = 0;        ///< It counts down from nothing.

    std::optional<Landing> best_;
    double best_score_ = kNoScore;
    double best_unhurried_score_ = kNoScore;
    bool keeps_limits_ = true;
    bool is_blocked_ = false;
};

}  // namespace

Choice best_plan_among(const Scenario& model, const State& state, const std::vector<int>& pads,
                       const Caution& caution) {
    return PadChoice(model, state, pads, caution).best_plan();
}

LandingPlan plan_of(const Scenario& model, const State& state, const Problem& problem, Optimised result) {
    return {problem, std::move(result.trajectory), result.fuel_kg, spare_kg(model, state, result.fuel_kg)};
}

double deadline_s(const Scenario& model, const State& state) {
    // What is kept in hand, for a revision that takes longer and a touchdown that comes late.
    constexpr double kSpareShare = 0.01;
    constexpr double kSpare_s = 0.3;
    if (!model.limits.time_s) return std::numeric_limits<double>::infinity();
    return *model.limits.time_s - kSpareShare * (*model.limits.time_s - state.time_s) - kSpare_s;
}

}  // namespace lander::planner

// Sequential quadratic programming. Each iteration solves a quadratic model of the problem for a step, and takes as
// much of that step as lowers the *merit*: the cost, plus a penalty for the worst violation of each rule.
//
// The rules are elastic: in the model, each one's worst violation is a variable with that same penalty. So a step
// always exists, and where no landing does, the search ends at the nearest miss.
//
// Two numbers adapt as it goes. The *price* of a violation rises until the rules are kept. The *damping* shortens the
// steps when the model has proved a poor guide, and lengthens them when it has proved a good one, as in the method of
// Levenberg and Marquardt. Their factors and thresholds are not derived: they trade the number of iterations against
// the risk of a refused step, and do not change what counts as a landing.
#include "lander/pilots/planner/optimiser.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "lander/pilots/planner/transcription.hpp"

namespace lander::planner {
namespace {

// A plan must end within this share of the room beside its goal, so that most of that room is left for flying it.
constexpr double kArrivalRoomShare = 0.3;
// The bounds of that tolerance, in the transcription's scale. The loosest is 2 cm on a 30 s landing, and a metre or so
// from orbit. The tightest is still well over what the quadratic program's solver lets pass.
constexpr double kLoosestArrival = 4e-6;
constexpr double kTightestArrival = 3e-9;
// In the turning rows' own scale. It is 0.01 rad of turn between two legs.
constexpr double kTurningTolerance = 2e-4;
// The search goes on while the plan cuts into more than this share of its clearance.
constexpr double kSettledCrowdingShare = 0.1;

// Violations under the arrival's tolerance divided by these are taken as none: a plan that ends a hair under its goal
// is not crowded, and a step that all but keeps the rules has not stalled.
constexpr double kUnnoticedCrowdingDivisor = 20;
constexpr double kUnnoticedBreachDivisor = 2;

// The price rises when a step promises to save less than this share of the penalty that is being paid.
constexpr double kStalledShare = 0.05;
constexpr double kPriceRise = 10;
// Far over any multiplier of a usual landing. If the search stalls at this price too, it gives up.
constexpr double kHighestPrice = 2000;
// The solver needs a curvature in every variable. This one is small beside the price, for any violation under 1.
constexpr double kElasticCurvature = 10;
constexpr double kUnboundedViolation = 1e12;

// The shares of a step that are tried in turn. The *quality* of each is the saving that it gives over the saving that
// the model promised, and the first of enough quality is taken.
constexpr std::array kStepShares{1.0, 0.4, 0.12};
constexpr double kLeastQuality = 0.05;
constexpr double kGoodQuality = 0.6;

// What the damping is multiplied by after each outcome. The worse the model has done, the more.
constexpr double kAfterGoodStep = 0.6;
constexpr double kAfterPoorStep = 1.3;
constexpr double kAfterPartStep = 2.5;
constexpr double kAfterRefusedStep = 8;
constexpr double kAfterFailedSolve = 10;
constexpr double kLeastDamping = 0.25;  // so that a few bad steps are enough to bring it back
constexpr double kMostDamping = 1e4;    // steps are then too short to get anywhere, and the search ends
// A damped step promises little even far from the optimum, so its promise is multiplied by the damping before it is
// judged. The gain is limited to this, so that a search that can take only tiny steps does settle.
constexpr double kMostPromiseGain = 4;

// Each correction of a trial costs one evaluation. They end once the penalty is this share of the arrival's tolerance.
constexpr int kMostCorrections = 3;
constexpr double kCorrectedPenaltyShare = 0.1;

struct Step {
    double share = 0;  ///< 0 if none of it was taken.
    double quality = 0;
};

double damping_after(const Step& step, double damping) {
    if (step.share == 0) return damping * kAfterRefusedStep;
    if (step.share < 1) return damping * kAfterPartStep;
    return std::max(kLeastDamping, damping * (step.quality > kGoodQuality ? kAfterGoodStep : kAfterPoorStep));
}

class Search {
public:
    Search(const Problem& problem, const Trajectory& guess)
        : problem_(problem),
          transcription_(problem, guess),
          values_(transcription_.first_values()),
          arrival_tolerance_(std::clamp(kArrivalRoomShare * problem.goal.room_m / transcription_.length_scale_m(),
                                        kTightestArrival, kLoosestArrival)) {}

    Optimised run(const Effort& effort) {
        if (!transcription_.is_usable()) return {};
        price_ = effort.price;
        transcription_.evaluate(values_, now_);
        int iteration = 0;
        for (; iteration < effort.most_iterations && damping_ < kMostDamping; ++iteration) {
            if (!solve_step()) {
                damping_ *= kAfterFailedSolve;
                continue;
            }
            const double promise = promised_saving();
            const Step step = take_step(promise);
            const bool is_settled =
                promise * std::clamp(damping_, 1.0, kMostPromiseGain) < effort.tolerance * now_.cost;
            if (is_settled && arrives() && crowding_m() < kSettledCrowdingShare * problem_.clearance_m) break;
            // A step that leaves much of the violation says that the price is too low, or that there is no landing.
            if (promise < kStalledShare * penalties(now_) && (is_settled || step_leaves_rule_broken())) {
                if (price_ >= kHighestPrice) break;
                price_ *= kPriceRise;
            }
            damping_ = damping_after(step, damping_);
        }
        return {now_.trajectory, now_.fuel_kg, arrives(), crowding_m(), iteration + 1};
    }

private:
    double violation(Rule rule) const { return now_.violations[static_cast<std::size_t>(rule)]; }

    bool arrives() const {
        return violation(Rule::Arrival) < arrival_tolerance_ && violation(Rule::Turning) < kTurningTolerance;
    }

    double crowding_m() const {
        return std::max(0.0, violation(Rule::Clearance) - arrival_tolerance_ / kUnnoticedCrowdingDivisor) *
               transcription_.clearance_scale_m();
    }

    double penalty(double violation) const { return violation * (price_ + kElasticCurvature * violation / 2); }

    double merit(const Evaluation& at) const {
        double sum = at.cost;
        for (const double violation : at.violations) sum += penalty(violation);
        return sum;
    }

    double penalties(const Evaluation& at) const { return merit(at) - at.cost; }

    /// What the model expects each rule's violation to be after the step.
    std::span<const double> elastic_variables() const {
        return std::span(solver_.solution()).subspan(transcription_.size(), kRuleCount);
    }

    bool step_leaves_rule_broken() const {
        return std::ranges::max(elastic_variables()) > arrival_tolerance_ / kUnnoticedBreachDivisor;
    }

    bool solve_step() {
        transcription_.linearise(values_, now_, damping_, program_);
        const std::size_t first_elastic = transcription_.size();
        program_.size = first_elastic + kRuleCount;
        for (std::size_t i = first_elastic; i < program_.size; ++i) {
            program_.hessian[i][i] = kElasticCurvature;
            program_.gradient[i] = price_;
            program_.lower[i] = 0;
            program_.upper[i] = kUnboundedViolation;
        }
        for (std::size_t i = 0; i < program_.rows.size(); ++i)
            program_.rows[i][first_elastic + static_cast<std::size_t>(transcription_.rule_of(i))] = 1;
        return solver_.solve(program_);
    }

    /// The fall in the merit if the cost and the constraints were linear.
    double promised_saving() const {
        const Row& step = solver_.solution();
        double saving = penalties(now_);
        for (std::size_t i = 0; i < transcription_.size(); ++i) saving -= program_.gradient[i] * step[i];
        for (const double violation : elastic_variables()) saving -= penalty(violation);
        return saving;
    }

    Row moved(Row values, double share, const Row& step) const {
        for (std::size_t i = 0; i < transcription_.size(); ++i) {
            values[i] = std::clamp(values[i] + share * step[i], transcription_.lower()[i], transcription_.upper()[i]);
        }
        return values;
    }

    /// Constraints curve away from their tangents, and the merit would refuse good steps for it (the Maratos effect).
    /// So each trial is first pulled back to where the linear model put the active constraints. It leaves the
    /// evaluation of the values that it returns in `trial_`.
    Row corrected_trial(double share) {
        const std::size_t size = transcription_.size();
        Row step = solver_.solution();
        std::fill(step.begin() + static_cast<std::ptrdiff_t>(size), step.end(), 0);
        Row values = moved(values_, share, step);
        transcription_.evaluate(values, trial_);
        rises_.resize(now_.slacks.size());
        for (int round = 0; round < kMostCorrections && penalties(trial_) > kCorrectedPenaltyShare * arrival_tolerance_;
             ++round) {
            for (const std::size_t i : solver_.active_rows()) {
                rises_[i] = now_.slacks[i] + share * dot(program_.rows[i], step, size) - trial_.slacks[i];
            }
            const Row corrected = moved(values, 1, solver_.correction(rises_));
            transcription_.evaluate(corrected, corrected_);
            if (!(merit(corrected_) < merit(trial_))) break;
            values = corrected;
            std::swap(trial_, corrected_);
        }
        return values;
    }

    Step take_step(double promise) {
        for (const double share : kStepShares) {
            const Row values = corrected_trial(share);
            const double quality = (merit(now_) - merit(trial_)) / (share * promise);
            if (merit(trial_) < merit(now_) && quality > kLeastQuality) {
                values_ = values;
                std::swap(now_, trial_);
                return {share, quality};
            }
        }
        return {};
    }

    const Problem& problem_;
    Transcription transcription_;
    Row values_;
    double arrival_tolerance_;
    double price_ = 0;
    double damping_ = 1;
    Evaluation now_;

    // Working space, kept so that an iteration need not allocate.
    Evaluation trial_;
    Evaluation corrected_;
    QuadraticProgram program_;
    ActiveSetSolver solver_;
    std::vector<double> rises_;
};

}  // namespace

Optimised optimise(const Problem& problem, const Trajectory& guess, const Effort& effort) {
    return Search(problem, guess).run(effort);
}

}  // namespace lander::planner

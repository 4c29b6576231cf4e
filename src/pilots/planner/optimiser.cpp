// Each kind of constraint is elastic: its worst violation is a variable with a price. So every step exists, and where
// no landing does, the search ends at the nearest miss.
#include "lander/pilots/planner/optimiser.hpp"

#include <algorithm>
#include <cmath>

#include "lander/pilots/planner/transcription.hpp"

namespace lander::planner {
namespace {

constexpr double kHighestPrice = 2000;
constexpr double kElasticCurvature = 10;
// How near it must arrive: 2 cm on a 30 s landing, and a metre or so from orbit.
constexpr double kLoosestArrival = 4e-6;
constexpr double kTightestArrival = 3e-9;
constexpr double kTurnsWithin = 2e-4;
constexpr double kClearWithin = 0.1;  // of the clearance
constexpr double kLeastDamping = 0.25;
constexpr double kMostDamping = 1e4;
constexpr int kCorrections = 3;

class Search {
public:
    Search(const Problem& problem, const Trajectory& guess)
        : problem_(problem),
          task_(problem, guess),
          values_(task_.first_values()),
          arrival_(std::clamp(0.3 * problem.goal.room_m / task_.length_scale_m(), kTightestArrival, kLoosestArrival)) {}

    Optimised run(const Effort& effort) {
        if (!task_.is_usable()) return {};
        price_ = effort.price;
        task_.evaluate(values_, now_);
        int iteration = 0;
        for (; iteration < effort.most_iterations && damping_ < kMostDamping; ++iteration) {
            if (!solve_step()) {
                damping_ *= 10;
                continue;
            }
            const double promise = promised_saving();
            const double length = take_step(promise);
            const bool settled = promise * std::clamp(damping_, 1.0, 4.0) < effort.tolerance * now_.cost;
            if (settled && arrives() && crowding_m() < kClearWithin * problem_.clearance_m) break;
            // A step that leaves much of the violation says that the price is too low, or that there is no landing.
            if (promise < 0.05 * (merit(now_) - now_.cost) && (settled || stays_broken())) {
                if (price_ >= kHighestPrice) break;
                price_ *= 10;
            }
            damping_ = length == 1 ? std::max(kLeastDamping, damping_ * (quality_ > 0.6 ? 0.6 : 1.3))
                                   : damping_ * (length > 0 ? 2.5 : 8);
        }
        return {now_.trajectory, now_.fuel_kg, arrives(), crowding_m(), iteration + 1};
    }

private:
    double violation(Rule rule) const { return now_.violations[static_cast<std::size_t>(rule)]; }
    bool arrives() const { return violation(Rule::Arrival) < arrival_ && violation(Rule::Turning) < kTurnsWithin; }
    double crowding_m() const {
        return std::max(0.0, violation(Rule::Clearance) - arrival_ / 20) * task_.clearance_scale_m();
    }

    double penalty(double violation) const { return violation * (price_ + kElasticCurvature * violation / 2); }

    double merit(const Evaluation& at) const {
        double sum = at.cost;
        for (const double violation : at.violations) sum += penalty(violation);
        return sum;
    }

    bool stays_broken() const {
        const double* elastic = &solver_.solution()[task_.size()];
        return *std::max_element(elastic, elastic + kRuleCount) > arrival_ / 2;
    }

    bool solve_step() {
        task_.linearise(values_, now_, damping_, program_);
        const std::size_t first = task_.size();
        program_.size = first + kRuleCount;
        program_.hessian.resize(program_.size);
        for (std::size_t i = first; i < program_.size; ++i) {
            program_.hessian[i][i] = kElasticCurvature;
            program_.gradient[i] = price_;
            program_.lower[i] = 0;
            program_.upper[i] = 1e12;
        }
        for (std::size_t i = 0; i < program_.rows.size(); ++i) {
            program_.rows[i][first + static_cast<std::size_t>(task_.rule_of(i))] = 1;
        }
        return solver_.solve(program_);
    }

    double promised_saving() const {
        const Row& step = solver_.solution();
        double saving = merit(now_) - now_.cost;
        for (std::size_t i = 0; i < task_.size(); ++i) saving -= program_.gradient[i] * step[i];
        for (std::size_t i = task_.size(); i < program_.size; ++i) saving -= penalty(step[i]);
        return saving;
    }

    Row moved(Row values, double length, const Row& step) const {
        for (std::size_t i = 0; i < task_.size(); ++i) {
            values[i] = std::clamp(values[i] + length * step[i], task_.lower()[i], task_.upper()[i]);
        }
        return values;
    }

    /// Constraints curve away from their tangents, and the merit would refuse good steps for it (the Maratos effect).
    /// So each trial is first pulled back to where the linear model put the active constraints.
    Row corrected_trial(double length) {
        Row step = solver_.solution();
        std::fill(step.begin() + static_cast<std::ptrdiff_t>(task_.size()), step.end(), 0);
        Row values = moved(values_, length, step);
        task_.evaluate(values, trial_);
        rises_.resize(now_.slacks.size());
        for (int round = 0; round < kCorrections && merit(trial_) - trial_.cost > 0.1 * arrival_; ++round) {
            for (const std::size_t i : solver_.active_rows()) {
                rises_[i] = now_.slacks[i] + length * dot(program_.rows[i], step, task_.size()) - trial_.slacks[i];
            }
            const Row corrected = moved(values, 1, solver_.correction(rises_));
            task_.evaluate(corrected, spare_);
            if (!(merit(spare_) < merit(trial_))) break;
            values = corrected;
            std::swap(trial_, spare_);
        }
        return values;
    }

    /// Returns the share of the step that was taken.
    double take_step(double promise) {
        for (const double length : {1.0, 0.4, 0.12}) {
            const Row values = corrected_trial(length);
            quality_ = (merit(now_) - merit(trial_)) / (length * promise);
            if (merit(trial_) < merit(now_) && quality_ > 0.05) {
                values_ = values;
                std::swap(now_, trial_);
                return length;
            }
        }
        return 0;
    }

    const Problem& problem_;
    Transcription task_;
    Row values_;
    double arrival_;
    Evaluation now_;
    Evaluation trial_;
    Evaluation spare_;
    QuadraticProgram program_;
    ActiveSetSolver solver_;
    std::vector<double> rises_;
    double price_ = 0;
    double damping_ = 1;
    double quality_ = 0;
};

}  // namespace

Optimised optimise(const Problem& problem, const Trajectory& guess, const Effort& effort) {
    return Search(problem, guess).run(effort);
}

}  // namespace lander::planner

// One flight of a task, as a learner meets it.
#pragma once

#include "flight/stepped_flight.hpp"
#include "lander/analysis/fuel_comparison.hpp"
#include "learning/expert.hpp"
#include "learning/reward.hpp"

namespace lander::learning {

struct Ending {
    Summary summary;
    bool is_success = false;
    std::int64_t run = 0;
    std::optional<FuelComparison> fuel;  ///< If the task compares it, and there is a plan.

    /// Time ran out, which says nothing of the state that it was in.
    bool is_truncated() const { return summary.outcome == Outcome::Timeout; }
};

class Episode {
public:
    /// `task` must outlive it. It can give its log only if it `keeps_actions`. Throws InputError.
    Episode(const Task& task, Draw draw, bool keeps_actions);
    /// The copy's expert starts afresh.
    Episode(const Episode& other);
    Episode& operator=(const Episode&) = delete;
    ~Episode() = default;

    const Draw& draw() const { return draw_; }
    const SteppedFlight& flight() const { return flight_; }
    const Course& course() const { return course_; }
    const Controls& controls() const { return controls_; }
    bool is_over() const { return flight_.simulation().is_over(); }
    /// Once it is over.
    const Ending& ending() const { return ending_; }

    void observe(std::span<float> observation);
    /// Gives the reward. The controls must accept the action, and the episode must not be over.
    double step(Action action);
    /// See Expert. It lasts until the next step.
    Action expert_action(const std::string& pilot);

private:
    const Task* task_;
    Draw draw_;
    SteppedFlight flight_;
    Controls controls_;
    Course course_;
    Reward reward_;
    std::unique_ptr<Expert> expert_;
    Ending ending_;
};

}  // namespace lander::learning

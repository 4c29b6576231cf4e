// The reward. It goes by the truth, and not by what the sensors say.
#pragma once

#include "learning/course.hpp"
#include "learning/task.hpp"

namespace lander::learning {

inline constexpr double kSuccessReward = 10;
inline constexpr double kFailureReward = -2;

class Reward {
public:
    Reward(Skill skill, const Scenario& scenario, const Course& course, const State& start);

    /// For the step that has led to this state, without what its ending earns.
    double earned(const Scenario& scenario, const Course& course, const State& state);

    /// Whether an episode that ended so did what it was set to.
    bool is_success(const Summary& summary, const State& state) const;
    double for_ending(const Summary& summary) const;

private:
    Skill skill_;
    Outcome leg_;
    double potential_ = 0;
    double fuel_used_kg_ = 0;
    double time_s_ = 0;
};

}  // namespace lander::learning

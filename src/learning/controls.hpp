// From a learner's action to a command, and back.
#pragma once

#include <span>
#include <string>

#include "learning/task.hpp"

namespace lander::learning {

/// A level from -1 to 1 for each control, or else one whole number, which is a choice.
using Action = std::span<const double>;

class Controls {
public:
    Controls(const Scenario& scenario, Skill skill, bool is_discrete);

    /// Of the levels, or of the choices.
    std::vector<std::string> names() const;
    /// How many numbers an action is.
    std::size_t width() const { return is_discrete_ ? 1 : levels_; }
    bool is_discrete() const { return is_discrete_; }

    /// A level out of range is clipped, but one that is not finite is no action.
    bool accepts(Action action) const;
    /// Why it does not.
    std::string refusal(Action action) const;

    Command command_for(Action action, const State& seen) const;

    /// The action that comes nearest to a command. A choice is all or nothing, so `owed` carries from step to step what
    /// has been asked for and not given.
    void action_for(const Command& command, const Scenario& scenario, const State& seen, glm::dvec3& owed,
                    std::span<double> action) const;

private:
    Command command_for_levels(Action levels) const;
    Command command_for_choice(int choice, const State& seen) const;
    int flying_choice_for(const Command& command, const Scenario& scenario, const State& seen, glm::dvec3& owed) const;

    Skill skill_;
    bool is_discrete_;
    bool can_push_;
    bool can_stage_;
    double lean_rad_;
    std::size_t levels_;
    int choices_;
};

}  // namespace lander::learning

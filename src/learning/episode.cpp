#include "learning/episode.hpp"

#include "learning/observation.hpp"

namespace lander::learning {

Episode::Episode(const Task& task, Draw draw, bool keeps_actions)
    : task_(&task),
      draw_(draw),
      flight_(draw_scenario(task, draw_), keeps_actions),
      controls_(task.campaign.scenario, task.skill, task.is_discrete),
      course_(flight_.simulation().scenario(), flight_.simulation().measure().seen),
      reward_(task.skill, flight_.simulation().scenario(), course_, flight_.simulation().state()) {}

Episode::Episode(const Episode& other)
    : task_(other.task_),
      draw_(other.draw_),
      flight_(other.flight_),
      controls_(other.controls_),
      course_(other.course_),
      reward_(other.reward_),
      ending_(other.ending_) {}

void Episode::observe(std::span<float> observation) {
    Simulation& simulation = flight_.simulation();
    learning::observe(task_->skill, simulation.scenario(), course_, simulation.measure().seen, observation);
}

double Episode::step(Action action) {
    Simulation& simulation = flight_.simulation();
    // Only a choice goes by what is seen.
    const Command command = controls_.is_discrete() ? controls_.command_for(action, simulation.measure().seen)
                                                    : controls_.command_for(action, simulation.state());
    flight_.step({command, course_.pad(), {}}, [&](const Command& acting) {
        if (expert_) expert_->follow(simulation, acting);
    });
    const double reward = reward_.earned(simulation.scenario(), course_, simulation.state());
    if (!is_over()) return reward;
    ending_.summary = flight_.summary();
    ending_.is_success = reward_.is_success(ending_.summary, simulation.state());
    ending_.run = draw_.run;
    if (task_->compares_fuel) ending_.fuel = compare_with_plan(simulation.given_scenario(), ending_.summary);
    return reward + reward_.for_ending(ending_.summary);
}

Action Episode::expert_action(const std::string& pilot) {
    if (!expert_ || expert_->name() != pilot)
        expert_ = std::make_unique<Expert>(*task_, pilot, flight_.simulation(), course_.pad());
    return expert_->advice(flight_.simulation(), controls_);
}

}  // namespace lander::learning

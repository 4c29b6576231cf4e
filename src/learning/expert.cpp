#include "learning/expert.hpp"

#include <fmt/core.h>

#include <utility>

#include "lander/io/text.hpp"
#include "lander/pilots/roster.hpp"

namespace lander::learning {
namespace {

std::string usual_expert(const Scenario& scenario) {
    if (is_automatic(scenario.pilot.name)) return scenario.pilot.name;
    if (scenario.ascent.is_fitted() || scenario.goal.periapsis_m) return "apollo";
    return scenario.target.y_m ? "rendezvous" : "optimal";
}

void check_expert(const std::string& name, const Scenario& scenario) {
    std::vector<std::string> names;
    for (const BuiltInPilot& pilot : built_in_pilots()) {
        if (pilot.job == PilotJob::Lands || (pilot.job == PilotJob::Docks && scenario.target.y_m))
            names.emplace_back(pilot.name);
    }
    if (std::ranges::count(names, name) == 0)
        throw InputError("pilot", fmt::format("the experts here are {}, and not {}", joined(names, ", "), quote(name)));
}

}  // namespace

Expert::Expert(const Task& task, const std::string& name, const Simulation& simulation, std::optional<int> pad)
    : name_(name), has_staged_(simulation.state().has_staged) {
    if (task.skill == Skill::Attitude) {
        if (!name.empty()) throw InputError("pilot", "the only expert at attitude is the attitude law, so name none");
        return;
    }
    Scenario scenario = simulation.scenario();
    scenario.pilot.name = name.empty() ? usual_expert(scenario) : name;
    scenario.pilot.pad = pad;
    // Choices follow a plan roughly, and with the usual margin one landing in seven would come down still turning.
    constexpr double kMarginForChoices = 0.1;
    if (task.is_discrete) scenario.pilot.thrust_margin = std::max(scenario.pilot.thrust_margin, kMarginForChoices);
    check_expert(scenario.pilot.name, scenario);
    pilot_ = pilot_for(scenario);
    navigated_pilot_ = dynamic_cast<NavigatedPilot*>(pilot_.get());
    if (navigated_pilot_ != nullptr) navigator_.emplace(navigated_pilot_->briefing());
}

void Expert::notice_staging(const Simulation& simulation) {
    if (!pilot_ || std::exchange(has_staged_, simulation.state().has_staged) == simulation.state().has_staged) return;
    pilot_->restage(briefing_of(simulation.scenario()));
    if (navigator_) navigator_.emplace(simulation.scenario());
}

void Expert::follow(Simulation& simulation, const Command& command) {
    notice_staging(simulation);
    if (!navigator_ || simulation.state().gear.is_settling) return;
    navigator_->update(simulation.measure());
    navigator_->note(command);
}

Command Expert::mean_command(Simulation ahead) {
    std::optional<Navigator> navigator = navigator_;
    const auto ask = [&]() -> Command {
        if (!pilot_) return {};
        if (ahead.inertial_navigator() != nullptr) pilot_->sense(ahead.navigation());
        if (!navigator) return sanitized(pilot_->command(ahead.measure().seen));
        const Command command = navigated_pilot_->command_from(navigator->update(ahead.measure()));
        navigator->note(command);
        return sanitized(command);
    };
    const std::int64_t period_ticks = ahead.scenario().world.ticks_in_period(ahead.scenario().pilot.period_s);
    Command mean;
    glm::dvec3 levels(0);
    for (std::int64_t ticks = 1; ticks <= period_ticks && !ahead.is_over() && !ahead.state().gear.is_settling;
         ++ticks) {
        const Command command = ask();
        const Actuation acting = ahead.actuation(command);
        const double share = 1 / static_cast<double>(ticks);
        mean.throttle += (settled_throttle(ahead.scenario().vehicle, command.throttle) - mean.throttle) * share;
        mean.desired.angle_rad += wrap_angle(command.desired.angle_rad - mean.desired.angle_rad) * share;
        mean.translate += (command.translate - mean.translate) * share;
        levels += (acting.rcs_level - levels) * share;
        mean.stage = acting.stages;
        if (acting.stages) break;
        ahead.advance(acting);
    }
    mean.rcs = levels;
    return sanitized(mean);
}

Action Expert::advice(const Simulation& simulation, const Controls& controls) {
    if (std::exchange(advised_tick_, simulation.state().tick) == simulation.state().tick) return advice_;
    notice_staging(simulation);
    advice_.resize(controls.width());
    Simulation ahead = simulation;
    const State seen = ahead.measure().seen;
    controls.action_for(mean_command(std::move(ahead)), simulation.scenario(), seen, owed_, advice_);
    return advice_;
}

}  // namespace lander::learning

#include "flight/periodic_pilot.hpp"

#include <utility>

namespace lander {

Scenario periodic_briefing_of(const Scenario& scenario) {
    Scenario briefing = briefing_of(scenario);
    const World& world = briefing.world;
    briefing.pilot.period_s = static_cast<double>(world.ticks_in_period(briefing.pilot.period_s)) * world.step_s;
    return briefing;
}

PeriodicPilot::PeriodicPilot(const Scenario& scenario)
    : briefing_(periodic_briefing_of(scenario)),
      period_ticks_(scenario.world.ticks_in_period(scenario.pilot.period_s)) {}

void PeriodicPilot::restage(const Scenario& briefing) {
    const bool has_been_briefed = next_tick_ > 0;
    if (has_been_briefed) briefing_.vehicle = briefing.vehicle;
}

Command PeriodicPilot::command(const State& seen) {
    if (seen.tick < next_tick_) return command_;
    next_tick_ = seen.tick + period_ticks_;
    PilotAnswer given = answer(seen, navigation_);
    command_ = given.command;
    status_.target_pad = given.pad;
    status_.trouble = std::move(given.trouble);
    status_.phase_name = std::move(given.phase);
    status_.signals = std::move(given.signals);
    return command_;
}

}  // namespace lander

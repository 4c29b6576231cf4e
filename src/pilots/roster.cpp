#include "lander/pilots/roster.hpp"

#include <algorithm>
#include <stdexcept>

#include "lander/pilots/handling.hpp"
#include "lander/sim/sensors.hpp"
#include "lander/sim/tick.hpp"

// Declares the function that a pilot's own file defines, and calls it, so that a row of the table needs no header.
#define MADE_BY(function)                                 \
    [](const Scenario& briefing) {                        \
        std::unique_ptr<Pilot> function(const Scenario&); \
        return function(briefing);                        \
    }

namespace lander {

std::span<const BuiltInPilot> built_in_pilots() {
    using enum PilotJob;
    // clang-format off
    static const std::vector<BuiltInPilot> pilots{
        {"manual",     ObeysPerson, MADE_BY(make_unmanned_pilot),   "You fly it."},
        {"none",       DoesNothing, MADE_BY(make_idle_pilot),       "Nobody flies it, so it falls or coasts."},
        {"vertical",   Lands,       MADE_BY(make_vertical_pilot),   "Comes straight down on one constant throttle.",
            {.assumes_flat_ground = true, .ignites_after_climb = true}},
        {"simplex",    Lands,       MADE_BY(make_simplex_pilot),    "Brakes over a pad and descends, by simplex search.",
            {.assumes_flat_ground = true, .reaches_any_pad = true}},
        {"hold",       Lands,       MADE_BY(make_hold_pilot),       "Holds a descent rate, and does not steer.",
            {.assumes_flat_ground = true}},
        {"optimal",    Lands,       MADE_BY(make_optimal_pilot),    "Lands on the least fuel, from orbit too.",
            {.reaches_any_pad = true}},
        {"rendezvous", Docks,       MADE_BY(make_rendezvous_pilot), "Catches a ship in orbit, and docks."},
        {"apollo",     Lands,       MADE_BY(make_apollo_pilot),     "Apollo's own guidance: descent, ascent and docking.",
            {.reaches_any_pad = true}},
    };
    // clang-format on
    return pilots;
}

const BuiltInPilot* find_built_in_pilot(std::string_view name) {
    const std::span<const BuiltInPilot> pilots = built_in_pilots();
    const auto found = std::ranges::find(pilots, name, &BuiltInPilot::name);
    return found != pilots.end() ? &*found : nullptr;
}

std::vector<std::string> built_in_pilot_names() {
    std::vector<std::string> names;
    for (const BuiltInPilot& pilot : built_in_pilots()) names.emplace_back(pilot.name);
    return names;
}

PilotJob job_of(std::string_view pilot_name) {
    const BuiltInPilot* pilot = find_built_in_pilot(pilot_name);
    return pilot != nullptr ? pilot->job : PilotJob::Lands;
}

PilotTraits traits_of(std::string_view pilot_name) {
    const BuiltInPilot* pilot = find_built_in_pilot(pilot_name);
    return pilot != nullptr ? pilot->traits : PilotTraits{};
}

std::unique_ptr<Pilot> make_pilot(std::string_view name, const Scenario& scenario) {
    const BuiltInPilot* pilot = find_built_in_pilot(name);
    if (pilot == nullptr) throw std::invalid_argument("unknown pilot '" + std::string(name) + "'");
    return pilot_for(scenario, pilot->make);
}

std::unique_ptr<Pilot> pilot_for(const Scenario& scenario, const PilotMaker& own) {
    return own ? own(briefing_of(scenario)) : make_pilot(scenario.pilot.name, scenario);
}

std::string unsuited_because(const Scenario& scenario) {
    const std::string& name = scenario.pilot.name;
    if (!traits_of(name).assumes_flat_ground || !is_near_orbital_speed(scenario, initial_state(scenario))) return {};
    return "the " + name +
           " pilot takes the ground to be flat, and is not made for orbital speeds; try --pilot optimal";
}

State observe(const Scenario& scenario, const State& truth) {
    return measure(scenario, truth).seen;
}

}  // namespace lander

#undef MADE_BY

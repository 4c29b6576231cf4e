// The built-in pilots: one table, which the options, the help and the menu all read.
#pragma once

#include <span>

#include "lander/pilots/pilot.hpp"

namespace lander {

enum class PilotJob { ObeysPerson, DoesNothing, Lands, Docks };

struct PilotTraits {
    bool assumes_flat_ground = false;  ///< So it is warned off an orbit.
    bool reaches_any_pad = false;      ///< So it can be sent to another in flight, if need be by making it afresh.
    bool ignites_after_climb =
        false;  ///< It may light the engine as soon as a climb ends, so time warp slows for that.
};

struct BuiltInPilot {
    std::string_view name;
    PilotJob job = PilotJob::Lands;
    std::unique_ptr<Pilot> (*make)(const Scenario& briefing) = nullptr;
    std::string_view summary;  ///< One sentence, for the help and the menu.
    PilotTraits traits{};
};

std::span<const BuiltInPilot> built_in_pilots();
/// Null for any other name, such as that of the user's own pilot.
const BuiltInPilot* find_built_in_pilot(std::string_view name);
/// In the table's order.
std::vector<std::string> built_in_pilot_names();

/// Both serve for any pilot's name. One that is not built in is taken to land, and to have none of the traits.
PilotJob job_of(std::string_view pilot_name);
PilotTraits traits_of(std::string_view pilot_name);

inline bool is_person(std::string_view pilot_name) {
    return job_of(pilot_name) == PilotJob::ObeysPerson;
}

/// An autopilot, or the user's own program.
inline bool is_automatic(std::string_view pilot_name) {
    return !is_person(pilot_name) && job_of(pilot_name) != PilotJob::DoesNothing;
}

/// Why the scenario's pilot is the wrong one for its start; otherwise empty.
std::string unsuited_because(const Scenario& scenario);

/// A built-in pilot, which is given the scenario's briefing. `manual` gets one with nobody at the controls. Throws
/// std::invalid_argument for any other name.
std::unique_ptr<Pilot> make_pilot(std::string_view name, const Scenario& scenario);

/// The pilot for a flight: the one that `own` makes if it is set, and otherwise the one that the scenario names. Either
/// is given the scenario's briefing.
std::unique_ptr<Pilot> pilot_for(const Scenario& scenario, const PilotMaker& own = {});

/// The same as `measure(scenario, truth).seen`.
State observe(const Scenario& scenario, const State& truth);

/// The pilots that every release has. built_in_pilot_names gives all of this one's.
inline constexpr std::array<std::string_view, 7> kPilotNames{"manual", "none",    "vertical",  "simplex",
                                                             "hold",   "optimal", "rendezvous"};

}  // namespace lander

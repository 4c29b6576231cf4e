// Makes five of the autopilots directly. make_pilot, in roster.hpp, makes any built-in pilot by its name.
#pragma once

#include "lander/pilots/pilot.hpp"

namespace lander {

std::unique_ptr<Pilot> make_vertical_pilot(const Scenario& briefing);
std::unique_ptr<Pilot> make_simplex_pilot(const Scenario& briefing);
std::unique_ptr<Pilot> make_hold_pilot(const Scenario& briefing);
std::unique_ptr<Pilot> make_optimal_pilot(const Scenario& briefing);
std::unique_ptr<Pilot> make_rendezvous_pilot(const Scenario& briefing);

}  // namespace lander

// The autopilots; docs/autopilots.md explains each. make_pilot is the usual way to get one.
#pragma once

#include "lander/pilots/pilot.hpp"

namespace lander {

std::unique_ptr<Pilot> make_vertical_pilot(const Scenario& briefing);
std::unique_ptr<Pilot> make_simplex_pilot(const Scenario& briefing);
std::unique_ptr<Pilot> make_hold_pilot(const Scenario& briefing);
std::unique_ptr<Pilot> make_optimal_pilot(const Scenario& briefing);
std::unique_ptr<Pilot> make_rendezvous_pilot(const Scenario& briefing);

}  // namespace lander

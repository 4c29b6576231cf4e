#pragma once

#include "lander/pilots/pilot.hpp"

namespace lander {

/// `simplex` as a guide for a person: it never hands over to the planner, whose burns are too abrupt to copy.
std::unique_ptr<Pilot> make_unaided_simplex_pilot(const Scenario& briefing);

}  // namespace lander

// Flying a stored flight again: all of it, to check it, or on from any moment.
#pragma once

#include <optional>
#include <string>

#include "lander/io/stored_flight.hpp"

namespace lander {

/// Flies the record's commands, and describes the first difference from the log or the summary. Throws InputError if
/// there are no commands to fly.
std::optional<std::string> first_difference(const StoredFlight& flight);

/// The scenario with a start at this state, and a person at the controls.
Scenario starting_from(Scenario scenario, const State& state);

}  // namespace lander

// The report's figures, as plain text in rows.
#pragma once

#include <span>

#include "lander/io/stored_flight.hpp"

namespace lander {

/// The first row is the heading. A table with nothing to say has no other.
using TextTable = std::vector<std::vector<std::string>>;

/// "Landed on pad 1 (2x)", with the reasons for a crash; from the last row if there is no summary.
std::string verdict_text(const StoredFlight& flight);

/// A column for each flight.
TextTable results_table(std::span<const StoredFlight> flights, std::span<const std::string> labels);
TextTable score_table(const FlightRecord& record);
TextTable steps_table(const Telemetry& telemetry);
/// What differs from the defaults, and the gains that were set in flight.
TextTable settings_table(const FlightRecord& record);

}  // namespace lander

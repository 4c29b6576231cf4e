// The report's words and tables that are not part of the library's interface.
#pragma once

#include "analysis/flight_plots/flight_events.hpp"
#include "lander/analysis/report_tables.hpp"
#include "sim/body/axis_watch.hpp"

namespace lander {

/// With the command of a user's own pilot.
std::string pilots_of(const StoredFlight& flight);
std::string about_text(const PlottedFlight& flight);

/// Why the flight used less fuel than the optimal plan. Empty unless it did.
std::string fuel_under_plan_text(const PlottedFlight& flight);

/// Times are from `origin_s`.
TextTable telling_steps_table(std::span<const AxisWatch> axes, double origin_s);
/// For the axes that were under guidance.
TextTable tracking_table(std::span<const AxisWatch> axes, double origin_s);
/// At the start and the end of a flight that was in orbit at either.
TextTable orbit_table(const PlottedFlight& flight);
/// Each rule of a landing or a docking, and whether it was kept.
TextTable limits_table(const PlottedFlight& flight);
TextTable events_table(std::span<const LoggedEvent> events);

}  // namespace lander

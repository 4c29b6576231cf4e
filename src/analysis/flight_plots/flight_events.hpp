// What happened in a flight, and when.
#pragma once

#include "analysis/flight_plots/plotted_flight.hpp"

namespace lander {

struct LoggedEvent {
    double time_s = 0;  ///< As it is plotted.
    std::string_view kind;
    std::string detail{};
};

/// In order of time. Where a kind has too many to read, the briefest are merged or the later ones counted.
std::vector<LoggedEvent> events_of(const PlottedFlight& flight);

/// Each time that the gains were set in flight.
std::vector<LoggedEvent> gain_events(const FlightRecord& record);

struct ApsisPass {
    std::size_t row = 0;
    bool is_lowest = false;
    double y_m = 0;

    std::string_view name() const { return is_lowest ? "periapsis" : "apoapsis"; }
    /// "periapsis 15.2 km"
    std::string text() const;
};

/// The first few times that the lander coasts through the top or the bottom of an orbit.
std::vector<ApsisPass> apsis_passes(const PlottedFlight& flight);

}  // namespace lander

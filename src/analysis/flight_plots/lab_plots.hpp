// The plots that only a flight with real thrusters, inertial sensors or a controller of its own gets.
#pragma once

#include "analysis/flight_plots/plotted_flight.hpp"

namespace lander {

/// Each of the navigator's errors within its 3σ band, and the radar's range.
std::vector<TimePlot> navigation_plots(const PlottedFlight& flight);

/// The two thrusters of a pair in which one is stuck, since their difference would hide the fight between them.
std::optional<TimePlot> stuck_pair_plot(const PlottedFlight& flight);

struct NamedChart {
    std::string id;
    Chart chart;
};

/// In roll, whole and close up.
std::vector<NamedChart> phase_plane_charts(const PlottedFlight& flight);

}  // namespace lander

// Which plots against time a flight gets.
#pragma once

#include "analysis/flight_plots/plotted_flight.hpp"

namespace lander {

/// What a flight's plot of x shows.
enum class Progress { WrappedX, RangeToGo, DistanceFlown };

/// x as it is logged, unless the world is so wide that its seam would hide the flight.
Progress progress_for(const PlottedFlight& flight);

/// The course's six, then the rest, and last the user's own columns.
std::vector<TimePlot> plots_of(const PlottedFlight& flight, Progress progress);

/// Each figure that a touchdown or a docking is judged by, over its last seconds. None if the flight had no such end.
std::vector<TimePlot> ending_plots_of(const PlottedFlight& flight);

/// Heights over y = 0. An open orbit has no apoapsis.
struct Apsides {
    double periapsis_m = 0;
    std::optional<double> apoapsis_m;
};

/// Of the orbit that the lander would coast on from this row. None if it is not on a round world.
std::optional<Apsides> apsides_at(const PlottedFlight& flight, std::size_t row);

/// Safe in a file name and a link, whatever the text.
std::string file_word(std::string text);

}  // namespace lander

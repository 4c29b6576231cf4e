// The HTML report on one flight or several.
#pragma once

#include <map>
#include <span>

#include "lander/io/stored_flight.hpp"

namespace lander {

struct FlightReport {
    std::string page;
    std::map<std::string, std::string> plots;  ///< Each one's SVG, by the name of its file.
};

FlightReport flight_report(std::span<const StoredFlight> flights);

/// Writes `folder`/index.html, which needs no other file, and each plot as an SVG file beside it. They replace an
/// earlier report. Returns the page's path. Throws InputError rather than replace any other file, or std::system_error.
Path write_report(std::span<const StoredFlight> flights, const Path& folder);

}  // namespace lander

// A flight on Apollo's guidance, beside Apollo 11's plan and what it flew.
#pragma once

#include "analysis/flight_plots/plotted_flight.hpp"
#include "lander/analysis/html_page.hpp"

namespace lander {

/// Only its heading, unless the flight has a whole descent from P63 or an ascent from the ground on P12, over the Moon.
TextTable apollo_table(const PlottedFlight& flight);

}  // namespace lander

// The part of a report that compares its flights. It leads with what differs between them.
#pragma once

#include "analysis/flight_plots/flight_views.hpp"
#include "analysis/flight_report/figures.hpp"
#include "sim/body/axis_watch.hpp"

namespace lander {

/// What the report has worked out of one flight.
struct ReportedFlight {
    const PlottedFlight& plotted;
    std::string label;
    std::vector<AxisWatch> axes;
};

/// `stored` are the same flights.
void add_comparison(HtmlPage& page, Figures& figures, std::span<const ReportedFlight> flights,
                    std::span<const StoredFlight> stored);

}  // namespace lander

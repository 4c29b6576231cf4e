// Which pictures from the side a flight gets.
#pragma once

#include "analysis/flight_plots/plotted_flight.hpp"
#include "analysis/flight_plots/side_view.hpp"

namespace lander {

using PlottedFlights = std::span<const PlottedFlight* const>;

/// Over the ground, with x continued across the seam. It needs a flight that `has_path`.
Track ground_track(const PlottedFlight& flight);
/// From the target of a rendezvous, with x along the target's orbit.
Track target_track(const PlottedFlight& flight);

/// Whether their paths are wider than they are tall.
bool are_paths_wide(PlottedFlights flights);

/// The whole of each flight, over the terrain if they share one. One flight gets its lander drawn too.
std::optional<SideView> path_view(PlottedFlights flights, std::span<const std::string> labels,
                                  const glm::dvec2& plot_px);

/// The same as the target sees it, if each is a rendezvous.
std::optional<SideView> approach_view(PlottedFlights flights, std::span<const std::string> labels,
                                      const glm::dvec2& plot_px);

/// The last seconds before a touchdown or a docking, to one scale. It needs the record.
std::optional<SideView> close_up_view(const PlottedFlight& flight, const glm::dvec2& plot_px);

}  // namespace lander

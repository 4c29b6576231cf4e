// What is shown of the plan that an autopilot is flying.
#pragma once

#include "app/view/flight_view.hpp"

namespace lander {

/// Adds the path with its burns, and the readouts. Does nothing for a pilot that has no plan.
void show_plan(FlightView& view, const PilotStatus& status);

}  // namespace lander

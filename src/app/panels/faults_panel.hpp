// The panel that sets off faults in flight.
#pragma once

#include "app/hud/canvas.hpp"
#include "app/panels/panel_report.hpp"
#include "lander/flight/flight.hpp"

namespace lander {

/// Where the sliders start: faults that are felt, and can be flown through.
Faults usual_fault_sizes(const Vehicle& vehicle);

void draw_faults_panel(const Canvas& canvas, const Flight& flight, const Faults& sizes, PanelReport& report);

}  // namespace lander

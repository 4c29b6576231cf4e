// What the HUD shows of the navigator, on/off thrusters, faults and a pilot's own signals.
#pragma once

#include "app/view/flight_view.hpp"

namespace lander {

struct LabFigures {
    std::optional<Navigation> navigation;
    ThrusterTally tally;
    std::vector<std::pair<std::string, double>> signals;
};

/// `truth` is the state that the figures go with. The view's own may lie between two ticks.
void show_lab(FlightView& view, const State& truth, const LabFigures& lab);

/// A lamp tells the player of lost thrust, so the assists allow for it too, from then on.
Scenario with_announced_faults(Scenario scenario, double time_s);

}  // namespace lander

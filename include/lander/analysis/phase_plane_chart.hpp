// An attitude error against its rate, over the curves at which the attitude law switches.
#pragma once

#include "lander/analysis/chart.hpp"
#include "lander/sim/scenario.hpp"

namespace lander {

struct PhasePath {
    std::vector<Line> pieces;  ///< The attitude less its command, in degrees, and the rate of that.
    int axis = 2;              ///< 0 pitch, 1 yaw, 2 roll.
    /// The law's curves are drawn for these, or not at all if the pilot fired the thrusters itself.
    std::optional<PdGains> gains{};
    double fuel_kg = 0;
    bool is_engine_on = false;
};

/// It shows `share` of the path's points, those nearest to the middle. So under 1 it closes in on a limit cycle.
Chart phase_plane_chart(const Scenario& scenario, const PhasePath& path, double share = 1);

}  // namespace lander

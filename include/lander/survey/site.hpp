// From a height map to a place to land: the profile along a flight line, and the scenery on both sides of it.
#pragma once

#include "lander/sim/scenery_map.hpp"
#include "lander/survey/flight_line.hpp"
#include "lander/survey/grading.hpp"

namespace lander {

struct Site {
    Terrain terrain;
    SceneryMap scenery;
    double start_x_m = 0;
    std::optional<double> radius_m;  ///< Of a globe.
    glm::dvec2 from_px{0};           ///< Where the real heights start and end.
    glm::dvec2 to_px{0};
    double real_width_m = 0;  ///< The rest closes the seam.
};

/// Throws InputError.
Site survey_site(HeightMap map, const LineChoice& choice, PadPlan pads, const Warn& warn);

}  // namespace lander

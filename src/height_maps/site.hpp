// From a height map to a place to land: the profile along a flight line, and the scenery on both sides of it.
#pragma once

#include "height_maps/flight_line.hpp"
#include "height_maps/grading.hpp"
#include "lander/sim/scenery_map.hpp"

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

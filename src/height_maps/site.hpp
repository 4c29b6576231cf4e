// Places to land: imported from a height map, or generated from a seed.
#pragma once

#include <cstdint>

#include "height_maps/flight_line.hpp"
#include "height_maps/grading.hpp"
#include "lander/sim/scenery_map.hpp"

namespace lander {

/// The profile along a flight line, and the scenery on both sides of it.
struct Site {
    Terrain terrain;
    SceneryMap scenery;
    double start_x_m = 0;
    std::optional<double> radius_m;  ///< Of a globe.
    glm::dvec2 from_px{0};           ///< Where the real heights start and end.
    glm::dvec2 to_px{0};
    double real_width_m = 0;  ///< The rest closes the seam.
};

/// Lays a flight line over the map, and grades pads along it. Throws InputError.
Site imported_site(HeightMap map, const LineChoice& choice, PadPlan pads, const Warn& warn);

struct ReliefPlan {
    std::uint64_t seed = 1;
    double width_m = 1000;
    double relief_m = 200;  ///< From the lowest point to the highest.
    double step_m = 10;     ///< At most.
};

/// Seeded hills with pads, from height 0 up. Throws InputError.
Terrain generated_site(const ReliefPlan& relief, const PadPlan& pads);

}  // namespace lander

#include "render/view/daylight.hpp"

#include <glm/matrix.hpp>

#include <algorithm>
#include <cmath>

namespace lander {

Curvature sky_frame(const Scenario& scenario) {
    if (!scenario.world.is_round()) return {};
    const Terrain& terrain = *scenario.terrain;
    const std::vector<Pad>& pads = terrain.pads();
    const double start_m = scenario.start.x_m;
    auto pad = std::min_element(pads.begin(), pads.end(), [&](const Pad& a, const Pad& b) {
        return std::abs(terrain.offset_m(start_m, a.center_m())) < std::abs(terrain.offset_m(start_m, b.center_m()));
    });
    if (const std::optional<int> chosen = scenario.pilot.pad; chosen && *chosen >= 0 && *chosen < std::ssize(pads)) {
        pad = pads.begin() + *chosen;
    }
    return {scenario.world.radius_m, pad == pads.end() || terrain.is_endless(*pad) ? start_m : pad->center_m()};
}

glm::dvec3 sun_in(const Curvature& sky) {
    // Over a round world it is 20° up too, and 40° from the orbit's pole. Wherever it is low, it then shines more
    // across the flight line than along it, which the sweep for shadows needs.
    return sky.is_round() ? glm::normalize(glm::dvec3(0.545, 0.342, 0.766)) : toward_sun();
}

glm::dvec3 earth_in(const Curvature& sky) {
    // Over a round world it is nearly opposite the Sun, and so up and nearly full for most of the night.
    return glm::normalize(glm::dvec3(sky.is_round() ? -0.42 : 0.27, 0.105, -1));
}

glm::dvec3 sun_at(const Curvature& sky, double x_m, double z_m) {
    return sky.is_round() ? glm::transpose(sky.axes_at(x_m, z_m)) * sun_in(sky) : toward_sun();
}

}  // namespace lander

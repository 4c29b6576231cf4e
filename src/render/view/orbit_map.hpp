// What the map camera shows of a round world: the conic that the lander coasts on, and how to frame it. No OpenGL.
#pragma once

#include <optional>
#include <vector>

#include "render/scene.hpp"

namespace lander {

/// Places are in the scene, like the lander's, so a Viewpoint can project them.
struct OrbitMap {
    std::vector<glm::dvec3> path_m;  ///< From the lander: a lap, or to the ground, or to well out of the picture.
    // Each only if the path gets there.
    std::optional<glm::dvec3> periapsis_m;
    std::optional<glm::dvec3> apoapsis_m;
    std::optional<glm::dvec3> impact_m;
};

/// Empty for a lander that is on the ground.
OrbitMap orbit_map(const Scene& scene);

/// The map does not turn with the lander. Its top is the way that was up at the start.
struct MapFrame {
    double roll_rad = 0;     ///< From the lander's axes to the map's, counter-clockwise.
    glm::dvec2 middle_m{0};  ///< From the lander, in the map's axes.
    glm::dvec2 half_size_m{0};
};

/// Holds the Moon, the lander, any target's orbit, and as much of the conic as lies within a few radii or a little
/// beyond the lander. That is all of a moderate orbit, and changes smoothly as the orbit opens.
MapFrame map_frame(const Scene& scene);

}  // namespace lander

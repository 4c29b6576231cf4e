// Where the exhaust strikes the ground, and what it does there.
#pragma once

#include <optional>

#include "render/scene.hpp"

namespace lander {

/// The sheet of dust reaches this far, in the lander's radii, and the scoured patch this far. dust.frag agrees.
inline constexpr double kDustReach_radii = 7;
inline constexpr double kScourReach_radii = 2.3;

struct Blast {
    glm::dvec3 place_m{0};  ///< In the scene.
    double dust = 0;        ///< From 0 to 1, as is the next.
    double scour = 0;
    double cleared_radii = 0;  ///< With no air to hold it, the dust flies off at once when the engine stops.

    double reach_radii() const { return dust > 0 ? kDustReach_radii : kScourReach_radii; }
};

/// `size_m` is the lander's radius.
std::optional<Blast> blast_of(const Scene& scene, double size_m);

}  // namespace lander

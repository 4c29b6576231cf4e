// The places where a lander that is on the ground touches it, or is about to.
#pragma once

#include <optional>
#include <vector>

#include "lander/sim/contact.hpp"

namespace lander {

struct Touch {
    glm::dvec2 arm_m{0};      ///< From the lander's centre.
    glm::dvec2 normal{0};     ///< The way that the ground pushes.
    double gap_m = 0;         ///< Never negative: pushing a sunken foot out would add energy.
    std::optional<int> foot;  ///< 0 is the left, and 1 the right. Anything else is hull.

    // What the solver finds.
    glm::dvec2 impulse_ns{0};
    double crush_mps = 0;
};

/// All within `reach_m` of touching. They replace what `touches` holds.
void find_touches(const Terrain& terrain, const Vehicle& vehicle, const Pose& pose, const glm::dvec2& stroke_m,
                  double reach_m, std::vector<Touch>& touches);

}  // namespace lander

// Meets a moving point in position and velocity with two legs of constant acceleration, in close to the least time.
// docs/orbits.md has the method.
#pragma once

#include <glm/vec3.hpp>

namespace lander {

struct TwoLegPlan {
    glm::dvec3 first_mps2{0};
    double first_s = 0;
    glm::dvec3 second_mps2{0};
    double second_s = 0;  ///< 0 when braking alone arrives; and so is the first when there is nothing to do.
    int bisections = 0;

    double duration_s() const { return first_s + second_s; }
};

/// The position and velocity are the target's, relative to the ship. The plan always arrives, and never asks for more
/// than `most_mps2`, which must be positive. The search for the least time stops when the second leg's acceleration is
/// within `tolerance`, as a share, of that.
TwoLegPlan plan_two_legs(const glm::dvec3& position_m, const glm::dvec3& velocity_mps, double most_mps2,
                         double tolerance = 0.01);

}  // namespace lander

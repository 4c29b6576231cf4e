// The rotation of a rigid body about its principal axes.
#pragma once

#include "lander/sim/attitude.hpp"

namespace lander {

struct Rotation {
    glm::dquat attitude{1, 0, 0, 0};
    glm::dvec3 body_rate_radps{0};
};

/// It is turned, and is turning, about Z alone, as in most of most flights.
inline bool is_in_plane(const Rotation& rotation) {
    return rotation.attitude.x == 0 && rotation.attitude.y == 0 && rotation.body_rate_radps.x == 0 &&
           rotation.body_rate_radps.y == 0;
}

/// The turn about this vector, by its length.
glm::dquat rotation_by(const glm::dvec3& turn_rad);

/// How much faster than the spin itself the body's rates can change. It is 1 for any real body.
double gyroscopic_coupling(const glm::dvec3& inertia_kgm2);

/// Integrates Euler's equations by fourth-order Runge-Kutta, under a constant body torque.
Rotation rotate(const Rotation& from, const glm::dvec3& torque_nm, const glm::dvec3& inertia_kgm2, double damping_ps,
                double duration_s);

}  // namespace lander

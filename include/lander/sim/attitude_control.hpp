// The PD law of the `rcs` model, in three steps: attitude error, torque, thruster levels. All in body axes.
//
// About one axis of inertia I, the torque Kp·error - Kd·rate gives I·θ'' + Kd·θ' + Kp·θ = Kp·desired. That is a
// second-order system with the natural frequency ω = √(Kp/I) and the damping ratio ζ = Kd / (2·√(Kp·I)).
#pragma once

#include "lander/sim/attitude.hpp"
#include "lander/sim/scenario.hpp"

namespace lander {

/// Twice the vector part of the error quaternion, taken the short way: the rotation in radians while it is small.
glm::dvec3 attitude_error_rad(const glm::dquat& attitude, const glm::dquat& desired);

struct RateLimit {
    double rate_radps = 0;
    /// The most torque allowed for each rad/s that is left below the limit.
    glm::dvec3 torque_per_rate_nms{0};
};

/// Kp·error - Kd·rate, cut back where it would drive an axis past the rate limit. Below that rate the law is untouched,
/// so small turns have the textbook frequency and damping.
glm::dvec3 pd_torque_nm(const PdGains& gains, const glm::dvec3& error_rad, const glm::dvec3& rate_radps,
                        const RateLimit& limit);
/// The same, with a torque added before it is cut back.
glm::dvec3 pd_torque_nm(const PdGains& gains, const glm::dvec3& error_rad, const glm::dvec3& rate_radps,
                        const RateLimit& limit, const glm::dvec3& integral_nm);

/// The limit that keeps the scenario's lander to its turn rate.
RateLimit rate_limit_of(const Scenario& scenario, double fuel_kg);

/// Signed thruster levels, saturated axis by axis.
glm::dvec3 allocate_thrusters(const glm::dvec3& torque_nm, const glm::dvec3& max_torque_nm);

/// Well-damped gains that are as quick as the vehicle's thrusters can follow.
PdGains fitted_gains(const Vehicle& vehicle);

}  // namespace lander

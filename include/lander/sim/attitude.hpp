// Attitude as a body-to-world quaternion, and as the three angles that people read.
#pragma once

#include <glm/ext/quaternion_double.hpp>
#include <glm/vec3.hpp>

namespace lander {

/// R = Rz(angle)·Rx(pitch)·Ry(yaw). `angle` is the roll of the 2D game, positive with the nose to the left.
struct AttitudeAngles {
    double angle_rad = 0;
    double pitch_rad = 0;
    double yaw_rad = 0;

    bool operator==(const AttitudeAngles&) const = default;
};

glm::dquat to_quaternion(const AttitudeAngles& angles);
AttitudeAngles to_angles(const glm::dquat& attitude);

/// Body +Y in world axes: the way that the engine pushes.
inline glm::dvec3 thrust_axis(const glm::dquat& q) {
    return {2 * (q.x * q.y - q.w * q.z), 1 - 2 * (q.x * q.x + q.z * q.z), 2 * (q.y * q.z + q.w * q.x)};
}

/// The `angle_rad` of to_angles, without the cost of the other two.
double roll_angle_rad(const glm::dquat& attitude);

/// Between the thrust axis and the vertical.
double tilt_rad(const glm::dquat& attitude);

}  // namespace lander

#include "lander/sim/attitude.hpp"

#include <cmath>

#include "lander/sim/math.hpp"

namespace lander {

glm::dquat to_quaternion(const AttitudeAngles& angles) {
    const SinCos roll = sin_cos(angles.angle_rad / 2);
    const glm::dquat in_plane(roll.cos, 0, 0, roll.sin);
    if (angles.pitch_rad == 0 && angles.yaw_rad == 0) return in_plane;
    const SinCos pitch = sin_cos(angles.pitch_rad / 2);
    const SinCos yaw = sin_cos(angles.yaw_rad / 2);
    return in_plane * glm::dquat(pitch.cos, pitch.sin, 0, 0) * glm::dquat(yaw.cos, 0, yaw.sin, 0);
}

AttitudeAngles to_angles(const glm::dquat& attitude) {
    const glm::dquat& q = attitude;
    const glm::dvec3 axis = thrust_axis(q);
    return {roll_angle_rad(q), arctan2(axis.z, std::sqrt(square(axis.x) + square(axis.y))),
            arctan2(2 * (q.w * q.y - q.x * q.z), 1 - 2 * (q.x * q.x + q.y * q.y))};
}

double roll_angle_rad(const glm::dquat& attitude) {
    const glm::dvec3 axis = thrust_axis(attitude);
    return arctan2(-axis.x, axis.y);
}

double tilt_rad(const glm::dquat& attitude) {
    const glm::dvec3 axis = thrust_axis(attitude);
    return arctan2(std::sqrt(square(axis.x) + square(axis.z)), axis.y);
}

}  // namespace lander

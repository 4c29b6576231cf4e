#include "lander/sim/rigid_body.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

#include "lander/sim/math.hpp"

namespace lander {
namespace {

// A decaying error is cut to zero long before it sinks into denormals, which are slow. The rate's floor is the lower,
// so that the smallest attitude error can still start a correction.
constexpr double kRateFloor_radps = 1e-16;
constexpr double kQuaternionFloor = 1e-13;

double floored(double value, double floor) {
    return std::abs(value) < floor ? 0 : value;
}

/// What `rotate` gives for a turn about Z alone with no damping, to the last bit, with less arithmetic.
Rotation rotate_in_plane(const Rotation& from, double acceleration_radps2, double h) {
    const double k = acceleration_radps2;
    const double w1 = from.body_rate_radps.z;
    const double w2 = w1 + k * (h / 2);
    const double rate = w1 + (k + 2.0 * (k + k) + k) * (h / 6);
    const double turn_rad = (w1 + 2.0 * (w2 + w2) + (w1 + k * h)) * (h / 6);
    const glm::dquat by = rotation_by({0, 0, turn_rad});
    const double w = from.attitude.w * by.w - from.attitude.z * by.z;
    const double z = from.attitude.w * by.z + from.attitude.z * by.w;
    const double to_unit = (3 - (w * w + z * z)) / 2;
    return {{floored(w * to_unit, kQuaternionFloor), 0, 0, floored(z * to_unit, kQuaternionFloor)},
            {0, 0, floored(rate, kRateFloor_radps)}};
}

}  // namespace

glm::dquat rotation_by(const glm::dvec3& turn_rad) {
    const double size2 = glm::dot(turn_rad, turn_rad);
    constexpr double kSmallTurn_rad2 = 1e-4;  // below this, three terms of the series are right to 1e-16
    if (size2 < kSmallTurn_rad2) {
        return {1 - size2 * (1.0 / 8 - size2 * (1.0 / 384)),
                turn_rad * (0.5 - size2 * (1.0 / 48 - size2 * (1.0 / 3840)))};
    }
    const double size_rad = std::sqrt(size2);
    const SinCos half = sin_cos(size_rad / 2);
    return {half.cos, turn_rad * (half.sin / size_rad)};
}

double gyroscopic_coupling(const glm::dvec3& inertia_kgm2) {
    const glm::dvec3& i = inertia_kgm2;
    return std::max({1.0, std::abs(i.y - i.z) / i.x, std::abs(i.z - i.x) / i.y, std::abs(i.x - i.y) / i.z});
}

Rotation rotate(const Rotation& from, const glm::dvec3& torque_nm, const glm::dvec3& inertia_kgm2, double damping_ps,
                double duration_s) {
    const glm::dvec3& w1 = from.body_rate_radps;
    if (w1 == glm::dvec3(0) && torque_nm == glm::dvec3(0)) return from;
    if (is_in_plane(from) && torque_nm.x == 0 && torque_nm.y == 0 && damping_ps == 0)
        return rotate_in_plane(from, torque_nm.z / inertia_kgm2.z, duration_s);

    // Euler's equations: Ix·ωx' = torque x + (Iy - Iz)·ωy·ωz, and likewise round the axes.
    const glm::dvec3& i = inertia_kgm2;
    const glm::dvec3 driven = torque_nm / i;
    const glm::dvec3 coupling = glm::dvec3(i.y - i.z, i.z - i.x, i.x - i.y) / i;
    const auto slope = [&](const glm::dvec3& w) {
        return driven + coupling * glm::dvec3(w.y * w.z, w.z * w.x, w.x * w.y) - w * damping_ps;
    };
    const double h = duration_s;
    const glm::dvec3 k1 = slope(w1);
    const glm::dvec3 w2 = w1 + k1 * (h / 2);
    const glm::dvec3 k2 = slope(w2);
    const glm::dvec3 w3 = w1 + k2 * (h / 2);
    const glm::dvec3 k3 = slope(w3);
    const glm::dvec3 w4 = w1 + k3 * h;
    const glm::dvec3 rate = w1 + (k1 + 2.0 * (k2 + k3) + slope(w4)) * (h / 6);

    // The cross product corrects for coning: the axis of rotation moves during the step.
    const glm::dvec3 turn_rad = (w1 + 2.0 * (w2 + w3) + w4) * (h / 6) + glm::cross(w1, rate) * (h * h / 12);
    glm::dquat q = from.attitude * rotation_by(turn_rad);
    q *= (3 - (q.w * q.w + q.x * q.x + q.y * q.y + q.z * q.z)) / 2;  // one Newton step back to unit length

    return {{floored(q.w, kQuaternionFloor), floored(q.x, kQuaternionFloor), floored(q.y, kQuaternionFloor),
             floored(q.z, kQuaternionFloor)},
            {floored(rate.x, kRateFloor_radps), floored(rate.y, kRateFloor_radps), floored(rate.z, kRateFloor_radps)}};
}

}  // namespace lander

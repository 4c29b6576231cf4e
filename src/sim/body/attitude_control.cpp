#include "lander/sim/attitude_control.hpp"

#include <algorithm>
#include <cmath>

namespace lander {

glm::dvec3 attitude_error_rad(const glm::dquat& attitude, const glm::dquat& desired) {
    const glm::dquat error = glm::dquat(attitude.w, -attitude.x, -attitude.y, -attitude.z) * desired;
    return glm::dvec3(error.x, error.y, error.z) * (error.w < 0 ? -2.0 : 2.0);
}

RateLimit rate_limit_of(const Scenario& scenario, double fuel_kg) {
    constexpr double kResponse_s = 0.02;  // how quickly a turn settles on its rate limit
    const Vehicle& vehicle = scenario.vehicle;
    const double response_s = std::max(kResponse_s, scenario.world.step_s);
    return {vehicle.turn_rate_radps, vehicle.inertia_with_fuel_kgm2(fuel_kg) * (1 / response_s)};
}

glm::dvec3 pd_torque_nm(const PdGains& gains, const glm::dvec3& error_rad, const glm::dvec3& rate_radps,
                        const RateLimit& limit) {
    return pd_torque_nm(gains, error_rad, rate_radps, limit, glm::dvec3(-0.0));  // adding -0 changes no bit
}

glm::dvec3 pd_torque_nm(const PdGains& gains, const glm::dvec3& error_rad, const glm::dvec3& rate_radps,
                        const RateLimit& limit, const glm::dvec3& integral_nm) {
    const auto about = [&](int axis, double kp, double kd) {
        // Past the limit only Kd brakes, so that zero gains still mean no torque.
        const auto allowed_nm = [&](double room_radps) {
            return room_radps * (room_radps > 0 ? limit.torque_per_rate_nms[axis] : kd);
        };
        const double torque_nm = kp * error_rad[axis] - kd * rate_radps[axis] + integral_nm[axis];
        return std::max(std::min(torque_nm, allowed_nm(limit.rate_radps - rate_radps[axis])),
                        -allowed_nm(limit.rate_radps + rate_radps[axis]));
    };
    return {about(0, gains.kp, gains.kd), about(1, gains.kp_yaw, gains.kd_yaw), about(2, gains.kp, gains.kd)};
}

glm::dvec3 allocate_thrusters(const glm::dvec3& torque_nm, const glm::dvec3& max_torque_nm) {
    const auto level = [&](int axis) { return std::clamp(torque_nm[axis] / max_torque_nm[axis], -1.0, 1.0); };
    return {level(0), level(1), level(2)};
}

/// Chooses ω for each axis, and from it Kp = I·ω² and Kd = 2·ζ·I·ω.
PdGains fitted_gains(const Vehicle& vehicle) {
    constexpr double kDampingRatio = 0.9;          // overshoots by 0.2%, and settles sooner than 1 does
    constexpr double kHighestFrequency_radps = 4;  // settles in about a second, and stays stable at the longest tick
    // In a turn at the rate limit r, the law starts to brake 2·ζ·r/ω short of the goal. Full torque, which gives an
    // acceleration a, needs r²/(2·a). With ω = 2.2·a/r the law leaves 1.6 times that.
    constexpr double kFrequencyPerAgility = 2.2;
    // Weak thrusters never reach the rate limit, and that rule would make them needlessly slow. They get the ω at which
    // this error asks for full torque, which still stops a right-angle turn in time.
    constexpr double kSaturatingError_rad = 0.12;
    const auto frequency_radps = [&](int axis) {
        const double acceleration_radps2 = vehicle.max_torque_nm()[axis] / vehicle.inertia_kgm2[axis];
        return std::min(kHighestFrequency_radps,
                        std::max(kFrequencyPerAgility * acceleration_radps2 / vehicle.turn_rate_radps,
                                 std::sqrt(acceleration_radps2 / kSaturatingError_rad)));
    };
    const double roll_radps = frequency_radps(2);
    const double yaw_radps = frequency_radps(1);
    const glm::dvec3& inertia = vehicle.inertia_kgm2;
    return {inertia.z * roll_radps * roll_radps, inertia.z * 2 * kDampingRatio * roll_radps,
            inertia.y * yaw_radps * yaw_radps, inertia.y * 2 * kDampingRatio * yaw_radps};
}

}  // namespace lander

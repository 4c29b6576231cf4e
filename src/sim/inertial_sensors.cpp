#include "lander/sim/inertial_sensors.hpp"

#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>

#include <array>
#include <cmath>

#include "lander/sim/attitude_control.hpp"
#include "lander/sim/faults.hpp"
#include "lander/sim/math.hpp"
#include "lander/sim/random.hpp"
#include "lander/sim/round_motion.hpp"
#include "lander/sim/staging.hpp"
#include "lander/sim/target.hpp"

namespace lander {
namespace {

// Each tick has a stream of the seed for each sensor, far from those of the direct model's noise.
constexpr std::uint64_t kInertialStreams = std::uint64_t{1} << 62U;
constexpr std::uint64_t kRadarStreams = std::uint64_t{1} << 61U;
constexpr std::uint64_t kTargetStreams = std::uint64_t{1} << 60U;

/// Marsaglia's polar method, with both of its results kept.
template <std::size_t Count>
std::array<double, Count> unit_normals(const Scenario& scenario, std::uint64_t streams, std::int64_t tick) {
    Random random(static_cast<std::uint64_t>(scenario.world.seed), streams + static_cast<std::uint64_t>(tick));
    std::array<double, Count> normals{};
    for (std::size_t i = 0; i < Count;) {
        normals[i] = random.uniform(-1, 1);
        normals[i + 1] = random.uniform(-1, 1);
        const double size2 = square(normals[i]) + square(normals[i + 1]);
        if (size2 >= 1 || size2 == 0) continue;
        const double stretch = std::sqrt(-2 * natural_log(size2) / size2);
        normals[i++] *= stretch;
        normals[i++] *= stretch;
    }
    return normals;
}

}  // namespace

Coasting coasting_at(const World& world, double y_m, const glm::dvec2& velocity_mps) {
    if (!world.is_round()) return {velocity_mps, {0, -world.gravity_mps2}};
    const RoundRates<double> rates =
        round_world_rates(world.radius_m, world.gravity_mps2, y_m, velocity_mps.x, velocity_mps.y, 0.0, 0.0);
    return {{rates.x_mps, velocity_mps.y}, {rates.vx_mps2, rates.vy_mps2}};
}

[[gnu::flatten]] const InertialReading& InertialSensors::read(const Scenario& scenario, const State& truth) {
    const Errors& errors = scenario.errors;
    glm::dvec2 felt_mps2(0);
    if (truth.time_s > time_s_) {
        felt_mps2 =
            (truth.velocity_mps - velocity_mps_) / (truth.time_s - time_s_) -
            coasting_at(scenario.world, (y_m_ + truth.position_m.y) / 2, (velocity_mps_ + truth.velocity_mps) * 0.5)
                .acceleration_mps2;
    }
    // The ground jolts the lander within a tick, so the gyros then give the tick's mean.
    const bool is_jolted = truth.gear.is_settling && truth.time_s > time_s_;
    const glm::dvec3 rate_radps =
        is_jolted ? attitude_error_rad(attitude_, truth.attitude) / (truth.time_s - time_s_) : truth.body_rate_radps;
    attitude_ = truth.attitude;
    time_s_ = truth.time_s;
    y_m_ = truth.position_m.y;
    velocity_mps_ = truth.velocity_mps;

    reading_.accel_mps2 =
        glm::conjugate(truth.attitude) * glm::dvec3(felt_mps2, 0) * errors.accel_scale + errors.accel_bias_mps2;
    reading_.gyro_radps = rate_radps * errors.gyro_scale + errors.gyro_bias_dps * radians(1);
    if (errors.accel_noise_mps2 != 0 || errors.gyro_noise_dps != 0) {
        const auto noise = unit_normals<6>(scenario, kInertialStreams, truth.tick);
        reading_.accel_mps2 += glm::dvec3(noise[0], noise[1], noise[2]) * errors.accel_noise_mps2;
        reading_.gyro_radps += glm::dvec3(noise[3], noise[4], noise[5]) * radians(errors.gyro_noise_dps);
    }
    reading_.is_radar_new = truth.tick % scenario.world.ticks_in_period(kRadarPeriod_s) == 0;
    if (reading_.is_radar_new) read_radar(scenario, truth);
    if (reading_.is_radar_new && has_target(scenario)) read_target(scenario, truth);
    return reading_;
}

[[gnu::noinline]] void InertialSensors::read_target(const Scenario& scenario, const State& truth) {
    constexpr double kLongestRange_m = 600'000;
    const Errors& errors = scenario.errors;
    const RelativeMotion target = target_from(scenario, truth);
    reading_.target_m = glm::dvec3(0);
    if (!scenario.sensors.radar || is_radar_out(scenario.faults, truth.time_s) || can_stage(scenario, truth) ||
        target.range_m() > kLongestRange_m)
        return;
    const auto noise = unit_normals<4>(scenario, kTargetStreams, truth.tick);
    reading_.target_m =
        glm::conjugate(truth.attitude) * glm::dvec3(target.position_m, 0) +
        glm::dvec3(noise[0], noise[1], noise[2]) *
            std::sqrt(square(errors.radar_noise_m) + square(errors.radar_noise_share * target.range_m()));
}

void InertialSensors::read_radar(const Scenario& scenario, const State& truth) {
    constexpr double kLeastRange_m = 1e-3;  // since 0 means no lock
    const SensorSettings& sensors = scenario.sensors;
    const Errors& errors = scenario.errors;
    reading_.radar_range_m = 0;
    reading_.radar_velocity_mps = glm::dvec3(0);
    const glm::dvec3 axis = thrust_axis(truth.attitude);
    if (!sensors.radar || is_radar_out(scenario.faults, truth.time_s) ||
        axis.y < sin_cos(radians(sensors.radar_tilt_deg)).cos)
        return;
    // The terrain is taken to be the same to both sides of the flight line.
    const double in_plane = glm::length(glm::dvec2(axis));
    const std::optional<double> range_m =
        beam_range_m(scenario, truth.position_m, glm::dvec2(axis) / -in_plane, sensors.radar_range_m * in_plane);
    if (!range_m) return;

    const auto noise = unit_normals<4>(scenario, kRadarStreams, truth.tick);
    const auto sigma = [&](double least, double size) {
        return std::sqrt(square(least) + square(errors.radar_noise_share * size));
    };
    const double slant_m = *range_m / in_plane;
    reading_.radar_range_m =
        std::max(kLeastRange_m, slant_m * errors.radar_scale + noise[0] * sigma(errors.radar_noise_m, slant_m));
    reading_.radar_velocity_mps =
        glm::conjugate(truth.attitude) * glm::dvec3(truth.velocity_mps, 0) +
        glm::dvec3(noise[1], noise[2], noise[3]) * sigma(errors.radar_noise_mps, glm::length(truth.velocity_mps));
}

}  // namespace lander

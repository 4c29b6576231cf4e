// An error-state Kalman filter. At every tick the readings, less their estimated errors, are integrated into an
// attitude, a velocity and a position. The filter's own state is how wrong all of those are: the truth less the
// estimate. With the attitude R, the push f and the turn ω in the world's axes, a small error φ in the attitude obeys
//
//     φ' = -R·(gyro bias) - ω·(gyro scale)        v' = φ × f - R·(accelerometer bias) - f·(accelerometer scale)
//
// Ten times a second the covariance is carried forward by those, the radar's four readings are weighed one by one, and
// the errors that they show are taken out of the estimate.
#include "lander/pilots/inertial_navigator.hpp"

#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cmath>

#include "lander/sim/math.hpp"
#include "lander/sim/target.hpp"
#include "lander/sim/tick.hpp"

namespace lander {
namespace {

using ErrorVector = InertialNavigator::Vector;

// Where each error is in the state.
constexpr std::size_t kPositionError = 0;
constexpr std::size_t kVelocityError = 2;
constexpr std::size_t kAttitudeError = 4;
constexpr std::size_t kAccelBiasError = 7;
constexpr std::size_t kGyroBiasError = 10;
constexpr std::size_t kAccelScaleError = 13;
constexpr std::size_t kGyroScaleError = 14;
constexpr std::size_t kRadarScaleError = 15;
constexpr std::size_t kMovingErrors = kAccelBiasError;  // the rest are constants

template <int Size>
void put_at(ErrorVector& vector, std::size_t first, const glm::vec<Size, double>& part) {
    for (int i = 0; i < Size; ++i) vector[first + static_cast<std::size_t>(i)] = part[i];
}

glm::dvec3 three_at(const ErrorVector& vector, std::size_t first) {
    return {vector[first], vector[first + 1], vector[first + 2]};
}

double inner_product(const ErrorVector& a, const ErrorVector& b) {
    double sum = 0;
    for (std::size_t i = 0; i < a.size(); ++i) sum += a[i] * b[i];
    return sum;
}

/// The sum of the rows, each times its weight. Most weights are zero.
template <std::size_t Rows>
ErrorVector weighted_rows(const ErrorVector& weights, const std::array<ErrorVector, Rows>& rows) {
    ErrorVector sum{};
    for (std::size_t row = 0; row < Rows; ++row) {
        if (weights[row] == 0) continue;
        for (std::size_t i = 0; i < sum.size(); ++i) sum[i] += weights[row] * rows[row][i];
    }
    return sum;
}

bool frame_turns_under(const Scenario& scenario) {
    return scenario.world.is_round() && scenario.attitude.model != AttitudeModel::Ideal;
}

/// The range as a straight line in how far the beam lies to one side.
struct RangeFit {
    double range_m = 0;
    double slope = 0;
    double misfit_m2 = 0;
};

/// Fits it over the ground that the beam may be on, by five-point Gauss-Hermite quadrature. The slope at one spot would
/// not do: a few metres away there may be another, or a ridge in the way.
std::optional<RangeFit> fit_range(const Scenario& briefing, const glm::dvec2& from_m, const glm::dvec2& beam,
                                  double range_m, double sigma_m) {
    constexpr std::array kSigmas{0.0, -1.3556261799742659, 1.3556261799742659, -2.8569700138728056, 2.8569700138728056};
    constexpr std::array kWeights{8.0 / 15, 0.22207592200561266, 0.22207592200561266, 0.011257411327720689,
                                  0.011257411327720689};
    constexpr double kLeastSigma_m = 1e-3;
    sigma_m = std::max(sigma_m, kLeastSigma_m);
    double mean_m = 0;
    double moment_m = 0;
    double square_m2 = 0;
    for (std::size_t i = 1; i < kSigmas.size(); ++i) {
        const std::optional<double> beside_m =
            beam_range_m(briefing, from_m + glm::dvec2(-beam.y, beam.x) * (kSigmas[i] * sigma_m), beam,
                         2 * briefing.sensors.radar_range_m);
        if (!beside_m) return std::nullopt;
        const double more_m = *beside_m - range_m;
        mean_m += kWeights[i] * more_m;
        moment_m += kWeights[i] * more_m * kSigmas[i];
        square_m2 += kWeights[i] * square(more_m);
    }
    return RangeFit{range_m + mean_m, moment_m / sigma_m, std::max(0.0, square_m2 - square(mean_m) - square(moment_m))};
}

}  // namespace

InertialNavigator::InertialNavigator(const Scenario& scenario) : briefing_(briefing_of(scenario)) {
    const State start = initial_state(scenario);
    const Errors& errors = scenario.errors;
    position_m_ = start.position_m + glm::dvec2(errors.start_x_m, errors.start_y_m);
    velocity_mps_ = start.velocity_mps + glm::dvec2(errors.start_vx_mps, errors.start_vy_mps);
    rotation_.attitude = rotation_by(errors.start_attitude_deg * radians(1)) * start.attitude;

    const SensorSettings& sensors = briefing_.sensors;
    ErrorVector sigmas{};
    put_at(sigmas, kPositionError, glm::dvec2(sensors.position_sigma_m));
    put_at(sigmas, kVelocityError, glm::dvec2(sensors.velocity_sigma_mps));
    put_at(sigmas, kAttitudeError, glm::dvec3(radians(sensors.attitude_sigma_deg)));
    put_at(sigmas, kAccelBiasError, glm::dvec3(sensors.accel_bias_sigma_mps2));
    put_at(sigmas, kGyroBiasError, glm::dvec3(radians(sensors.gyro_bias_sigma_dps)));
    put_at(sigmas, kAccelScaleError,
           glm::dvec3(sensors.accel_scale_sigma, sensors.gyro_scale_sigma, sensors.radar_scale_sigma));
    for (std::size_t i = 0; i < kStates; ++i) covariance_[i][i] = square(sigmas[i]);
}

void InertialNavigator::update(const InertialReading& reading, double time_s) {
    reading_ = reading;
    accel_mps2_ = (reading.accel_mps2 - accel_bias_mps2_) / accel_scale_;
    const glm::dvec3 rate_radps = (reading.gyro_radps - gyro_bias_radps_) / gyro_scale_;
    if (time_s > time_s_) dead_reckon(rate_radps, time_s - time_s_);
    time_s_ = time_s;
    rotation_.body_rate_radps = rate_radps;
    if (reading.is_radar_new) {
        grow_covariance();
        Vector errors{};
        if (reading.has_lock()) {
            weigh_velocity(errors);
            weigh_range(errors);
        }
        if (reading.target_m != glm::dvec3(0)) weigh_target(errors);
        if (errors != Vector{}) correct(errors);
    }
    const double width_m = briefing_.terrain->width_m();
    if (!(position_m_.x >= 0 && position_m_.x < width_m)) position_m_.x = wrap_positive(position_m_.x, width_m);
}

void InertialNavigator::shift_along_axis(double distance_m) {
    const glm::dvec2 offset_m = glm::dvec2(thrust_axis(rotation_.attitude)) * distance_m;
    position_m_ += offset_m;
    downrange_m_ += offset_m.x;
}

void InertialNavigator::dead_reckon(const glm::dvec3& rate_radps, double duration_s) {
    const World& world = briefing_.world;
    // An ideal turn has one rate for the whole tick. The cross product allows for the axis moving, as the tick does.
    const glm::dvec3& before_radps =
        briefing_.attitude.model == AttitudeModel::Ideal ? rate_radps : rotation_.body_rate_radps;
    const glm::dvec3 turn_rad = (before_radps + rate_radps) * (duration_s / 2) +
                                glm::cross(before_radps, rate_radps) * (square(duration_s) / 12);
    glm::dquat& attitude = rotation_.attitude;
    attitude = attitude * rotation_by(turn_rad);
    attitude *= 1.5 - 0.5 * glm::dot(attitude, attitude);
    const glm::dvec2 gained_mps =
        glm::dvec2(attitude * accel_mps2_) + coasting_at(world, position_m_.y, velocity_mps_).acceleration_mps2;
    const Coasting middle = coasting_at(world, position_m_.y + velocity_mps_.y * duration_s / 2,
                                        velocity_mps_ + gained_mps * (duration_s / 2));
    const glm::dvec2 travel_m = middle.travel_mps * duration_s;
    if (frame_turns_under(briefing_)) attitude = rotation_by({0, 0, travel_m.x / world.radius_m}) * attitude;

    const glm::dmat3 axes = glm::mat3_cast(attitude);
    const glm::dvec3 push_mps = axes * accel_mps2_ * duration_s;
    velocity_mps_ += glm::dvec2(push_mps) + middle.acceleration_mps2 * duration_s;
    position_m_ += travel_m;
    downrange_m_ += travel_m.x;
    sums_.time_s += duration_s;
    sums_.body_axes_s += axes * duration_s;
    sums_.push_mps += push_mps;
    sums_.turn_rad += axes * turn_rad;
}

/// With A the errors' equations times the time that has passed, the errors are multiplied by Φ = 1 + A + A²/2, and the
/// covariance becomes Φ·P·Φᵀ plus the noise.
void InertialNavigator::grow_covariance() {
    const World& world = briefing_.world;
    const double time_s = sums_.time_s;
    std::array<Vector, kMovingErrors> a{};
    const glm::dmat3 axes_by_row = glm::transpose(sums_.body_axes_s);
    for (int i = 0; i < 3; ++i) {
        const auto place = static_cast<std::size_t>(i);
        put_at(a[kAttitudeError + place], kGyroBiasError, -axes_by_row[i]);
        a[kAttitudeError + place][kGyroScaleError] = -sums_.turn_rad[i];
        if (i == 2) break;
        glm::dvec3 unit(0);
        unit[i] = 1;
        a[kPositionError + place][kVelocityError + place] = time_s;
        put_at(a[kVelocityError + place], kAttitudeError, glm::cross(sums_.push_mps, unit));
        put_at(a[kVelocityError + place], kAccelBiasError, -axes_by_row[i]);
        a[kVelocityError + place][kAccelScaleError] = -sums_.push_mps[i];
    }
    if (world.is_round()) {  // the slopes of round_world_rates
        const double r_m = world.radius_m + position_m_.y;
        const double shrink = world.radius_m / r_m;
        const glm::dvec2 turn_rad = velocity_mps_ * (time_s / r_m);
        a[kPositionError][kPositionError + 1] = -turn_rad.x * shrink;
        a[kPositionError][kVelocityError] *= shrink;
        put_at(a[kVelocityError], kPositionError + 1,
               glm::dvec3(turn_rad.x * velocity_mps_.y / r_m, -turn_rad.y, -turn_rad.x));
        a[kVelocityError + 1][kPositionError + 1] =
            (2 * world.gravity_mps2 * square(shrink) * time_s - turn_rad.x * velocity_mps_.x) / r_m;
        a[kVelocityError + 1][kVelocityError] = 2 * turn_rad.x;
        if (frame_turns_under(briefing_)) {
            a[kAttitudeError][kAttitudeError + 1] = -turn_rad.x;
            a[kAttitudeError + 1][kAttitudeError] = turn_rad.x;
            put_at(a[kAttitudeError + 2], kPositionError + 1, glm::dvec2(-turn_rad.x, time_s) / r_m);
        }
    }

    std::array<Vector, kMovingErrors> carry{};
    std::array<Vector, kMovingErrors> carried{};
    for (std::size_t row = 0; row < kMovingErrors; ++row) {
        const Vector squared = weighted_rows(a[row], a);
        for (std::size_t i = 0; i < kStates; ++i) carry[row][i] = a[row][i] + squared[i] / 2;
        carry[row][row] += 1;
        carried[row] = weighted_rows(carry[row], covariance_);
    }
    for (std::size_t row = 0; row < kMovingErrors; ++row) {
        for (std::size_t i = row; i < kStates; ++i)
            covariance_[i][row] = covariance_[row][i] =
                i < kMovingErrors ? inner_product(carried[row], carry[i]) : carried[row][i];
    }
    const SensorSettings& sensors = briefing_.sensors;
    for (std::size_t i = kVelocityError; i < kMovingErrors; ++i)
        covariance_[i][i] += square(i < kAttitudeError ? sensors.accel_noise_mps2 : radians(sensors.gyro_noise_dps)) *
                             world.step_s * time_s;
    sums_ = {};
}

void InertialNavigator::weigh_velocity(Vector& errors) {
    const SensorSettings& sensors = briefing_.sensors;
    const glm::dvec3 velocity_mps(velocity_mps_, 0);
    const glm::dmat3 axes = glm::mat3_cast(rotation_.attitude);
    const double variance =
        square(sensors.radar_noise_mps) + square(sensors.radar_noise_share) * glm::dot(velocity_mps, velocity_mps);
    for (int axis = 0; axis < 3; ++axis) {
        Vector slopes{};
        put_at(slopes, kVelocityError, glm::dvec2(axes[axis]));
        put_at(slopes, kAttitudeError, glm::cross(axes[axis], velocity_mps));
        weigh(slopes, reading_.radar_velocity_mps[axis] - glm::dot(axes[axis], velocity_mps), variance, errors);
    }
}

/// The range is compared with the map. So level ground shows the height, and a slope shows x too.
void InertialNavigator::weigh_range(Vector& errors) {
    // Ground that is not straight misleads in the same way for several readings on end, so its misfit counts several
    // times. With this many, the filter's errors are as large as it says they are.
    constexpr double kMisfitRepeats = 3;
    constexpr double kLeastInPlane = 0.01;
    const SensorSettings& sensors = briefing_.sensors;
    const glm::dvec3 axis = thrust_axis(rotation_.attitude);
    const double in_plane = std::max(glm::length(glm::dvec2(axis)), kLeastInPlane);
    const glm::dvec2 beam = glm::dvec2(axis) / -in_plane;
    const std::optional<double> range_m = beam_range_m(briefing_, position_m_, beam, 2 * sensors.radar_range_m);
    if (!range_m) return;

    Vector aside{};  // how far each error moves the beam's end to one side
    put_at(aside, kPositionError, glm::dvec2(-beam.y, beam.x));
    put_at(aside, kAttitudeError, glm::dvec3(beam * (axis.z / in_plane), 1) * *range_m);
    const double aside_m2 = inner_product(aside, weighted_rows(aside, covariance_));
    const std::optional<RangeFit> fit =
        fit_range(briefing_, position_m_, beam, *range_m, std::sqrt(std::max(0.0, aside_m2)));
    if (!fit) return;

    const double slant_m = fit->range_m / in_plane;
    Vector slopes{};
    put_at(slopes, kPositionError, -beam);
    put_at(slopes, kAttitudeError, glm::dvec2(axis.y, -axis.x) * (axis.z * slant_m / in_plane));
    for (std::size_t i = 0; i < kMovingErrors; ++i)
        slopes[i] = (slopes[i] + fit->slope * aside[i]) * radar_scale_ / in_plane;
    slopes[kRadarScaleError] = slant_m;
    const double variance = square(sensors.radar_noise_m) + square(sensors.radar_noise_share * slant_m) +
                            kMisfitRepeats * fit->misfit_m2 / square(in_plane);
    weigh(slopes, reading_.radar_range_m - slant_m * radar_scale_, variance, errors);
}

/// The target's orbit is known, so where it is seen tells where the lander is.
void InertialNavigator::weigh_target(Vector& errors) {
    const SensorSettings& sensors = briefing_.sensors;
    const double radius_m = briefing_.world.radius_m;
    const glm::dvec3 way_m(
        target_from(briefing_, {.time_s = time_s_, .position_m = position_m_, .actuation = {}}).position_m, 0);
    // To move along x also turns the horizon that the way is measured from.
    const glm::dvec3 per_x = glm::dvec3(-(way_m.y + radius_m + position_m_.y), way_m.x, 0) / radius_m;
    const glm::dmat3 axes = glm::mat3_cast(rotation_.attitude);
    const double variance = square(sensors.radar_noise_m) + square(sensors.radar_noise_share) * glm::dot(way_m, way_m);
    for (int axis = 0; axis < 3; ++axis) {
        Vector slopes{};
        put_at(slopes, kPositionError, glm::dvec2(glm::dot(axes[axis], per_x), -axes[axis].y));
        put_at(slopes, kAttitudeError, glm::cross(axes[axis], way_m));
        weigh(slopes, reading_.target_m[axis] - glm::dot(axes[axis], way_m), variance, errors);
    }
}

/// Kalman's update for one reading, which differs by `surprise` from what the estimate predicts.
void InertialNavigator::weigh(const Vector& slopes, double surprise, double variance, Vector& errors) {
    // A reading that is further out than this is trusted less. It is not refused, or a lost navigator would stay lost.
    constexpr double kMostSigmas = 4;
    const Vector shared = weighted_rows(slopes, covariance_);
    surprise -= inner_product(slopes, errors);
    const double expected = std::max(0.0, inner_product(slopes, shared)) + variance;
    const double weight = 1 / std::max(expected, std::sqrt(expected) * std::abs(surprise) / kMostSigmas);
    Vector learnt{};  // as a root, so that the covariance stays symmetric to the bit
    for (std::size_t i = 0; i < kStates; ++i) {
        errors[i] += shared[i] * (weight * surprise);
        learnt[i] = shared[i] * std::sqrt(weight);
    }
    for (std::size_t row = 0; row < kStates; ++row) {
        for (std::size_t i = 0; i < kStates; ++i) covariance_[row][i] -= learnt[row] * learnt[i];
    }
}

void InertialNavigator::correct(const Vector& errors) {
    const auto rescale = [](double& scale, double error) {
        constexpr double kFurthestOff = 10;  // readings are divided by it
        scale = std::clamp(scale + error, 1 / kFurthestOff, kFurthestOff);
    };
    position_m_ += glm::dvec2(errors[kPositionError], errors[kPositionError + 1]);
    downrange_m_ += errors[kPositionError];
    velocity_mps_ += glm::dvec2(errors[kVelocityError], errors[kVelocityError + 1]);
    rotation_.attitude = rotation_by(three_at(errors, kAttitudeError)) * rotation_.attitude;
    accel_bias_mps2_ += three_at(errors, kAccelBiasError);
    gyro_bias_radps_ += three_at(errors, kGyroBiasError);
    rescale(accel_scale_, errors[kAccelScaleError]);
    rescale(gyro_scale_, errors[kGyroScaleError]);
    rescale(radar_scale_, errors[kRadarScaleError]);
}

Measurement InertialNavigator::measurement(const State& instruments) const {
    Measurement measurement{instruments, accel_mps2_.y};
    State& seen = measurement.seen;
    seen.position_m = position_m_;
    seen.downrange_m = downrange_m_;
    seen.velocity_mps = velocity_mps_;
    seen.attitude = rotation_.attitude;
    seen.body_rate_radps = rotation_.body_rate_radps;
    return measurement;
}

Navigation InertialNavigator::navigation() const {
    const auto sigma = [&](std::size_t i) { return std::sqrt(std::max(0.0, covariance_[i][i])); };
    return {{position_m_, velocity_mps_, roll_angle_rad(rotation_.attitude)},
            {{sigma(kPositionError), sigma(kPositionError + 1)},
             {sigma(kVelocityError), sigma(kVelocityError + 1)},
             sigma(kAttitudeError + 2)},
            reading_};
}

}  // namespace lander

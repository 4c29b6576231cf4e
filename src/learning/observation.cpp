#include "learning/observation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "lander/sim/attitude_control.hpp"
#include "lander/sim/contact.hpp"
#include "learning/rays.hpp"

namespace lander::learning {
namespace {

constexpr double kSmallAngle_rad = 0.1;
constexpr double kSlowTurn_radps = 0.05;
constexpr double kTurn_radps = 0.4;

/// A half at `scale`, and never past 1: nothing is clipped away, and nothing is too large for a network.
double squashed(double value, double scale) {
    return value / (std::abs(value) + scale);
}

void observe_flight(const Scenario& scenario, const Course& course, const State& seen, std::span<float> observation) {
    const Scales scales = scales_of(scenario.world);
    const Vehicle& vehicle = scenario.vehicle;
    const auto [to_go_m, velocity_mps] = course.gap(scenario, seen, Course::leg_of(scenario, seen));
    const SinCos angle = pose_of(seen).angle;
    const std::array figures{
        squashed(to_go_m.x, kNear_m),
        squashed(to_go_m.y, kNear_m),
        squashed(to_go_m.x, scales.far_m),
        squashed(to_go_m.y, scales.far_m),
        squashed(velocity_mps.x, kSlow_mps),
        squashed(velocity_mps.y, kSlow_mps),
        squashed(velocity_mps.x, scales.fast_mps),
        squashed(velocity_mps.y, scales.fast_mps),
        angle.sin,
        angle.cos,
        squashed(angle.sin, kSmallAngle_rad),
        squashed(seen.body_rate_radps.z, kTurn_radps),
        seen.actuation.throttle,
        seen.fuel_kg / vehicle.fuel_kg,
        squashed(vehicle.mass_kg(seen.fuel_kg) * scenario.world.gravity_mps2, vehicle.full_thrust_n()),
        std::isinf(course.room_m()) ? 1 : squashed(course.room_m(), kNear_m)};
    const auto rest = std::transform(figures.begin(), figures.end(), observation.begin(),
                                     [](double figure) { return static_cast<float>(figure); });
    const std::array<double, kRays> ranges_m = ray_ranges_m(scenario, seen.position_m);
    std::transform(ranges_m.begin(), ranges_m.end(), rest,
                   [](double range_m) { return std::sqrt(static_cast<float>(range_m * (1 / kRayReach_m))); });
}

void observe_attitude(const State& seen, std::span<float> observation) {
    const glm::dvec3 error_rad = attitude_error_rad(seen.attitude, {1, 0, 0, 0});
    for (int axis = 0; axis < 3; ++axis) {
        const double rate_radps = seen.body_rate_radps[axis];
        auto place = static_cast<std::size_t>(axis);
        for (const double figure : {error_rad[axis] / 2, squashed(error_rad[axis], kSmallAngle_rad),
                                    squashed(rate_radps, kTurn_radps), squashed(rate_radps, kSlowTurn_radps)}) {
            observation[place] = static_cast<float>(figure);
            place += 3;
        }
    }
}

}  // namespace

std::vector<std::string> observation_names(Skill skill) {
    if (skill == Skill::Attitude) {
        std::vector<std::string> names;
        for (const char* figure : {"error", "error_fine", "rate", "rate_fine"}) {
            for (const char* axis : {"pitch", "yaw", "roll"}) names.push_back(fmt::format("{}_{}", axis, figure));
        }
        return names;
    }
    std::vector<std::string> names{"dx_fine",  "dy_fine", "dx",        "dy",        "vx_fine",    "vy_fine",
                                   "vx",       "vy",      "angle_sin", "angle_cos", "angle_fine", "roll_rate",
                                   "throttle", "fuel",    "weight",    "pad_room"};
    for (std::size_t ray = 0; ray < kRays; ++ray) names.push_back(fmt::format("ray_{}", ray));
    return names;
}

void observe(Skill skill, const Scenario& scenario, const Course& course, const State& seen,
             std::span<float> observation) {
    skill == Skill::Attitude ? observe_attitude(seen, observation)
                             : observe_flight(scenario, course, seen, observation);
}

}  // namespace lander::learning

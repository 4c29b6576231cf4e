#include "lander/pilots/steering.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

#include "lander/pilots/handling.hpp"
#include "lander/pilots/look_ahead.hpp"
#include "lander/sim/contact.hpp"
#include "lander/sim/verdict.hpp"

namespace lander {
namespace {

constexpr double kClearanceRadii = 2;         // the height kept over the terrain, in outline radii
constexpr double kHardestBrakingShare = 0.8;  // of the thrust: what the steepest lean turns sideways
constexpr double kLeastSteeringShare = 0.2;   // of the thrust: this costs only 2% of the lift
constexpr double kLeastLiftShare = 0.5;       // of the weight: a lean steers only while the engine pushes
constexpr double kUsualClimbShare = 0.75;     // of the spare thrust; the rest steers, unless the ground is a threat

double vertical_demand_mps2(const Handling& handling, double height_m, double clearance_m, double vy_mps,
                            bool threatened) {
    const double gravity_mps2 = handling.gravity_mps2;
    const double climb_mps2 = handling.climb_mps2();
    const double speed_gain_ps = 1 / (0.6 + 2 * handling.engine_lag_s);
    const double gap_m = clearance_m - height_m;
    const double braking_mps2 = gap_m > 0 ? 0.3 * gravity_mps2 : 0.45 * std::min(climb_mps2, 3 * gravity_mps2);
    const double demand_mps2 = speed_gain_ps * (closing_rate(gap_m, speed_gain_ps / 3, braking_mps2) - vy_mps);

    const double most_mps2 = (threatened ? 1 : kUsualClimbShare) * climb_mps2;
    return gravity_mps2 + std::clamp(demand_mps2, (kLeastLiftShare - 1) * gravity_mps2, most_mps2);
}

/// `freedom`, 0 to 1, is how much of the way to the aim may be flown yet.
double sideways_demand_mps2(const Handling& handling, const State& state, double gap_m, double freedom) {
    const double speed_gain_ps = 0.45 / handling.attitude_lag_s;
    const double jerk_mps3 = 0.4 * handling.gravity_mps2 * handling.turn_rate_radps;
    // The lander goes on closing while it swings out of its present lean and into the braking one.
    const double vx_mps = state.velocity_mps.x;
    const double speeding_lean_rad = std::max(0.0, -std::copysign(1.0, vx_mps) * roll_angle_rad(state.attitude));
    const double lead_s = (0.25 + std::min(speeding_lean_rad, 1.0)) / handling.turn_rate_radps;
    const double wanted_mps =
        freedom * closing_rate(gap_m - vx_mps * lead_s, speed_gain_ps / 2, 0.55 * handling.sideways_mps2());
    return closing_rate(wanted_mps - vx_mps, speed_gain_ps, jerk_mps3);
}

}  // namespace

Command steer(const Scenario& model, const State& state, const std::optional<Aim>& aim) {
    const Terrain& terrain = *model.terrain;
    const Handling handling(model, state);
    const double x_m = state.position_m.x;
    const double stop_m = handling.stopping_distance_m(state.velocity_mps.x);
    // The short way from where it can stop, which at speed may be the long way from where it is.
    const double gap_m = aim ? stop_m + terrain.offset_m(x_m + stop_m, aim->x_m) : 0;

    const double radius_m = outline_radius_m(model.vehicle);
    const double ground_m = terrain.highest_m(x_m + std::min({0.0, stop_m, gap_m}) - radius_m,
                                              x_m + std::max({0.0, stop_m, gap_m}) + radius_m);
    const double height_m = state.position_m.y - model.vehicle.center_height_m - ground_m;
    const double clearance_m = kClearanceRadii * radius_m;
    // Sinking towards terrain that is still ahead threatens no crash, so long as the lander waits below it.
    const double freedom = aim ? std::clamp(2 * height_m / clearance_m, 0.0, 1.0) : 0;

    const double vy_mps = state.velocity_mps.y;
    const bool threatened = handling.needed_deceleration_mps2(height_over_ground_m(model, state), vy_mps, 1) >
                            kUsualClimbShare * handling.climb_mps2();
    double up_mps2 = vertical_demand_mps2(handling, height_m, clearance_m, vy_mps, threatened);
    const auto rest_of_thrust = [&](double used_mps2) {
        return std::sqrt(std::max(0.0, square(handling.thrust_mps2) - square(used_mps2)));
    };
    // The climb has first call on the thrust, unless the lander is running at a wall, which it may never clear.
    const double feet_m = state.position_m.y - model.vehicle.center_height_m;
    const bool walled = !threatened && terrain.highest_m(x_m, x_m + stop_m + std::copysign(radius_m, stop_m)) > feet_m;
    const double most_mps2 =
        walled ? std::min(kHardestBrakingShare * handling.thrust_mps2, rest_of_thrust(handling.gravity_mps2))
               : std::min(handling.sideways_mps2(),
                          std::max(rest_of_thrust(up_mps2), kLeastSteeringShare * handling.thrust_mps2));
    const double right_mps2 = std::clamp(sideways_demand_mps2(handling, state, gap_m, freedom), -most_mps2, most_mps2);
    up_mps2 = std::min(up_mps2, rest_of_thrust(right_mps2));
    up_mps2 = std::max(up_mps2, std::abs(right_mps2) / kSteepestLeanTangent);

    Command command;
    command.desired.angle_rad = arctan2(-right_mps2, up_mps2);
    // The lift is right at once, whatever the lean; further over than it ever asks for, thrust fades out.
    const double upright = thrust_axis(state.attitude).y;
    constexpr double kLeastUpright = 0.5;
    const double thrust_per_lift =
        upright > kLeastUpright ? 1 / upright : std::max(upright, 0.0) / square(kLeastUpright);
    command.throttle = std::min(up_mps2 * thrust_per_lift / handling.thrust_mps2, 1.0);
    // Below its least throttle the engine is pulsed, or it could never come down.
    const bool sinks_when_lit =
        model.vehicle.min_throttle * handling.thrust_mps2 < kLeastLiftShare * handling.gravity_mps2;
    if (!sinks_when_lit && command.throttle < model.vehicle.min_throttle && up_mps2 < handling.gravity_mps2) {
        command.throttle = 0;
    }
    return command;
}

std::string steering_trouble(const Scenario& model, const State& state, const std::optional<Aim>& aim) {
    constexpr double kForesight_s = 3;
    if (std::string trouble = plain_trouble(model, state); !trouble.empty()) return trouble;
    const double reach_m = kForesight_s * (glm::length(state.velocity_mps) + kForesight_s * model.world.gravity_mps2) +
                           outline_radius_m(model.vehicle);
    if (state.position_m.y - reach_m >
        model.terrain->highest_m(state.position_m.x - reach_m, state.position_m.x + reach_m)) {
        return {};
    }
    struct Policy {
        const Scenario* model;
        std::optional<Aim> aim;
        double until_s;

        std::optional<Command> operator()(const State& now) const {
            return now.time_s < until_s ? std::optional(steer(*model, now, aim)) : std::nullopt;
        }
    };
    Policy policy{&model, aim, state.time_s + kForesight_s};
    const State end = LookAhead(model).fly(state, policy);
    return end.contact != Contact::None && !judge(model, end).landed() ? "too near the terrain to steer clear of it"
                                                                       : "";
}

bool is_ready_to_descend(const Scenario& model, const State& state, const std::optional<Aim>& aim) {
    if (state.on_start_pad) return false;
    const Handling handling(model, state);
    const double vx_mps = state.velocity_mps.x;
    if (std::abs(vx_mps) > std::min(0.25 * model.limits.horizontal_mps, 0.5) ||
        degrees(tilt_rad(state.attitude)) > std::min(0.6 * model.limits.tilt_deg, 3.0) ||
        std::abs(state.body_rate_radps.z) > 0.06) {
        return false;
    }
    if (!aim) return true;
    // Nothing steers during the fall, but the burn after it wins back some of the drift.
    const double height_m = std::max(0.0, height_over_ground_m(model, state));
    const double fall_s = std::min(std::sqrt(height_m / (handling.gravity_mps2 + 1e-9)), 20.0);
    const double gap_m = model.terrain->offset_m(state.position_m.x, aim->x_m);
    return std::abs(gap_m) <= 0.8 * aim->margin_m && std::abs(gap_m - vx_mps * fall_s) <= 0.6 * aim->margin_m;
}

bool has_only_fuel_to_descend(const Scenario& model, const State& state, double first_mps) {
    const Handling handling(model, state);
    const double needed_mps =
        first_mps + handling.descent_delta_v_mps(height_over_ground_m(model, state), state.velocity_mps.y,
                                                 0.9 * handling.climb_mps2());
    return !state.on_start_pad && handling.thrust_mps2 > handling.gravity_mps2 &&
           handling.delta_v_mps < 1.05 * needed_mps;
}

}  // namespace lander

#include "lander/pilots/steering.hpp"

#include <algorithm>
#include <cmath>

#include "lander/pilots/handling.hpp"
#include "lander/sim/contact.hpp"

namespace lander {
namespace {

constexpr double kClearanceRadii = 2;      // the height kept over the terrain, in outline radii
constexpr double kLeastLiftShare = 0.5;    // of the weight: a lean steers only while the engine pushes
constexpr double kUsualClimbShare = 0.75;  // of the spare thrust; the rest steers, unless the ground is a threat

double vertical_demand_mps2(const Handling& handling, double height_m, double clearance_m, double vy_mps) {
    const double gravity_mps2 = handling.gravity_mps2;
    const double climb_mps2 = handling.climb_mps2();
    const double speed_gain_ps = 1 / (0.6 + 2 * handling.engine_lag_s);
    const double gap_m = clearance_m - height_m;
    const double braking_mps2 = gap_m > 0 ? 0.3 * gravity_mps2 : 0.45 * std::min(climb_mps2, 3 * gravity_mps2);
    const double demand_mps2 = speed_gain_ps * (closing_rate(gap_m, speed_gain_ps / 3, braking_mps2) - vy_mps);
    const bool threatened = handling.needed_deceleration_mps2(height_m, vy_mps, 1) > kUsualClimbShare * climb_mps2;
    const double most_mps2 = (threatened ? 1 : kUsualClimbShare) * climb_mps2;
    return gravity_mps2 + std::clamp(demand_mps2, (kLeastLiftShare - 1) * gravity_mps2, most_mps2);
}

/// `freedom`, 0 to 1, is how much of the way to the aim may be flown yet.
double sideways_demand_mps2(const Handling& handling, const State& state, double gap_m, double freedom) {
    const double most_mps2 = handling.sideways_mps2();
    const double speed_gain_ps = 0.45 / handling.attitude_lag_s;
    const double jerk_mps3 = 0.4 * handling.gravity_mps2 * handling.turn_rate_radps;
    // The lander goes on closing while it swings out of its present lean and into the braking one.
    const double vx_mps = state.velocity_mps.x;
    const double speeding_lean_rad = std::max(0.0, -std::copysign(1.0, vx_mps) * roll_angle_rad(state.attitude));
    const double lead_s = (0.25 + std::min(speeding_lean_rad, 1.0)) / handling.turn_rate_radps;
    const double wanted_mps = freedom * closing_rate(gap_m - vx_mps * lead_s, speed_gain_ps / 2, 0.55 * most_mps2);
    return std::clamp(closing_rate(wanted_mps - vx_mps, speed_gain_ps, jerk_mps3), -most_mps2, most_mps2);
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

    double up_mps2 = vertical_demand_mps2(handling, height_m, clearance_m, state.velocity_mps.y);
    const double spare_mps2 = std::sqrt(std::max(0.0, square(handling.thrust_mps2) - square(up_mps2)));
    const double right_mps2 =
        std::clamp(sideways_demand_mps2(handling, state, gap_m, freedom), -spare_mps2, spare_mps2);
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
    if (!sinks_when_lit && command.throttle < model.vehicle.min_throttle && up_mps2 < handling.gravity_mps2)
        command.throttle = 0;
    return command;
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

bool must_descend_now(const Scenario& model, const State& state) {
    const Handling handling(model, state);
    const double needed_mps = handling.descent_delta_v_mps(height_over_ground_m(model, state), state.velocity_mps.y,
                                                           0.9 * handling.climb_mps2());
    return !state.on_start_pad && handling.thrust_mps2 > handling.gravity_mps2 &&
           handling.delta_v_mps < 1.05 * needed_mps;
}

}  // namespace lander

// Steering asks for an acceleration, and points the engine along it.
//
// Each axis has two loops. The outer turns a gap in position into a wanted speed, by closing_rate, which never asks for
// more speed than can be stopped. The inner turns the error in speed into an acceleration. With the gains kp outside
// and kv inside, a small gap obeys x'' + kv·x' + kv·kp·x = 0, whose damping ratio is ½·√(kv/kp).
//
// Up and down, the goal is a clearance over the highest ground on the way, and the throttle answers at once. Sideways,
// the goal is the aim, and the answer comes only as fast as the lander turns. The two then share one engine: the lift
// has first call on it, unless there is a wall ahead.
#include "lander/pilots/steering.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

#include "lander/pilots/handling.hpp"
#include "lander/pilots/look_ahead.hpp"
#include "lander/sim/contact.hpp"
#include "lander/sim/tick.hpp"
#include "lander/sim/verdict.hpp"
#include "pilots/guidance/shared_rules.hpp"

namespace lander {
namespace {

constexpr double kClearanceRadii = 2;      // the height kept over the terrain, in outline radii
constexpr double kLeastLiftShare = 0.5;    // of the weight: a lean steers only while the engine pushes
constexpr double kUsualClimbShare = 0.75;  // of the spare thrust; the rest steers, unless the ground is a threat

/// The ground between the lander, where it can stop, and its aim.
struct WayAhead {
    double gap_m = 0;        ///< To the aim.
    double height_m = 0;     ///< Of the feet, over the highest ground on the way.
    double clearance_m = 0;  ///< What that height should be.
    double freedom =
        0;  ///< 0 to 1: how much of the way may be flown yet. The lander waits until it is above the ground.
    bool is_sinking_too_fast = false;  ///< Stopping above the ground below takes more than the usual share of thrust.
    bool runs_at_wall = false;         ///< It cannot stop short of ground that is higher than its feet.
};

WayAhead way_ahead(const Scenario& model, const State& state, const Handling& handling, const std::optional<Aim>& aim) {
    constexpr double kHarmlessSink_mps = 1;
    const Terrain& terrain = *model.terrain;
    const double x_m = state.position_m.x;
    const double feet_m = state.position_m.y - model.vehicle.center_height_m;
    const double radius_m = outline_radius_m(model.vehicle);
    const double stop_m = handling.stopping_distance_m(state.velocity_mps.x);

    WayAhead way;
    // The short way from where it can stop, which at speed may be the long way from where it is.
    way.gap_m = aim ? stop_m + terrain.offset_m(x_m + stop_m, aim->x_m) : 0;
    way.height_m = feet_m - terrain.highest_m(x_m + std::min({0.0, stop_m, way.gap_m}) - radius_m,
                                              x_m + std::max({0.0, stop_m, way.gap_m}) + radius_m);
    way.clearance_m = kClearanceRadii * radius_m;
    way.freedom = aim ? std::clamp(2 * way.height_m / way.clearance_m, 0.0, 1.0) : 0;
    way.is_sinking_too_fast =
        handling.needed_deceleration_mps2(height_over_ground_m(model, state), state.velocity_mps.y, kHarmlessSink_mps) >
        kUsualClimbShare * handling.climb_mps2();
    way.runs_at_wall = terrain.highest_m(x_m, x_m + stop_m + std::copysign(radius_m, stop_m)) > feet_m;
    return way;
}

/// What the engine should give upwards, gravity included.
double vertical_demand_mps2(const Handling& handling, const WayAhead& way, double vy_mps) {
    constexpr double kResponse_s = 0.6;     // with a prompt engine; twice its lag is added, to keep the damping
    constexpr double kGapLoopSlowness = 3;  // a damping ratio of 0.87
    // The braking that it plans on is 60% of what it allows itself. A climb is stopped by giving up half of the lift,
    // and a descent by the usual share of the spare thrust.
    constexpr double kClimbBrakingShare = 0.3;     // of gravity
    constexpr double kDescentBrakingShare = 0.45;  // of the spare thrust
    constexpr double kMostSpareGravities = 3;      // a very strong engine is no reason to dive at the ground

    const double gravity_mps2 = handling.gravity_mps2;
    const double climb_mps2 = handling.climb_mps2();
    const double speed_gain_ps = 1 / (kResponse_s + 2 * handling.engine_lag_s);
    const double gap_m = way.clearance_m - way.height_m;
    const double braking_mps2 = gap_m > 0
                                    ? kClimbBrakingShare * gravity_mps2
                                    : kDescentBrakingShare * std::min(climb_mps2, kMostSpareGravities * gravity_mps2);
    const double demand_mps2 =
        speed_gain_ps * (closing_rate(gap_m, speed_gain_ps / kGapLoopSlowness, braking_mps2) - vy_mps);

    const double most_mps2 = (way.is_sinking_too_fast ? 1 : kUsualClimbShare) * climb_mps2;
    return gravity_mps2 + std::clamp(demand_mps2, (kLeastLiftShare - 1) * gravity_mps2, most_mps2);
}

/// On a round world, well under orbital speed, at which there would be no weight left to steer with.
double top_speed_mps(const World& world) {
    constexpr double kShareOfOrbitalSpeed =
        0.47;  // takes off a fifth of the weight, and is just short of being in trouble
    return world.is_round() ? kShareOfOrbitalSpeed * std::sqrt(world.gravity_mps2 * world.radius_m) : INFINITY;
}

double sideways_demand_mps2(const Scenario& model, const Handling& handling, const WayAhead& way, const State& state) {
    constexpr double kSpeedLoopShare = 0.45;  // of the attitude's own speed, since the lean acts through it
    constexpr double kGapLoopSlowness = 2;    // a damping ratio of 0.71
    constexpr double kBrakingShare = 0.55;    // of the sideways thrust; the rest makes up for turning late
    // Near a hover, turning at the rate r changes the sideways acceleration by g·r a second. It plans on this share.
    constexpr double kJerkShare = 0.4;
    // The lander goes on closing while it swings out of its present lean, and this far into the braking one.
    constexpr double kSwingIntoBraking_rad = 0.25;
    constexpr double kMostSwingOut_rad = 1;

    const double speed_gain_ps = kSpeedLoopShare / handling.attitude_lag_s;
    const double jerk_mps3 = kJerkShare * handling.gravity_mps2 * handling.turn_rate_radps;
    const double vx_mps = state.velocity_mps.x;
    const double speeding_lean_rad = std::max(0.0, -std::copysign(1.0, vx_mps) * roll_angle_rad(state.attitude));
    const double lead_s =
        (kSwingIntoBraking_rad + std::min(speeding_lean_rad, kMostSwingOut_rad)) / handling.turn_rate_radps;
    const double wanted_mps = way.freedom * closing_rate(way.gap_m - vx_mps * lead_s, speed_gain_ps / kGapLoopSlowness,
                                                         kBrakingShare * handling.sideways_mps2());
    const double top_mps = top_speed_mps(model.world);
    // The same law again, one derivative up: no more acceleration than the turn can take off in time.
    return closing_rate(std::clamp(wanted_mps, -top_mps, top_mps) - vx_mps, speed_gain_ps, jerk_mps3);
}

/// Cuts both demands down to what one engine can give, at no more than the steepest lean.
glm::dvec2 shared_thrust_mps2(const Handling& handling, const WayAhead& way, const glm::dvec2& demand_mps2) {
    constexpr double kHardestBrakingShare = 0.8;  // of the thrust: what the steepest lean turns sideways
    constexpr double kLeastSteeringShare = 0.2;   // of the thrust: this costs only 2% of the lift
    const auto rest_of_thrust = [&](double used_mps2) {
        return std::sqrt(std::max(0.0, square(handling.thrust_mps2) - square(used_mps2)));
    };
    // A climb may never clear a wall, so there it only holds its height, and brakes with all the rest.
    const double most_mps2 =
        way.runs_at_wall && !way.is_sinking_too_fast
            ? std::min(kHardestBrakingShare * handling.thrust_mps2, rest_of_thrust(handling.gravity_mps2))
            : std::min(handling.sideways_mps2(),
                       std::max(rest_of_thrust(demand_mps2.y), kLeastSteeringShare * handling.thrust_mps2));
    const double right_mps2 = std::clamp(demand_mps2.x, -most_mps2, most_mps2);
    const double up_mps2 = std::min(demand_mps2.y, rest_of_thrust(right_mps2));
    return {right_mps2, std::max(up_mps2, std::abs(right_mps2) / kSteepestLeanTangent)};
}

/// The throttle that gives this lift at the lander's present tilt, so that the height is held during a turn.
double throttle_for_lift(const Scenario& model, const State& state, const Handling& handling, double up_mps2) {
    constexpr double kLeastUpright =
        0.5;  // 60°, which is past any lean that it asks for; from there the thrust fades out
    const double upright = thrust_axis(state.attitude).y;
    const double thrust_per_lift =
        upright > kLeastUpright ? 1 / upright : std::max(upright, 0.0) / square(kLeastUpright);
    const double throttle = std::min(up_mps2 * thrust_per_lift / handling.thrust_mps2, 1.0);
    // An engine whose least throttle is too strong to sink on is switched off and on instead.
    const bool sinks_when_lit =
        model.vehicle.min_throttle * handling.thrust_mps2 < kLeastLiftShare * handling.gravity_mps2;
    return !sinks_when_lit && throttle < model.vehicle.min_throttle && up_mps2 < handling.gravity_mps2 ? 0 : throttle;
}

}  // namespace

Command steer(const Scenario& model, const State& state, const std::optional<Aim>& aim) {
    const Handling handling(model, state);
    const WayAhead way = way_ahead(model, state, handling, aim);
    const glm::dvec2 thrust_mps2 = shared_thrust_mps2(
        handling, way,
        {sideways_demand_mps2(model, handling, way, state), vertical_demand_mps2(handling, way, state.velocity_mps.y)});
    Command command;
    command.desired.angle_rad = arctan2(-thrust_mps2.x, thrust_mps2.y);
    command.throttle = throttle_for_lift(model, state, handling, thrust_mps2.y);
    return command;
}

std::string steering_trouble(const Scenario& model, const State& state, const std::optional<Aim>& aim) {
    constexpr double kForesight_s = 3;  // enough to warn by, and cheap enough to fly in trial twice a second
    if (std::string trouble = flat_ground_trouble(model, state); !trouble.empty()) return trouble;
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
    return has_ended(end) && !judge(model, end).landed() ? troubles::kNearTerrain : "";
}

SteeringTrial try_steering(const Scenario& model, State state, const Aim& aim) {
    constexpr double kLongestHop_s = 1000;
    const Scenario trial = with_long_ticks(model);
    for (double flown_s = 0; flown_s < kLongestHop_s; flown_s += trial.world.step_s) {
        if (has_ended(state)) return SteeringTrial::HitsGround;
        const Handling handling(model, state);
        if (handling.idle_mps2 > kMostIdleShare * handling.gravity_mps2 || has_only_fuel_to_descend(model, state))
            return SteeringTrial::BeyondItsMeans;
        if (is_ready_to_descend(model, state, aim)) break;
        state = step(trial, state, steer(model, state, aim));
    }
    return SteeringTrial::Arrives;
}

bool is_ready_to_descend(const Scenario& model, const State& state, const std::optional<Aim>& aim) {
    // Nothing steers during the fall, so it starts well inside the landing limits, even where those are lax.
    constexpr double kDriftShare = 0.25;
    constexpr double kMostDrift_mps = 0.5;
    constexpr double kTiltShare = 0.6;
    constexpr double kMostTilt_deg = 3;
    constexpr double kMostRate_radps = 0.06;
    // Of the aim's margin: where it may be now, and where its drift may take it.
    constexpr double kMarginShareNow = 0.8;
    constexpr double kMarginShareLater = 0.6;
    constexpr double kLongestDrift_s = 20;       // the burn after a longer fall is long enough to win the drift back
    constexpr double kLeastGravity_mps2 = 1e-9;  // so that it can divide

    const double vx_mps = state.velocity_mps.x;
    if (state.on_start_pad || std::abs(vx_mps) > std::min(kDriftShare * model.limits.horizontal_mps, kMostDrift_mps) ||
        degrees(tilt_rad(state.attitude)) > std::min(kTiltShare * model.limits.tilt_deg, kMostTilt_deg) ||
        std::abs(state.body_rate_radps.z) > kMostRate_radps) {
        return false;
    }
    if (!aim) return true;
    // It falls through about half of the height, which takes √(height/g).
    const double height_m = std::max(0.0, height_over_ground_m(model, state));
    const double gravity_mps2 = Handling(model, state).gravity_mps2 + kLeastGravity_mps2;
    const double fall_s = std::min(std::sqrt(height_m / gravity_mps2), kLongestDrift_s);
    const double gap_m = model.terrain->offset_m(state.position_m.x, aim->x_m);
    return std::abs(gap_m) <= kMarginShareNow * aim->margin_m &&
           std::abs(gap_m - vx_mps * fall_s) <= kMarginShareLater * aim->margin_m;
}

bool has_only_fuel_to_descend(const Scenario& model, const State& state, double first_mps) {
    constexpr double kLateBurnShare = 0.9;  // of the spare thrust: about as late as a descent ever lights its engine
    const Handling handling(model, state);
    const double needed_mps =
        first_mps + handling.descent_delta_v_mps(height_over_ground_m(model, state), state.velocity_mps.y,
                                                 kLateBurnShare * handling.climb_mps2());
    return !state.on_start_pad && handling.thrust_mps2 > handling.gravity_mps2 &&
           handling.delta_v_mps < kDescentFuelMargin * needed_mps;
}

}  // namespace lander

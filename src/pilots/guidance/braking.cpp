// A lean θ at the thrust acceleration a brakes by a·sin θ, and lifts by a·cos θ. To stop from the speed v in the
// distance d takes v²/(2·d). So each choice of lift gives one lean and one throttle. That is only a first guess,
// because the lander gets lighter and takes time to turn; a search over trial flights then finds the throttle that
// really stops it.
#include "lander/pilots/braking.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "lander/pilots/descent.hpp"
#include "lander/pilots/handling.hpp"
#include "lander/sim/contact.hpp"
#include "pilots/guidance/shared_rules.hpp"

namespace lander {
namespace {

// A turn is over when it is this near its angle, and this slow. The burn may start while the turn is still settling,
// but the fall after it may not, since nothing steers then.
constexpr double kTurned_rad = radians(2);
constexpr double kTurnedRate_radps = 0.2;
constexpr double kSettledRate_radps = 0.05;

constexpr double kSteepestLean_rad = radians(80);  // any steeper gives next to no lift
constexpr double kMostPlannedThrottle = 0.92;      // leaves room to search again
constexpr double kBrakingClearanceRadii = 1.5;     // of terrain from the lander's centre: half a radius to spare
constexpr double kSearchTolerance_m = 0.03;        // far less than any pad's margin
constexpr double kOverrun_m = 1000;                // a trial this far past its pad has shown enough

// A new plan must meet its limits with room to spare. One under way is kept until it is well past them, so that small
// errors do not make the pilot change its mind.
constexpr double kPlanningSlack = 0.9;
constexpr double kRevisingSlack = 1.4;

// The lift to try while braking, as shares of the weight. Less lift overlaps more of the fall with the braking, which
// ends the flight sooner and so burns less.
constexpr std::array kLiftShares{0.15, 0.35, 0.5, 0.62, 0.72, 0.8, 0.88, 0.95, 1.05, 1.25, 1.6, 2.2};

struct Trial {
    State end;
    bool finished = false;
    double overshoot_m = 0;  ///< In the direction of travel.
};

bool is_near_terrain(const Scenario& model, const State& state) {
    const double radius_m = outline_radius_m(model.vehicle);
    const double floor_m = state.position_m.y - kBrakingClearanceRadii * radius_m;
    return floor_m < model.terrain->peak_m() &&
           floor_m < model.terrain->highest_m(state.position_m.x - radius_m, state.position_m.x + radius_m);
}

Trial fly_trial(LookAhead& look_ahead, const State& state, const Braking& braking) {
    struct Policy {
        const Scenario* model;
        Braking braking;
        bool finished = false;

        std::optional<Command> operator()(const State& now) {
            const double overshoot_m =
                std::copysign(1.0, braking.lean_rad) * (now.downrange_m - braking.stop_downrange_m);
            if (overshoot_m > kOverrun_m || is_near_terrain(*model, now)) return std::nullopt;
            std::optional<Command> command = braking.command(*model, now);
            finished = !command;
            return command;
        }
    };
    const Scenario& model = look_ahead.model();
    Policy policy{&model, braking};
    const State end = look_ahead.fly(state, policy);
    double stop_m = end.downrange_m;
    if (!policy.finished) {
        // A trial that was cut short is finished in closed form, so that the search still has a slope to follow.
        constexpr double kLeastBraking_mps2 = 1e-6;  // so that it can divide
        const double braking_mps2 =
            Handling(model, end).thrust_mps2 * braking.throttle * std::abs(sin_cos(braking.lean_rad).sin);
        stop_m += end.velocity_mps.x * std::abs(end.velocity_mps.x) / (2 * braking_mps2 + kLeastBraking_mps2);
    }
    return {end, policy.finished, std::copysign(1.0, braking.lean_rad) * (stop_m - braking.stop_downrange_m)};
}

/// Whether the trial ends high enough, slow enough and with fuel enough to come down on the pad.
bool leaves_a_descent(const Scenario& model, const Trial& trial, const Aim& aim, double slack) {
    if (!trial.finished) return false;
    const Handling handling(model, trial.end);
    const double height_m = trial.end.position_m.y - model.vehicle.center_height_m - model.terrain->pad(aim.pad).y_m;
    const double vy_mps = trial.end.velocity_mps.y;
    const double ignition_mps2 = ignition_deceleration_mps2(model, trial.end);
    return handling.idle_mps2 <= kMostIdleShare * handling.gravity_mps2 &&
           handling.needed_deceleration_mps2(height_m, vy_mps, 0) <= slack * ignition_mps2 &&
           kDescentFuelMargin * handling.descent_delta_v_mps(height_m, vy_mps, ignition_mps2) <= handling.delta_v_mps;
}

double allowed_miss_m(const Aim& aim) {
    // Most of the margin is kept for the drift during the fall.
    constexpr double kMarginShare = 0.25;
    constexpr double kMost_m = 1;
    return std::min(kMarginShare * aim.margin_m, kMost_m);
}

std::optional<BrakingPlan> search_throttle(LookAhead& look_ahead, const State& state, Braking braking, double slack) {
    // The turn is the same whatever the throttle, so it is flown once.
    struct Turning {
        const Scenario* model;
        Braking braking;

        std::optional<Command> operator()(const State& now) {
            const std::optional<Command> command = braking.command(*model, now);
            return braking.phase == Phase::Turn ? command : std::nullopt;
        }
    } turning{&look_ahead.model(), braking};
    const auto miss = [turned = look_ahead.fly(state, turning), braking](LookAhead& flights, double throttle) {
        Braking tried = braking;
        tried.throttle = throttle;
        return fly_trial(flights, turned, tried).overshoot_m;
    };
    ThrottleSearch search = look_ahead.search(miss, braking.throttle, kSearchTolerance_m);
    search.phase = Phase::Brake;
    search.time_s = state.time_s;
    braking.throttle = search.best.throttle;
    if (search.best.miss > slack * allowed_miss_m(braking.aim) ||
        !leaves_a_descent(look_ahead.model(), fly_trial(look_ahead, state, braking), braking.aim, slack)) {
        return std::nullopt;
    }
    return BrakingPlan{braking, std::make_shared<const ThrottleSearch>(std::move(search))};
}

/// The lean and throttle that would stop at the aim with this lift, if mass were constant.
std::optional<Braking> first_guess(const Scenario& model, const State& state, const Aim& aim, double lift_share) {
    const Handling handling(model, state);
    const double direction = std::copysign(1.0, state.velocity_mps.x);
    const double speed_mps = std::abs(state.velocity_mps.x);
    const double distance_m = distance_ahead_m(model, state, aim);
    const double lift_mps2 = lift_share * handling.gravity_mps2;
    double lean_rad = 0;
    double braking_mps2 = 0;
    // The lean sets the time to turn, which sets the room to brake, which sets the lean. A few rounds settle it.
    constexpr int kRounds = 4;
    for (int round = 0; round < kRounds; ++round) {
        const double turn_s = handling.turn_time_s(wrap_angle(lean_rad - roll_angle_rad(state.attitude)));
        const double room_m = distance_m - speed_mps * (turn_s + handling.engine_lag_s);
        if (room_m <= 0) return std::nullopt;
        braking_mps2 = square(speed_mps) / (2 * room_m);
        lean_rad = direction * arctan2(braking_mps2, lift_mps2);
    }
    const double throttle = std::sqrt(square(braking_mps2) + square(lift_mps2)) / handling.thrust_mps2;
    if (std::abs(lean_rad) > kSteepestLean_rad || throttle > kMostPlannedThrottle ||
        throttle < model.vehicle.min_throttle) {
        return std::nullopt;
    }
    return Braking{aim, state.downrange_m + direction * distance_m, lean_rad, throttle};
}

bool has_turned_to(const State& state, double angle_rad) {
    return std::abs(state.body_rate_radps.z) < kTurnedRate_radps &&
           std::abs(thrust_axis(state.attitude).z) < kTurned_rad &&
           std::abs(wrap_angle(roll_angle_rad(state.attitude) - angle_rad)) < kTurned_rad;
}

/// The speed that the engine will still take off after it is told to stop: while it lags, and by idling until upright.
double tail_off_mps(const Scenario& model, const State& state, double lean_rad, double throttle) {
    const Vehicle& vehicle = model.vehicle;
    if (vehicle.throttle_lag_s == 0 && vehicle.idle_throttle() == 0) return 0;
    const Handling handling(model, state);
    const SinCos lean = sin_cos(std::abs(lean_rad));
    // The integral of sin(lean) over the turn upright, and over the attitude's lag.
    const double idling_s = (1 - lean.cos) / handling.turn_rate_radps + 0.5 * handling.attitude_lag_s * lean.sin;
    return handling.thrust_mps2 * ((throttle - vehicle.idle_throttle()) * lean.sin * handling.engine_lag_s +
                                   vehicle.idle_throttle() * idling_s);
}

}  // namespace

std::optional<Command> Braking::command(const Scenario& model, const State& state) {
    if (phase == Phase::Turn && has_turned_to(state, lean_rad)) phase = Phase::Brake;
    if (phase == Phase::Brake &&
        std::copysign(1.0, lean_rad) * state.velocity_mps.x <= tail_off_mps(model, state, lean_rad, throttle)) {
        phase = Phase::Straighten;
    }
    Command command;
    if (phase == Phase::Straighten) {
        if (std::abs(state.body_rate_radps.z) < kSettledRate_radps && has_turned_to(state, 0)) return std::nullopt;
        return command;
    }
    command.desired.angle_rad = lean_rad;
    command.throttle = phase == Phase::Brake ? throttle : 0;
    return command;
}

double distance_ahead_m(const Scenario& model, const State& state, const Aim& aim) {
    return wrap_positive(std::copysign(1.0, state.velocity_mps.x) * (aim.x_m - state.position_m.x),
                         model.terrain->width_m());
}

std::optional<BrakingPlan> plan_braking(LookAhead& look_ahead, const State& state, const Aim& aim) {
    const Scenario& model = look_ahead.model();
    for (const double lift_share : kLiftShares) {
        if (look_ahead.out_of_budget()) break;
        const std::optional<Braking> guess = first_guess(model, state, aim, lift_share);
        // One trial flight weeds out most leans before a whole search is spent on them.
        if (!guess || !leaves_a_descent(model, fly_trial(look_ahead, state, *guess), aim, kPlanningSlack)) continue;
        auto plan = search_throttle(look_ahead, state, *guess, kPlanningSlack);
        if (plan && plan->braking.throttle <= kMostPlannedThrottle) return plan;
    }
    return std::nullopt;
}

std::optional<BrakingPlan> revise_braking(LookAhead& look_ahead, const State& state, const Braking& braking) {
    const Trial trial = fly_trial(look_ahead, state, braking);
    if (std::abs(trial.overshoot_m) <= allowed_miss_m(braking.aim) &&
        leaves_a_descent(look_ahead.model(), trial, braking.aim, kRevisingSlack)) {
        return BrakingPlan{braking, nullptr};
    }
    return search_throttle(look_ahead, state, braking, kRevisingSlack);
}

}  // namespace lander

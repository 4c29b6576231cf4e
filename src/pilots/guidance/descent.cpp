#include "lander/pilots/descent.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "lander/pilots/handling.hpp"
#include "lander/sim/math.hpp"
#include "lander/sim/verdict.hpp"
#include "pilots/guidance/shared_rules.hpp"

namespace lander {
namespace {

// When to light the engine, as the share of the spare thrust that stopping would take. Later is cheaper, and leaves
// less in hand for errors.
constexpr double kUsualThrustShare = 0.6;
constexpr double kDesperateThrustShare = 0.93;  // when the usual burn would empty the tank
constexpr double kHardestUsualBurn_mps2 = 5;    // a harder one makes the touchdown hang on millimetres
constexpr double kOverLeastThrottle = 1.1;      // the search needs room below its answer too

constexpr double kSearchTolerance_mps = 0.002;  // of the touchdown speed: finer than the summary prints it
constexpr double kDriftTolerance_mps = 0.25;    // half the usual touchdown speed, so that it does still touch down
constexpr double kRising_mps = 0.02;            // faster than this, a burn has overdone it
constexpr double kLongestBurn_s = 600;          // rather than creep down for longer, it falls first

// A check flies the whole rest of the burn, so a long burn is checked less often.
constexpr double kCheckPeriod_s = 0.25;
constexpr double kCheckShare = 0.05;  // of the time to go

/// A constant throttle, with the small lean that holds the lander over its aim.
///
/// Two proportional loops give the lean: the gap to the aim asks for a speed, and the error in speed for an
/// acceleration. A small lean θ accelerates the lander sideways by thrust·θ. Each loop is a few times slower than the
/// one inside it, with the attitude innermost, so that none of them rings.
class Burn {
public:
    Burn(const Scenario& model, const State& state, const std::optional<Aim>& aim, double throttle)
        : model_(&model), aim_(aim), throttle_(throttle) {
        const Handling handling(model, state);
        thrust_mps2_ = std::max(handling.thrust_mps2 * throttle, kLeastThrust_mps2);
        speed_gain_ps_ = kSpeedLoopShare / handling.attitude_lag_s;
        const double half_span_m = model.vehicle.foot_span_m / 2;
        const double x_m = aim ? aim->x_m : state.position_m.x;
        touchdown_y_m_ = model.terrain->highest_m(x_m - half_span_m, x_m + half_span_m) + model.vehicle.center_height_m;
    }

    Command command(const State& state) const {
        double wanted_mps = 0;
        if (aim_) {
            const double gap_m = model_->terrain->offset_m(state.position_m.x, aim_->x_m);
            const double near_enough_m = kNearEnoughShare * aim_->margin_m;
            const double most_mps = kDriftShare * model_->limits.horizontal_mps;
            wanted_mps = speed_gain_ps_ / kGapLoopSlowness * (gap_m - std::clamp(gap_m, -near_enough_m, near_enough_m));
            wanted_mps = std::clamp(wanted_mps, -most_mps, most_mps);
        }
        const double height_m = std::max(0.0, state.position_m.y - touchdown_y_m_);
        const double most_rad =
            radians(std::min(kTiltShare * model_->limits.tilt_deg + kLeanPerHeight_degpm * height_m, kMostLean_deg));
        const double lean_rad = speed_gain_ps_ * (state.velocity_mps.x - wanted_mps) / thrust_mps2_;
        Command command;
        command.throttle = throttle_;
        command.desired.angle_rad =
            std::trunc(std::clamp(lean_rad, -most_rad, most_rad) / kLeanStep_rad) * kLeanStep_rad;
        return command;
    }

    /// As a look-ahead policy, it ends when the lander climbs away.
    std::optional<Command> operator()(const State& state) const {
        if (state.velocity_mps.y > kRising_mps) return std::nullopt;
        return command(state);
    }

private:
    static constexpr double kSpeedLoopShare = 0.4;   // of the attitude's own speed
    static constexpr double kGapLoopSlowness = 3;    // times slower than the speed loop
    static constexpr double kNearEnoughShare = 0.3;  // of the aim's margin: nearer than this, it only stops the drift
    // It may touch down at any moment, so it keeps to these shares of the limits on drift and tilt. Higher up it may
    // lean further, as far as costs 1.5% of the lift.
    static constexpr double kDriftShare = 0.4;
    static constexpr double kTiltShare = 0.5;
    static constexpr double kLeanPerHeight_degpm = 0.2;
    static constexpr double kMostLean_deg = 10;
    // The lean comes in steps, so that it settles and trial flights can take long strides.
    static constexpr double kLeanStep_rad = 1e-4;
    static constexpr double kLeastThrust_mps2 = 1e-3;  // so that it can divide

    const Scenario* model_;
    std::optional<Aim> aim_;
    double throttle_;
    double thrust_mps2_;
    double speed_gain_ps_;
    double touchdown_y_m_;
};

State fly_burn(LookAhead& look_ahead, const State& state, const std::optional<Aim>& aim, double throttle) {
    Burn burn(look_ahead.model(), state, aim, throttle);
    return look_ahead.fly(state, burn);
}

/// The touchdown speed less the goal. A trial that never touches down gets a negative miss, which grows with its height
/// and its throttle. So the miss falls steadily as the throttle rises, and the search always knows which way to go.
double touchdown_miss_mps(const Scenario& model, const State& end, double throttle) {
    if (has_ended(end)) return -end.velocity_mps.y - touchdown_goal_mps(model);
    const Handling handling(model, end);
    const double height_m = std::max(0.0, height_over_ground_m(model, end));
    return -touchdown_goal_mps(model) - model.limits.vertical_mps - std::sqrt(2 * handling.gravity_mps2 * height_m) -
           throttle * handling.thrust_mps2;
}

double needed_deceleration_mps2(const Scenario& model, const State& state) {
    // One tick on, because waiting for the next tick may be too late.
    const double height_m = height_over_ground_m(model, state) + state.velocity_mps.y * model.world.step_s;
    return Handling(model, state).needed_deceleration_mps2(height_m, state.velocity_mps.y, touchdown_goal_mps(model));
}

double throttle_guess(const Scenario& model, const State& state) {
    const Handling handling(model, state);
    return (handling.gravity_mps2 + needed_deceleration_mps2(model, state)) / handling.thrust_mps2;
}

}  // namespace

double ignition_deceleration_mps2(const Scenario& model, const State& state) {
    const Handling handling(model, state);
    const double climb_mps2 = handling.climb_mps2();
    const double at_least_throttle_mps2 =
        kOverLeastThrottle * model.vehicle.min_throttle * handling.thrust_mps2 - handling.gravity_mps2;
    const double usual_mps2 = std::max(std::min(kUsualThrustShare * climb_mps2, kHardestUsualBurn_mps2),
                                       std::min(at_least_throttle_mps2, climb_mps2));
    const double cost_mps =
        handling.descent_delta_v_mps(height_over_ground_m(model, state), state.velocity_mps.y, usual_mps2);
    return kDescentFuelMargin * cost_mps < handling.delta_v_mps
               ? usual_mps2
               : std::max(usual_mps2, kDesperateThrustShare * climb_mps2);
}

Descent::Descent(Style style, const std::optional<Aim>& aim)
    : style_(style), aim_(aim), may_ignite_early_(style == Style::OneThrottle) {}

Command Descent::command(const Scenario& model, const State& state, PilotStatus& status) {
    if (state.velocity_mps.y > kRising_mps) {
        throttle_.reset();
    } else if (throttle_) {
        if (state.time_s >= next_check_s_) check_burn(model, state, status);
    } else if (needed_deceleration_mps2(model, state) >= ignition_deceleration_mps2(model, state)) {
        may_ignite_early_ = false;
        if (!is_too_soon(model, state)) adopt(search(model, state, throttle_guess(model, state)), model, state, status);
    } else if (may_ignite_early_ && state.velocity_mps.y <= 0) {
        try_early_ignition(model, state, status);
    }
    status.phase = throttle_ ? Phase::Vertical : Phase::Fall;
    return throttle_ ? Burn(model, state, aim_, *throttle_).command(state) : Command{};
}

/// The rule for lighting the engine is cautious about its lag. An engine that cannot throttle down to a hover might
/// then stop the lander short of the ground even at its least, so it waits for a trial to show that it will not.
bool Descent::is_too_soon(const Scenario& model, const State& state) {
    constexpr double kTrialPeriod_s = 0.05;
    const Handling handling(model, state);
    const double least = kOverLeastThrottle * model.vehicle.min_throttle;
    if (handling.engine_lag_s == 0 || least >= 1 || least * handling.thrust_mps2 < handling.gravity_mps2) return false;
    if (state.time_s < next_trial_s_) return true;
    LookAhead look_ahead(model);
    if (has_ended(fly_burn(look_ahead, state, aim_, least))) return false;
    next_trial_s_ = state.time_s + kTrialPeriod_s;
    return true;
}

void Descent::try_early_ignition(const Scenario& model, const State& state, PilotStatus& status) {
    may_ignite_early_ = false;
    ThrottleSearch found = search(model, state, throttle_guess(model, state));
    if (found.best.miss > kDriftTolerance_mps) return;
    LookAhead look_ahead(model);
    const double end_s = fly_burn(look_ahead, state, aim_, found.best.throttle).time_s;
    if (end_s - state.time_s < kLongestBurn_s && end_s <= model.limits.time_s.value_or(end_s)) {
        adopt(std::move(found), model, state, status);
    }
}

void Descent::check_burn(const Scenario& model, const State& state, PilotStatus& status) {
    const double throttle = throttle_.value_or(0);
    LookAhead look_ahead(model);
    const State end = fly_burn(look_ahead, state, aim_, throttle);
    next_check_s_ = state.time_s + std::max(kCheckPeriod_s, kCheckShare * (end.time_s - state.time_s));
    const double miss_mps = touchdown_miss_mps(model, end, throttle);
    if (std::abs(miss_mps) <= kDriftTolerance_mps) {
        if (status.trouble == troubles::kNoThrottleLands && judge(model, end).landed()) status.trouble.clear();
        return;
    }
    if (style_ == Style::LateAndChecked) {
        adopt(search(model, state, throttle), model, state, status);
    } else if (miss_mps + touchdown_goal_mps(model) > model.limits.vertical_mps && status.trouble.empty()) {
        status.trouble = troubles::kFixedThrottle;
    }
}

ThrottleSearch Descent::search(const Scenario& model, const State& state, double guess) const {
    const auto miss = [state, aim = aim_](LookAhead& look_ahead, double throttle) {
        return touchdown_miss_mps(look_ahead.model(), fly_burn(look_ahead, state, aim, throttle), throttle);
    };
    ThrottleSearch found = LookAhead(model).search(miss, guess, kSearchTolerance_mps);
    found.phase = Phase::Vertical;
    found.time_s = state.time_s;
    return found;
}

void Descent::adopt(ThrottleSearch search, const Scenario& model, const State& state, PilotStatus& status) {
    throttle_ = search.best.throttle;
    next_check_s_ = std::max(next_check_s_, state.time_s + kCheckPeriod_s);
    LookAhead look_ahead(model);
    const State end = fly_burn(look_ahead, state, aim_, search.best.throttle);
    if (status.trouble.empty() && (!has_ended(end) || !judge(model, end).landed())) {
        status.trouble = troubles::kNoThrottleLands;
    }
    status.search = std::make_shared<const ThrottleSearch>(std::move(search));
}

}  // namespace lander

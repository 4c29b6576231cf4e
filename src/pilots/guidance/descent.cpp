#include "lander/pilots/descent.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "lander/pilots/handling.hpp"
#include "lander/sim/math.hpp"
#include "lander/sim/verdict.hpp"

namespace lander {
namespace {

constexpr double kUsualThrustShare = 0.6;       // of the spare thrust; the rest is for errors
constexpr double kDesperateThrustShare = 0.93;  // when a gentler burn would empty the tank
constexpr double kHardestUsualBurn_mps2 = 5;    // a harder one makes the touchdown hang on millimetres
constexpr double kSearchTolerance_mps = 0.002;
constexpr double kDriftTolerance_mps = 0.25;
constexpr const char* kNoThrottleLands = "no constant throttle touches down within the limits";
constexpr double kRising_mps = 0.02;
constexpr double kCheckPeriod_s = 0.25;
constexpr double kLongestBurn_s = 600;
constexpr double kLeanStep_rad = 1e-4;  // the lean comes in steps, so that it does settle

/// The small lean that holds the lander over its aim while the engine burns.
class Burn {
public:
    Burn(const Scenario& model, const State& state, const std::optional<Aim>& aim, double throttle)
        : model_(&model), aim_(aim), throttle_(throttle) {
        const Handling handling(model, state);
        thrust_mps2_ = std::max(handling.thrust_mps2 * throttle, 1e-3);
        speed_gain_ps_ = 0.4 / handling.attitude_lag_s;
        const double half_span_m = model.vehicle.foot_span_m / 2;
        const double x_m = aim ? aim->x_m : state.position_m.x;
        touchdown_y_m_ = model.terrain->highest_m(x_m - half_span_m, x_m + half_span_m) + model.vehicle.center_height_m;
    }

    Command command(const State& state) const {
        double wanted_mps = 0;
        if (aim_) {
            const double gap_m = model_->terrain->offset_m(state.position_m.x, aim_->x_m);
            const double near_enough_m = 0.3 * aim_->margin_m;
            const double most_mps = 0.4 * model_->limits.horizontal_mps;
            wanted_mps = speed_gain_ps_ / 3 * (gap_m - std::clamp(gap_m, -near_enough_m, near_enough_m));
            wanted_mps = std::clamp(wanted_mps, -most_mps, most_mps);
        }
        const double height_m = std::max(0.0, state.position_m.y - touchdown_y_m_);
        const double most_rad = radians(std::min(0.5 * model_->limits.tilt_deg + 0.2 * height_m, 10.0));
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

/// The touchdown speed less the goal. A flight that never touches counts as having a negative speed, the more so the
/// higher it stays and the harder it climbs, so that the miss falls steadily as the throttle rises.
double touchdown_miss_mps(const Scenario& model, const State& end, double throttle) {
    if (end.contact != Contact::None) return -end.velocity_mps.y - touchdown_goal_mps(model);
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
        1.1 * model.vehicle.min_throttle * handling.thrust_mps2 - handling.gravity_mps2;
    const double usual_mps2 = std::max(std::min(kUsualThrustShare * climb_mps2, kHardestUsualBurn_mps2),
                                       std::min(at_least_throttle_mps2, climb_mps2));
    const double cost_mps =
        handling.descent_delta_v_mps(height_over_ground_m(model, state), state.velocity_mps.y, usual_mps2);
    return 1.05 * cost_mps < handling.delta_v_mps ? usual_mps2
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
        adopt(search(model, state, throttle_guess(model, state)), model, state, status);
    } else if (may_ignite_early_ && state.velocity_mps.y <= 0) {
        try_early_ignition(model, state, status);
    }
    status.phase = throttle_ ? Phase::Vertical : Phase::Fall;
    return throttle_ ? Burn(model, state, aim_, *throttle_).command(state) : Command{};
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
    next_check_s_ = state.time_s + std::max(kCheckPeriod_s, 0.05 * (end.time_s - state.time_s));
    const double miss_mps = touchdown_miss_mps(model, end, throttle);
    if (std::abs(miss_mps) <= kDriftTolerance_mps) {
        if (status.trouble == kNoThrottleLands && judge(model, end).landed()) status.trouble.clear();
        return;
    }
    if (style_ == Style::LateAndChecked) {
        adopt(search(model, state, throttle), model, state, status);
    } else if (miss_mps + touchdown_goal_mps(model) > model.limits.vertical_mps && status.trouble.empty()) {
        status.trouble = "the flight has drifted from its prediction, and the throttle is fixed";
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
    if (status.trouble.empty() && (end.contact == Contact::None || !judge(model, end).landed())) {
        status.trouble = kNoThrottleLands;
    }
    status.search = std::make_shared<const ThrottleSearch>(std::move(search));
}

}  // namespace lander

#include "learning/controls.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "lander/sim/math.hpp"
#include "lander/sim/state.hpp"

namespace lander::learning {
namespace {

struct FlyingChoice {
    const char* name;
    double throttle;
    int turn;  ///< Positive is to the left.
};

// The first four are in the order of Gymnasium's LunarLander.
constexpr std::array<FlyingChoice, 6> kFlyingChoices{
    {{"coast", 0, 0}, {"left", 0, 1}, {"burn", 1, 0}, {"right", 0, -1}, {"burn_left", 1, 1}, {"burn_right", 1, -1}}};
constexpr int kFirstPush = kFlyingChoices.size();
constexpr int kPushes = 4;

/// A turn asks for an angle this far ahead, which is enough to bring the attitude law to its rate limit.
constexpr double kTurnLead_rad = 0.3;

/// Choices 1 and 2 are the two ways about the first axis, 3 and 4 about the second, and so on. 0 is none.
template <int Axes>
glm::vec<Axes, double> levels_of_choice(int choice) {
    glm::vec<Axes, double> levels(0);
    if (choice > 0) levels[(choice - 1) / 2] = choice % 2 == 1 ? 1 : -1;
    return levels;
}

/// Pays the largest of the first `axes` debts, if it has come to half a step.
int choice_that_pays(glm::dvec3& owed, int axes) {
    constexpr double kMostOwed = 2;  // so that what could not be given is soon forgotten
    int largest = 0;
    for (int axis = 0; axis < axes; ++axis) {
        owed[axis] = std::clamp(owed[axis], -kMostOwed, kMostOwed);
        if (std::abs(owed[axis]) > std::abs(owed[largest])) largest = axis;
    }
    if (std::abs(owed[largest]) < 0.5) return 0;
    const bool is_positive = owed[largest] > 0;
    owed[largest] -= is_positive ? 1 : -1;
    return 2 * largest + (is_positive ? 1 : 2);
}

/// An engine that cannot run so low gives it in pulses.
double pulsed(double throttle, double least_throttle, double& owed) {
    if (throttle >= least_throttle) return throttle;
    owed += throttle;
    const double given = owed >= least_throttle / 2 ? least_throttle : 0;
    owed -= given;
    return given;
}

/// The way that the PD law would fire. A pilot allows for that law's lag, so a quicker turn would overshoot its plan.
int turn_towards(double angle_rad, const Scenario& scenario, const State& seen) {
    constexpr double kNearEnough_rad = 0.012;
    const PdGains& gains = scenario.attitude.gains;
    const double lag_s = scenario.attitude.model == AttitudeModel::Rcs && gains.kp > 0 ? gains.kd / gains.kp : 0;
    const double gap_rad = wrap_angle(angle_rad - roll_angle_rad(seen.attitude)) - seen.body_rate_radps.z * lag_s;
    return std::abs(gap_rad) < kNearEnough_rad ? 0 : (gap_rad > 0 ? 1 : -1);
}

}  // namespace

Controls::Controls(const Scenario& scenario, Skill skill, bool is_discrete)
    : skill_(skill),
      is_discrete_(is_discrete),
      can_push_(scenario.limits.translation),
      can_stage_(scenario.ascent.is_fitted()),
      lean_rad_(scales_of(scenario.world).lean_rad),
      levels_(skill == Skill::Attitude ? 3U : 2U + (can_push_ ? 2U : 0U) + (can_stage_ ? 1U : 0U)),
      choices_(skill == Skill::Attitude ? 7 : kFirstPush + (can_push_ ? kPushes : 0) + (can_stage_ ? 1 : 0)) {}

std::vector<std::string> Controls::names() const {
    if (skill_ == Skill::Attitude) {
        if (!is_discrete_) return {"pitch", "yaw", "roll"};
        return {"none", "pitch_plus", "pitch_minus", "yaw_plus", "yaw_minus", "roll_plus", "roll_minus"};
    }
    std::vector<std::string> names;
    if (is_discrete_) {
        for (const FlyingChoice& choice : kFlyingChoices) names.emplace_back(choice.name);
        if (can_push_) names.insert(names.end(), {"push_x_plus", "push_x_minus", "push_y_plus", "push_y_minus"});
    } else {
        names = {"throttle", "angle"};
        if (can_push_) names.insert(names.end(), {"push_x", "push_y"});
    }
    if (can_stage_) names.emplace_back("stage");
    return names;
}

bool Controls::accepts(Action action) const {
    if (action.size() != width()) return false;
    if (is_discrete_) return action[0] >= 0 && action[0] < choices_ && action[0] == static_cast<int>(action[0]);
    return std::all_of(action.begin(), action.end(), [](double level) { return std::isfinite(level); });
}

std::string Controls::refusal(Action action) const {
    if (action.size() != width())
        return fmt::format("an action is {} number{}, not {}", width(), width() == 1 ? "" : "s", action.size());
    if (is_discrete_) return fmt::format("an action is a whole number from 0 to {}, not {}", choices_ - 1, action[0]);
    const auto bad = std::find_if(action.begin(), action.end(), [](double level) { return !std::isfinite(level); });
    return fmt::format("the action's {} is {}, and must be finite",
                       names().at(static_cast<std::size_t>(bad - action.begin())), *bad);
}

Command Controls::command_for(Action action, const State& seen) const {
    return is_discrete_ ? command_for_choice(static_cast<int>(action[0]), seen) : command_for_levels(action);
}

Command Controls::command_for_levels(Action levels) const {
    const auto level = [&](std::size_t place) { return std::clamp(levels[place], -1.0, 1.0); };
    Command command;
    if (skill_ == Skill::Attitude) {
        command.rcs = {level(0), level(1), level(2)};
        return command;
    }
    command.throttle = std::max(0.0, level(0));
    command.desired.angle_rad = level(1) * lean_rad_;
    if (can_push_) command.translate = {level(2), level(3)};
    command.stage = can_stage_ && levels.back() > 0.5;
    return command;
}

Command Controls::command_for_choice(int choice, const State& seen) const {
    Command command;
    if (skill_ == Skill::Attitude) {
        command.rcs = levels_of_choice<3>(choice);
        return command;
    }
    const FlyingChoice& flying = kFlyingChoices[static_cast<std::size_t>(choice < kFirstPush ? choice : 0)];
    command.throttle = flying.throttle;
    command.desired.angle_rad = wrap_angle(roll_angle_rad(seen.attitude) + flying.turn * kTurnLead_rad);
    command.stage = can_stage_ && choice == choices_ - 1;
    if (choice >= kFirstPush && !command.stage) command.translate = levels_of_choice<2>(choice - kFirstPush + 1);
    return command;
}

int Controls::flying_choice_for(const Command& command, const Scenario& scenario, const State& seen,
                                glm::dvec3& owed) const {
    if (can_stage_ && command.stage) return choices_ - 1;
    owed += glm::dvec3(command.translate, 0);
    const double idle = scenario.vehicle.idle_throttle();
    const double throttle = pulsed(idle < 1 ? (command.throttle - idle) / (1 - idle) : 1, 1, owed.z) > 0 ? 1 : 0;
    const int turn = turn_towards(command.desired.angle_rad, scenario, seen);
    if (can_push_ && throttle == 0) {
        if (const int push = choice_that_pays(owed, 2); push > 0) return kFirstPush + push - 1;
    }
    const auto is_it = [&](const FlyingChoice& choice) { return choice.throttle == throttle && choice.turn == turn; };
    return static_cast<int>(std::find_if(kFlyingChoices.begin(), kFlyingChoices.end(), is_it) - kFlyingChoices.begin());
}

void Controls::action_for(const Command& command, const Scenario& scenario, const State& seen, glm::dvec3& owed,
                          std::span<double> action) const {
    if (skill_ == Skill::Attitude) {
        const glm::dvec3 levels = command.rcs.value_or(glm::dvec3(0));
        if (is_discrete_) {
            action[0] = choice_that_pays(owed += levels, 3);
        } else {
            std::ranges::copy(std::array{levels.x, levels.y, levels.z}, action.begin());
        }
    } else if (is_discrete_) {
        action[0] = flying_choice_for(command, scenario, seen, owed);
    } else {
        action[0] = pulsed(command.throttle, scenario.vehicle.min_throttle, owed.z);
        action[1] = std::clamp(command.desired.angle_rad / lean_rad_, -1.0, 1.0);
        if (can_push_) std::ranges::copy(std::array{command.translate.x, command.translate.y}, action.begin() + 2);
        if (can_stage_) action.back() = command.stage ? 1 : 0;
    }
}

}  // namespace lander::learning

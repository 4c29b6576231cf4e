// Least-fuel landings: the planner of the `optimal` pilot. docs/optimal.md has the method.
#pragma once

#include <optional>
#include <string>

#include "lander/pilots/planner/problem.hpp"

namespace lander {

/// What the scenario's time limit has done to a plan.
enum class TimeFit {
    Free,
    Shaped,  ///< A better landing would have taken too long.
    Late     ///< No landing in time was found, and this one ends after the limit.
};

struct LandingPlan {
    planner::Problem problem;
    planner::Trajectory path;
    double fuel_kg = 0;           ///< From the state that it was made in, thrusters included.
    double spare_kg = 0;          ///< In the tank at touchdown.
    bool is_last_resort = false;  ///< It has given up most of its margin, and touches down near the speed limit.
    TimeFit time_fit = TimeFit::Free;
    /// False if no landing was found within the scenario's limits on the path. Otherwise `problem.path_limits` says how
    /// far out the slope is held.
    bool keeps_path_limits = true;

    int pad() const { return problem.goal.pad; }
};

struct Planning {
    std::optional<LandingPlan> plan;
    std::string trouble;      ///< Why there is none.
    bool lacks_fuel = false;  ///< There is a way, but the tank does not hold enough for it.
    bool is_blocked = false;  ///< No way was found to some pad that the fuel might have reached.
};

/// To one pad, whichever way round the world is cheaper.
Planning plan_landing(const Scenario& model, const State& state, int pad);

/// To the `wanted` pad if it is in reach; otherwise to the pad with the best expected score.
Planning plan_best_landing(const Scenario& model, const State& state, std::optional<int> wanted);

/// The plan brought up to date with a later state and model; nothing if it no longer works.
std::optional<LandingPlan> revise_plan(const Scenario& model, const State& state, const LandingPlan& plan);

/// From the scenario's start, as the pilot sees it before it has measured anything.
Planning first_plan(Scenario scenario, std::optional<int> pad);

/// True until a lander that started on a pad is high enough to turn.
bool is_lifting_off(const Scenario& model, const State& state);

}  // namespace lander

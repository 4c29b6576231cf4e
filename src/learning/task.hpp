// What a learner is set to do: a scenario with its dispersions, a skill, and a kind of action. docs/learning.md has the
// observations, actions and rewards.
#pragma once

#include "lander/io/campaign.hpp"
#include "lander/io/input_error.hpp"

namespace lander::learning {

enum class Skill {
    Flying,   ///< To the scenario's goal, by the throttle and the angle.
    Attitude  ///< To upright, by the thrusters.
};

struct Task {
    Campaign campaign;
    Skill skill = Skill::Flying;
    bool is_discrete = false;
    bool compares_fuel = false;  ///< With the optimal plan, at the end of each episode.
};

/// Throws InputError.
Task load_task(const Settings& settings, Skill skill, bool is_discrete, const Warn& warn = {});

/// Which episode: it starts as run `run` does of the scenario's campaign under `seed`.
struct Draw {
    std::int64_t seed = 0;
    std::int64_t run = 0;
};

/// A run whose draw is not a valid scenario is passed over, and `draw` then moves on. Throws InputError if nearly all
/// are so.
Scenario draw_scenario(const Task& task, Draw& draw);

// The sizes of an arrival.
inline constexpr double kNear_m = 10;
inline constexpr double kSlow_mps = 2;

/// The sizes of a flight, by which observations and rewards are scaled. They go by the world alone, so that a policy
/// sees the same wherever it is flown.
struct Scales {
    double far_m;
    double fast_mps;
    double lean_rad;  ///< The most that an action can ask for.
};

Scales scales_of(const World& world);

}  // namespace lander::learning

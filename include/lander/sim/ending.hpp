// How a flight ended, in figures: its outcome, the reasons for a crash, and the score.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "lander/sim/verdict.hpp"

namespace lander {

enum class Outcome { Landed, Crashed, Timeout, Aborted, PilotError, Docked, InOrbit };

inline constexpr std::array<std::string_view, 7> kOutcomeNames{"landed",      "crashed", "timeout", "aborted",
                                                               "pilot_error", "docked",  "in_orbit"};

inline bool is_success(Outcome outcome) {
    return outcome == Outcome::Landed || outcome == Outcome::Docked || outcome == Outcome::InOrbit;
}

inline std::string_view name_of(Outcome outcome) {
    return kOutcomeNames[static_cast<std::size_t>(outcome)];
}

struct Summary {
    Outcome outcome = Outcome::Aborted;
    std::vector<CrashReason> reasons;
    double time_s = 0;
    double x_m = 0;
    double vx_mps = 0;
    double vy_mps = 0;
    double tilt_deg = 0;
    std::optional<int> pad;
    int multiplier = 0;
    double fuel_used_kg = 0;
    double fuel_fraction = 0;
    std::int64_t score = 0;
    std::optional<double> target_speed_mps;  ///< Relative to the target, if the flight ended by meeting it.
    std::string pilot_trouble;               ///< What the pilot said if the flight did not land, or how it failed.
    bool has_missed_goal = false;            ///< It landed, docked or reached orbit, but was flown for something else.
    std::optional<double> periapsis_m{};     ///< Over y = 0, if it ended in orbit, as is the next.
    std::optional<double> apoapsis_m{};
    std::optional<double> stroke_m{};  ///< The greater of the two, if it touched down on legs.
    Outcome goal = Outcome::Landed;

    /// Whether the flight did what it was flown for.
    bool succeeded() const { return is_success(outcome) && !has_missed_goal; }
};

/// What the flight is flown for. Any other end is a failure, even a good landing.
inline Outcome goal_of(const Scenario& scenario) {
    return scenario.target.y_m ? Outcome::Docked : (scenario.goal.periapsis_m ? Outcome::InOrbit : Outcome::Landed);
}

inline bool misses_goal(const Scenario& scenario, Outcome outcome) {
    return is_success(outcome) && outcome != goal_of(scenario);
}

/// Sets the goal, and whether it was missed. A flight that should have landed on its way, and did not, scores 0.
inline void compare_with_goal(const Scenario& scenario, Summary& summary) {
    summary.goal = goal_of(scenario);
    summary.has_missed_goal =
        misses_goal(scenario, summary.outcome) || (is_success(summary.outcome) && summary.score == 0);
}

/// The pad that a flight ended on, or else the one that it `aimed_for`, or else the nearest. None if there are no pads.
std::optional<int> pad_of_ending(const Terrain& terrain, const Summary& summary, std::optional<int> aimed_for);

/// What the other lander of a two-player game has done to this one.
struct Interference {
    bool has_collided = false;
    std::optional<int> taken_pad;  ///< It stands there, so to come down on that pad is a crash.
};

/// The whole verdict on a flight that stops at this state. One that nothing has ended has the outcome `otherwise`.
Summary judge_flight(const Scenario& scenario, const State& state, Outcome otherwise, const Interference& other);

/// The same for a lander that flies alone.
Summary summarize(const Scenario& scenario, const State& state, Outcome otherwise);

}  // namespace lander

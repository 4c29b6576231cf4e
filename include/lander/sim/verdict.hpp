// The rules of the game: landed or crashed, why, and the score.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "lander/sim/state.hpp"

namespace lander {

/// Collision and PadTaken come from another lander, so only judge_flight gives them.
enum class CrashReason {
    VerticalSpeed,
    HorizontalSpeed,
    Tilt,
    OffPad,
    Hull,
    Collision,
    PadTaken,
    DockingSpeed,
    Stroke,
    DockingAngle
};
inline constexpr CrashReason kLastCrashReason = CrashReason::DockingAngle;

std::string_view name_of(CrashReason reason);

struct Verdict {
    std::vector<CrashReason> reasons;
    std::optional<int> pad;  ///< The one under both feet, if any; also after a crash.

    bool landed() const { return reasons.empty(); }
};

/// For a state that has ended.
Verdict judge(const Scenario& scenario, const State& state);

/// A landing's points, before the pad's multiplier.
struct ScoreParts {
    double fuel = 0;
    double vertical = 0;
    double horizontal = 0;

    /// Rounded, and at least 1.
    std::int64_t total(int multiplier) const;
};

ScoreParts score_parts(const Limits& limits, const glm::dvec2& touchdown_mps, double fuel_fraction);

/// A docking is scored as a landing on a 1x pad, with its one speed and limit in the place of both. Its fuel counts as
/// a share of what it started with, since most of the tank has gone on reaching orbit.
ScoreParts docking_score_parts(const Scenario& scenario, double speed_mps, double fuel_fraction);

/// An orbit earns its points for fuel left, and for how near each apsis is to the goal's, in the place of the speeds.
ScoreParts orbit_score_parts(const OrbitGoal& goal, double periapsis_m, double apoapsis_m, double fuel_fraction);

}  // namespace lander

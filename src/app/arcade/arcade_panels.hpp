// What the arcade game shows between its flights.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/arcade/arcade_run.hpp"
#include "app/arcade/high_scores.hpp"
#include "app/hud/canvas.hpp"
#include "app/input/hints.hpp"
#include "app/panels/panel_report.hpp"

namespace lander {

inline constexpr const char* kArcadeRules =
    "One tank for the whole game. Each landing takes you to harder ground. Gentle ones win fuel, a crash loses some, "
    "and narrow pads multiply your points.";

struct ArcadeDebrief {
    ArcadeAward award;
    std::vector<std::string> remarks;
    std::optional<std::size_t> place;  ///< In the high scores, once the game is over.
};

/// How a landing could have had a better grade; empty if it has the best.
std::string better_grade_text(const LandingGrade& grade, const Summary& summary);
/// Such as "1250 points, 7 landings".
std::string run_text(std::int64_t score, std::int64_t landings);

/// The grade of the last flight, or once the game is over, the high scores.
void draw_arcade_debrief(const Canvas& canvas, const ArcadeRun& run, const ArcadeDebrief& debrief,
                         const HighScores& high_scores, const Hints& hints, PanelReport& report);

}  // namespace lander

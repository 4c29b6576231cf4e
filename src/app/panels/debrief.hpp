// After a flight: the verdict, what cost points, and the medal.
#pragma once

#include "app/hud/canvas.hpp"
#include "app/input/bindings.hpp"
#include "lander/analysis/fuel_comparison.hpp"
#include "lander/io/mission.hpp"
#include "lander/io/score_book.hpp"

namespace lander {

struct PointLoss {
    std::string cause;
    std::int64_t points = 0;
};

/// What a landing lost against a perfect one on the best pad with all the fuel it began with. The dearest comes first.
std::vector<PointLoss> point_losses(const Summary& summary, const Scenario& scenario);

struct MissionResult {
    Mission mission;
    Aid aid = Aid::Unaided;
    std::int64_t earlier_best = 0;  ///< Of its kind.
};

struct DebriefState {
    bool spreadsheet_csv = false;  ///< Save with semicolons and decimal commas.
    std::string log;               ///< Where the flight's files went.
    std::string report;
    std::optional<MissionResult> result;
    std::optional<FuelComparison> fuel;
    double covered_share = 0.3;  ///< How far down the picture it reached when last drawn.
};

/// Returns what a button asks for.
std::optional<Action> draw_debrief(const Canvas& canvas, const Summary& summary, const Scenario& scenario,
                                   DebriefState& state);

/// Begins the ImGui window at the top of the clear area. End it with ImGui::End.
void begin_debrief(const Canvas& canvas);

}  // namespace lander

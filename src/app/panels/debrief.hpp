// After a flight: the verdict, what cost points, and the medal.
#pragma once

#include "app/hud/canvas.hpp"
#include "app/panels/panel_report.hpp"
#include "app/session/mission_attempt.hpp"
#include "lander/analysis/fuel_comparison.hpp"
#include "lander/flight/duel.hpp"

namespace lander {

struct PointLoss {
    std::string cause;
    std::int64_t points = 0;
};

/// What a landing lost against a perfect one on the best pad with all the fuel it began with. The dearest comes first.
std::vector<PointLoss> point_losses(const Summary& summary, const Scenario& scenario);

inline constexpr double kDebriefDelay_s = 0.7;  // lets the touchdown be seen

/// What a debrief shows besides the summary.
struct DebriefDetails {
    std::string log;  ///< Where the flight's files went.
    std::string report;
    std::optional<MissionResult> result;
    std::optional<FuelComparison> fuel;
};

/// `spreadsheet_csv` is its tick box: whether to save with semicolons and decimal commas.
void draw_debrief(const Canvas& canvas, const Summary& summary, const Scenario& scenario, const DebriefDetails& details,
                  bool spreadsheet_csv, PanelReport& report);

/// "Player 1 wins", or "A draw".
std::string result_text(const Duel& duel);
/// `wins` counts each player's rounds so far.
void draw_duel_debrief(const Canvas& canvas, const Duel& duel, const std::array<int, 2>& wins, PanelReport& report);

}  // namespace lander

// After a flight: the verdict, what cost points, and the medal.
#pragma once

#include "app/hud/canvas.hpp"
#include "app/input/hints.hpp"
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

/// What a debrief shows besides the summary.
struct DebriefDetails {
    std::vector<std::string> advice;
    std::optional<FuelComparison> fuel;
    std::string log;  ///< Where the flight's files went.
    std::string report;
    bool has_succeeded = false;
    bool is_mission = false;
    std::optional<MissionResult> result;  ///< None for a retry of a mission's last seconds.

    /// What most players want next: to go on after a success, and otherwise to try again.
    Action next_step() const;
};

/// For a flight that has ended. What belongs to a mission is left to the caller.
DebriefDetails debrief_of(const Flight& flight);

void draw_debrief(const Canvas& canvas, const Flight& flight, const DebriefDetails& details, const Hints& hints,
                  PanelReport& report);

// The frame of any debrief. `aside` stands at the right of its headline.
void begin_debrief(const Canvas& canvas, const std::string& headline, Color color, const std::string& aside);
void end_debrief(const Canvas& canvas, PanelReport& report);
/// A row of buttons, each with the key that does the same.
void draw_action_buttons(const Canvas& canvas, const Hints& hints, const std::vector<Hint>& buttons,
                         PanelReport& report);

/// "Player 1 wins", or "A draw".
std::string result_text(const Duel& duel);
/// `wins` counts each player's rounds so far.
void draw_duel_debrief(const Canvas& canvas, const Duel& duel, const std::array<int, 2>& wins, const Hints& hints,
                       PanelReport& report);

}  // namespace lander

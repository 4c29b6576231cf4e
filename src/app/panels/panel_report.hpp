// What the panels found out as they were drawn. Dear ImGui tells of a click only while its widget is being drawn, and
// drawing changes nothing, so the click is written here for the next update.
#pragma once

#include <optional>

#include "app/input/bindings.hpp"
#include "lander/sim/faults.hpp"

namespace lander {

struct PanelReport {
    std::optional<Action> action;  ///< Of a button that does what a key does.

    // How far these reached into the picture, in picture heights. The camera keeps the lander clear of them.
    std::optional<double> start_card_share;
    std::optional<double> debrief_share;

    std::optional<bool> tunes_yaw;
    std::optional<bool> shows_phase_plane;
    std::optional<PdGains> gains;

    std::optional<Faults> fault_sizes;
    std::optional<FaultEvent::Kind> fault_set_off;

    std::optional<double> pointed_time_s;  ///< Under the mouse, on a debrief's chart.
    std::optional<double> seek_s;
    std::optional<double> replay_speed;
    bool is_scrubbing = false;  ///< A replay's bar or chart is being held.
};

}  // namespace lander

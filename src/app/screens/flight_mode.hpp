// The modes that a flight on the screen goes through, for one player or two.
#pragma once

namespace lander {

enum class FlightMode {
    Waiting,        ///< Under its start card.
    WaitingPaused,  ///< The same, and it will be paused once the card has gone.
    Flying,
    Paused,
    Ended,  ///< The touchdown or the crash is being seen.
    Debrief
};

enum class FlightEvent { Start, TogglePause, End, DebriefDue, Restart };

/// An event that means nothing in a mode leaves it as it is.
FlightMode next_mode(FlightMode mode, FlightEvent event);

constexpr bool is_waiting(FlightMode mode) {
    return mode == FlightMode::Waiting || mode == FlightMode::WaitingPaused;
}

constexpr bool is_paused(FlightMode mode) {
    return mode == FlightMode::Paused || mode == FlightMode::WaitingPaused;
}

/// Whether time passes: for the flight, or after it for the dust and debris.
constexpr bool is_running(FlightMode mode) {
    return !is_waiting(mode) && !is_paused(mode);
}

}  // namespace lander

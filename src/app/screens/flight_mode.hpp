// The modes that a flight on the screen goes through, for one player or two.
#pragma once

#include "app/input/hints.hpp"
#include "app/input/input.hpp"
#include "app/panels/panel_report.hpp"
#include "app/view/flight_view.hpp"

namespace lander {

enum class FlightMode {
    Waiting,  ///< Under its start card.
    Countdown,
    Flying,
    Paused,
    Ended,  ///< The touchdown or the crash is being seen.
    Debrief,
    Aftermath  ///< The debrief has been closed.
};

enum class FlightEvent { Start, TogglePause, Resume, Close, End, DebriefDue, Restart };

/// An event that means nothing in a mode leaves it as it is.
FlightMode next_mode(FlightMode mode, FlightEvent event);

/// The mode, with the keys and the clock that move it on.
class FlightProgress {
public:
    explicit FlightProgress(FlightMode mode) : mode_(mode) {}

    bool is(FlightMode mode) const { return mode_ == mode; }
    /// Whether time passes: for the flight, or after it for the dust and debris.
    bool is_running() const;
    /// Whether Close would do anything.
    bool has_something_open() const { return next_mode(mode_, FlightEvent::Close) != mode_; }
    /// How long it has been in this mode, not counting time under the menu.
    double time_in_mode_s() const { return time_in_mode_s_; }

    void on(FlightEvent event);
    /// True if the action starts, pauses or reopens something, and so should do nothing else.
    bool take(Action action, const Hints& hints);
    /// Call it every frame, before the flight moves.
    void update(const Intent& intent, double elapsed_s, bool frozen);
    /// Adds the pause and the countdown.
    void show_in(FlightView& view, const Hints& hints) const;

private:
    FlightMode mode_;
    double time_in_mode_s_ = 0;
    unsigned last_touched_ = kEveryTouch;
};

/// How far the start card and the debrief reach into the picture, in its heights. Each is a guess until it is drawn.
struct PanelShares {
    double start_card = 0;
    double debrief = 0;

    void take(const PanelReport& report);
    /// Marks the one that this mode shows, if any.
    void cover(Covered& covered, const FlightProgress& progress) const;
};

}  // namespace lander

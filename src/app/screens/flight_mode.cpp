#include "app/screens/flight_mode.hpp"

namespace lander {

FlightMode next_mode(FlightMode mode, FlightEvent event) {
    using enum FlightMode;
    switch (event) {
        case FlightEvent::Start:
            if (mode == Waiting) return Flying;
            if (mode == WaitingPaused) return Paused;
            break;
        case FlightEvent::TogglePause:
            if (mode == Flying) return Paused;
            if (mode == Paused) return Flying;
            if (mode == Waiting) return WaitingPaused;
            if (mode == WaitingPaused) return Waiting;
            break;
        case FlightEvent::End:
            if (mode == Flying) return Ended;
            break;
        case FlightEvent::DebriefDue:
            if (mode == Ended) return Debrief;
            break;
        case FlightEvent::Restart: return is_waiting(mode) ? Waiting : Flying;
    }
    return mode;
}

}  // namespace lander

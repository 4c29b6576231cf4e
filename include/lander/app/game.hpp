// The window's main loop. Both functions throw InputError, NoDisplay, or std::runtime_error when there is no
// OpenGL 3.3.
#pragma once

#include "lander/app/session.hpp"
#include "lander/app/window.hpp"
#include "lander/app/window_options.hpp"
#include "lander/io/stored_flight.hpp"

namespace lander {

/// Returns the flight's outcome if the window closed because it ended, and otherwise Aborted.
Outcome play(SessionOptions session, const WindowOptions& options);

/// The flight must have its record. `session` is for "Fly from here".
void play_replay(StoredFlight flight, SessionOptions session, const WindowOptions& options);

}  // namespace lander

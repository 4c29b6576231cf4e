// The window's main loop.
#pragma once

#include "app/platform/desktop/window.hpp"
#include "app/session/session.hpp"
#include "app/window_options.hpp"
#include "lander/io/stored_flight.hpp"

namespace lander {

/// Opens on the session's flight, or on `replay`, which must have its record. Returns the flight's outcome if the
/// window closed because it ended, and otherwise Aborted. Throws InputError, NoDisplay, or std::runtime_error when
/// there is no OpenGL 3.3.
Summary play(SessionOptions session, const WindowOptions& options, std::optional<StoredFlight> replay = {});

}  // namespace lander

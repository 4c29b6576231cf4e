// The window's main loop.
#pragma once

#include "lander/app/session.hpp"
#include "lander/app/window.hpp"
#include "lander/app/window_options.hpp"

namespace lander {

/// Returns the flight's outcome if the window closed because it ended, and otherwise Aborted. Throws InputError,
/// NoDisplay, or std::runtime_error when there is no OpenGL 3.3.
Outcome play(SessionOptions session, const WindowOptions& options);

}  // namespace lander

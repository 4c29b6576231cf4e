// Opens a file that was dropped on the window.
#pragma once

#include "app/screens/screen.hpp"

namespace lander {

/// A terrain or a scenario starts a flight, and a log or its record a replay. Throws InputError.
void open_dropped_file(Host& host, const Path& path);

}  // namespace lander

// The options that start a game, which a command line and a page's address both give.
#pragma once

#include "app/session/session.hpp"
#include "cli/commands/commands.hpp"

namespace lander {

struct WindowSetup {
    SessionOptions session;
    WindowOptions window;
};

void add_window_options(Options& options, CommonOptions& common);
/// Once they have been read. Throws InputError, as does the next.
WindowSetup window_setup_of(const CommonOptions& common);
/// For where nothing can be shown: an autopilot takes a person's place.
FlightOptions with_autopilot(FlightOptions options);

}  // namespace lander

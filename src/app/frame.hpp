// One frame of the game: update, then draw. Whatever loop the platform has calls this, and it never waits.
#pragma once

#include "app/display.hpp"
#include "app/game.hpp"
#include "app/platform/platform.hpp"

namespace lander {

/// `elapsed_s` is the wall time since the last frame. Go on calling it until Game::ending() has a value. Returns
/// the view that it drew, or would have.
FlightView frame(Game& game, Display& display, Platform& platform, double elapsed_s);

}  // namespace lander

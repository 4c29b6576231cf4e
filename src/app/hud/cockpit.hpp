// The commander's window and instruments, in place of the usual HUD.
#pragma once

#include "app/hud/scene_signs.hpp"

namespace lander {

/// The part of the canvas that the scene is drawn in. The instruments have the rest.
Box cockpit_picture_box(const Canvas& canvas);

/// `view` is as the navigator has it.
void draw_cockpit(const Canvas& canvas, const FlightView& view, const Pane& pane);

/// The ball, the cross-pointers, the tapes, the computer's display and the lights.
void draw_cockpit_instruments(const Canvas& canvas, const Box& box, const FlightView& view, const Pane& pane);

}  // namespace lander

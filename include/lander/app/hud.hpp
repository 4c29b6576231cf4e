// The instrument panel: lays the instruments out down both sides of the picture.
#pragma once

#include "lander/app/canvas.hpp"
#include "lander/app/flight_view.hpp"
#include "lander/render/viewpoint.hpp"

namespace lander {

/// The renderer fills these in, which spares it shading the ground behind them.
std::array<Box, 5> hud_panels(const Canvas& canvas);

void draw_hud(const Canvas& canvas, const FlightView& view, const Viewpoint& viewpoint);

/// Between the two columns of instruments.
Box clear_area(const Canvas& canvas);

/// 1:05.3, or 1:23:05 past an hour.
std::string clock_text(double time_s);

}  // namespace lander

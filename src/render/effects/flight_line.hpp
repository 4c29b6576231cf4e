// The line on the ground under the flight plane, which is the only ground that can be hit, and a plumb line down to it.
#pragma once

#include "render/effects/strokes.hpp"

namespace lander {

/// Empty unless the scene asks for it. It shows faintly through whatever ground stands in front of it.
Strokes flight_line_strokes(const Stage& stage);

void add_plumb_line(Strokes& strokes, const Stage& stage);

}  // namespace lander

// Lines and signs that are the same size at any distance: the map's orbits, and a marker for a distant target.
#pragma once

#include "render/effects/strokes.hpp"

namespace lander {

/// To be drawn over everything but the lander. None on a flat world.
Strokes map_sign_strokes(const Stage& stage);

}  // namespace lander

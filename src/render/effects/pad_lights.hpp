// The lamps along both sides of each pad.
#pragma once

#include "render/effects/strokes.hpp"

namespace lander {

void add_pad_lights(Strokes& strokes, const Stage& stage);

}  // namespace lander

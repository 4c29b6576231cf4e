// Lines in the flight plane: where the lander has been, and where it is going.
#pragma once

#include "render/effects/strokes.hpp"

namespace lander {

/// Coloured by speed.
void add_trail(Strokes& strokes, const Stage& stage);
/// The scene's `paths`.
void add_paths(Strokes& strokes, const Stage& stage);

}  // namespace lander

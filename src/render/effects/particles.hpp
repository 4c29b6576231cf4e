// What the lander throws off: thruster puffs, dust, sparks and debris. Each is a function of the scene alone, with no
// memory, so any moment of any flight can be drawn by itself.
#pragma once

#include "render/effects/strokes.hpp"

namespace lander {

/// The puffs, the dust, and after a crash the explosion.
void add_particles(Strokes& strokes, const Stage& stage);

/// From body axes to the view's straight axes.
struct Placement {
    glm::dvec3 origin_m;
    glm::dmat3 axes;
};

/// Where one of the model's parts has tumbled to since the crash.
Placement debris_placement(const Stage& stage, std::size_t part);

}  // namespace lander

// Dust, puffs, sparks, debris, lights and the trail. Each is a function of the scene alone, with no memory, so any
// moment of any flight can be drawn by itself.
#pragma once

#include "render/effects/strokes.hpp"

namespace lander {

/// What belongs to one lander: its trail, paths, puffs, dust and explosion.
std::vector<Stroke> effect_strokes(const Stage& stage);
std::vector<Stroke> pad_light_strokes(const Stage& stage);

/// From body axes to the scene.
struct Placement {
    glm::dvec3 origin_m;
    glm::dmat3 axes;
};

/// Where one of the model's parts has tumbled to since the crash.
Placement debris_placement(const Stage& stage, std::size_t part);

}  // namespace lander

// Where the Sun stands. Over a round world it is fixed among the stars, so there is a day side and a night side.
#pragma once

#include "lander/sim/scenario.hpp"
#include "render/view/curvature.hpp"

namespace lander {

/// The sky's own axes are the local ones at the pad that matters most, where it is morning.
Curvature sky_frame(const Scenario& scenario);

/// Towards the Sun and the Earth, in the sky's axes.
glm::dvec3 sun_in(const Curvature& sky);
glm::dvec3 earth_in(const Curvature& sky);

/// Towards the Sun, in the local axes of a place.
glm::dvec3 sun_at(const Curvature& sky, double x_m, double z_m);

}  // namespace lander

// Where the Sun stands. Over a round world it is fixed among the stars, so there is a day side and a night side.
#pragma once

#include <glm/geometric.hpp>

#include "lander/sim/scenario.hpp"
#include "render/view/curvature.hpp"

namespace lander {

// Over a flat world, a ray towards the Sun goes this far along +X, and this far up, for each metre along +Z. That is
// 20° up, behind the side camera's right shoulder. Lower, or more along the flight line, most pads would be in shadow.
inline constexpr double kSunAcross = 0.9;
inline constexpr double kSunRise = 0.49;

/// Over a flat world.
inline glm::dvec3 toward_sun() {
    return glm::normalize(glm::dvec3(kSunAcross, kSunRise, 1));
}

/// The sky's axes. They are the local ones at the chosen pad, or else the pad nearest the start, where it is morning.
Curvature sky_frame(const Scenario& scenario);

/// Towards the Sun and the Earth, in the sky's axes.
glm::dvec3 sun_in(const Curvature& sky);
glm::dvec3 earth_in(const Curvature& sky);

/// Towards the Sun, in the local axes of a place.
glm::dvec3 sun_at(const Curvature& sky, double x_m, double z_m);

}  // namespace lander

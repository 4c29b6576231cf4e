// The eye of the lander's commander. No OpenGL.
#pragma once

#include "render/scene.hpp"
#include "render/view/viewpoint.hpp"

namespace lander {

/// The picture's middle is this far below the lander's forward axis, and so reads this on the landing-point scale.
inline constexpr double kCockpitDepression_rad = radians(33);
inline constexpr double kCockpitTanHalfField = 0.9;  // 84° from the bottom of the picture to the top

/// On the way to a target, the commander looks up through the docking window.
bool looks_through_hatch(const Scene& scene);

/// The way along x, 1 or -1, in which there is most to see. It keeps `side` unless that has become useless.
double cockpit_side(const Scene& scene, double side);

/// Without its size and curvature.
Viewpoint cockpit_viewpoint(const Scene& scene, double side);

/// How far a way in the scene is below the plane of the lander's deck: what the landing-point scale reads.
double landing_point_angle_rad(const State& state, const glm::dvec3& way);

}  // namespace lander

// What the orbit, overhead and chase cameras would show of a scene, before any drag, zoom or easing. No OpenGL.
#pragma once

#include "render/scene.hpp"
#include "render/view/curvature.hpp"

namespace lander {

/// The straight axes that a scene is drawn in.
Curvature curvature_at_lander(const Scene& scene);

/// Where the lander is heading: the rendezvous target, the target pad, or else the ground a few seconds ahead.
struct Destination {
    glm::dvec2 gap_m{0};  ///< From the lander, in straight axes.
    bool is_target = false;
};
Destination destination_of(const Scene& scene);

/// The members mean what they do in CameraRig.
struct Framing {
    double radius_m = 0;
    glm::dvec2 focus{0};
    double azimuth_rad = 0;
    double elevation_rad = 0;
    glm::dvec2 shift{0};
};

Framing orbit_framing(const Scene& scene, const Destination& destination);
// `room` is half the width and half the height of what the instruments leave of the picture, in view radii.
Framing overhead_framing(const Scene& scene, const Destination& destination, const glm::dvec2& room);
/// `side` is 1 to look towards +X, and -1 towards -X.
Framing chase_framing(const Scene& scene, const Destination& destination, const glm::dvec2& room, double side);

/// The way that the lander has to go, 1 or -1. While that is unclear it stays `last_side`.
double chase_side(const Scene& scene, const Destination& destination, double last_side);

}  // namespace lander

// A camera's place relative to the lander, in terms that blend well from one camera to another. No OpenGL.
#pragma once

#include "render/view/viewpoint.hpp"

namespace lander {

inline constexpr double kStraightDown_rad = kPi / 2;

/// A view radius is half the height of the picture, at the lander's distance.
struct CameraRig {
    glm::dvec2 focus{0};     ///< What it looks at: from the lander, in view radii.
    double log_radius = 0;   ///< Of the view radius in metres, so that a zoom runs at an even pace.
    double azimuth_rad = 0;  ///< 0 is side-on, from +Z.
    double elevation_rad = 0;
    glm::dvec2 shift{0};   ///< How far right and up the picture everything is moved, in view radii.
    double roll_rad = 0;   ///< Of the whole rig, about Z.
    double map_share = 0;  ///< As in Viewpoint.

    CameraRig toward(const CameraRig& goal, double share) const;
    /// Gives the eye, its axes and its lens. `lift_rad` is added to the elevation.
    Viewpoint viewpoint(const glm::dvec3& lander_m, double lift_rad) const;
};

}  // namespace lander

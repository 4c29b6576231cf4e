// From the scene's coordinates to straight axes. On a round world the scene's x and z are arc lengths, a longitude and
// a latitude with the flight line as the equator, and y is a height. On a flat one nothing changes. No OpenGL.
#pragma once

#include <glm/mat3x3.hpp>
#include <glm/vec3.hpp>

namespace lander {

// A flat world is drawn flat only near the lander. Further off it curves away as the Moon would, so that it ends in a
// horizon and not in an edge. `curved` in common.glsl draws it so.
inline constexpr double kFlatRange_m = 4000;
inline constexpr double kMoonRadius_m = 1738090;

/// How far a flat world has curved down, at a distance from the lander.
double horizon_drop_m(double distance_m);

struct Box3 {
    glm::dvec3 low_m{0};
    glm::dvec3 high_m{0};
};

/// From a place to the nearest part of a box, in plan.
double level_distance_m(const Box3& box, const glm::dvec3& from_m);

struct Curvature {
    double radius_m = 0;  ///< 0 is flat.
    double x_m = 0;       ///< The straight axes are the local ones at this x, so points above it stay put.

    bool operator==(const Curvature&) const = default;
    bool is_round() const { return radius_m > 0; }
    glm::dvec3 center_m() const { return {x_m, -radius_m, 0}; }
    /// How far round a place is, the short way.
    double longitude_rad(double at_x_m) const;

    /// From the scene to straight axes.
    glm::dvec3 bent(const glm::dvec3& scene_m) const;
    /// And back, to within half a lap of `x_m`.
    glm::dvec3 unbent(const glm::dvec3& straight_m) const;
    /// A box in straight axes that holds all of one in the scene, which may span an eighth of a lap at most.
    Box3 bent(const Box3& scene_box) const;
    /// The local axes at a place: along x, up, and along z.
    glm::dmat3 axes_at(double at_x_m, double at_z_m = 0) const;
};

}  // namespace lander

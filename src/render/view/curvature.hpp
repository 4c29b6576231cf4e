// From the scene's coordinates to straight axes. On a round world the scene's x and z are arc lengths, a longitude and
// a latitude with the flight line as the equator, and y is a height. On a flat one nothing changes. No OpenGL.
#pragma once

#include <glm/mat3x3.hpp>
#include <glm/vec3.hpp>

namespace lander {

struct Box3 {
    glm::dvec3 low_m{0};
    glm::dvec3 high_m{0};
};

struct Curvature {
    double radius_m = 0;  ///< 0 is flat.
    double x_m = 0;       ///< The straight axes are the local ones here, and points straight above it stay put.

    bool operator==(const Curvature&) const = default;
    bool is_round() const { return radius_m > 0; }
    glm::dvec3 center_m() const { return {x_m, -radius_m, 0}; }
    /// How far round a place is, the short way.
    double longitude_rad(double at_x_m) const;

    glm::dvec3 bent(const glm::dvec3& scene_m) const;
    /// Its x is within half a lap of `x_m`.
    glm::dvec3 unbent(const glm::dvec3& straight_m) const;
    /// Holds all of a box in the scene that spans no more than an eighth of a lap.
    Box3 bent(const Box3& scene_box) const;
    /// Along x, up and along z at a place.
    glm::dmat3 axes_at(double at_x_m, double at_z_m = 0) const;
};

}  // namespace lander

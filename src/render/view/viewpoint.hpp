// Where the eye is and what it sees. Positions stay in doubles until the eye has been subtracted, because a float
// steps by 12 cm at the Moon's radius.
#pragma once

#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include "render/math.hpp"
#include "render/view/curvature.hpp"

namespace lander {

inline constexpr double kTanHalfFieldOfView = 0.41421356;  // 45° from the bottom of the picture to the top

/// On the way to the map camera, the map's signs start to show at this share of the way. Chosen by eye.
inline constexpr double kMapShowsFrom = 0.6;

/// The eye and its axes are in the straight axes of `curvature`, which are the lander's local ones.
struct Viewpoint {
    glm::dvec3 eye_m{0};
    glm::dvec3 right{1, 0, 0};
    glm::dvec3 up{0, 1, 0};
    glm::dvec3 forward{0, 0, -1};
    glm::dvec2 size_px{1280, 720};
    double near_m = 1;
    double tan_half_field = kTanHalfFieldOfView;
    Curvature curvature;
    double opaque_radius_m = 0;  ///< A round world hides what lies behind a sphere this large.
    double map_share = 0;        ///< 1 for the map camera, and between on the way to or from it.
    bool is_inside = false;      ///< The eye is in the cockpit.

    bool shows_map() const { return map_share > kMapShowsFrom; }
    double map_opacity() const { return smooth_step(kMapShowsFrom, 1.0, map_share); }

    /// The angle that a pixel covers at the middle of the picture.
    double pixel_rad() const { return 2 * tan_half_field / size_px.y; }

    /// A point in straight axes, as the shaders take it.
    glm::vec3 from_eye(const glm::dvec3& point_m) const { return point_m - eye_m; }
    /// From eye-relative world axes to clip space. There is no far plane.
    glm::mat4 view_projection() const;

    /// From a point of the scene, on any world, to pixels from the top left and the depth in metres. Behind the eye,
    /// the pixel only shows which way to look.
    glm::dvec3 project(const glm::dvec3& point_m) const;
    /// Whether a point of the scene is in the picture, and not behind the globe.
    bool sees(const glm::dvec3& point_m) const;
    /// Whether the globe hides a point that is given in straight axes.
    bool is_behind_globe(const glm::dvec3& point_m) const;
    /// Whether any of a box in straight axes is in the picture. It may say yes for one just outside.
    bool sees_box(const Box3& box) const;
};

}  // namespace lander

// Where the eye is and what it sees. Positions stay in doubles until the eye has been subtracted, because a float
// steps by 12 cm at the Moon's radius.
#pragma once

#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

namespace lander {

inline constexpr double kTanHalfFieldOfView = 0.41421356;  // 45° from the bottom of the picture to the top

struct Viewpoint {
    glm::dvec3 eye_m{0};
    glm::dvec3 right{1, 0, 0};
    glm::dvec3 up{0, 1, 0};
    glm::dvec3 forward{0, 0, -1};
    glm::dvec2 size_px{1280, 720};
    double near_m = 1;

    /// The angle that a pixel covers at the middle of the picture.
    double pixel_rad() const { return 2 * kTanHalfFieldOfView / size_px.y; }

    glm::vec3 from_eye(const glm::dvec3& point_m) const { return point_m - eye_m; }
    /// From eye-relative world axes to clip space. There is no far plane.
    glm::mat4 view_projection() const;

    /// Pixels from the top left, and the depth in metres. Behind the eye, the pixel only shows which way to look.
    glm::dvec3 project(const glm::dvec3& point_m) const;
    bool sees(const glm::dvec3& point_m) const;
    /// For an eye-relative box; may say yes for one just outside.
    bool sees_box(const glm::dvec3& low_m, const glm::dvec3& high_m) const;
};

}  // namespace lander

#include "render/view/viewpoint.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace lander {

glm::mat4 Viewpoint::view_projection() const {
    const glm::dvec3 x = right * (size_px.y / size_px.x / tan_half_field);
    const glm::dvec3 y = up / tan_half_field;
    constexpr double kJustInside = 1 - 4e-7;  // keeps the most distant ground from rounding past the far limit
    glm::dmat4 matrix(0);
    for (int axis = 0; axis < 3; ++axis) matrix[axis] = {x[axis], y[axis], forward[axis] * kJustInside, forward[axis]};
    matrix[3].z = -2 * near_m;
    return matrix;
}

glm::dvec3 Viewpoint::project(const glm::dvec3& point_m) const {
    const glm::dvec3 offset_m = curvature.bent(point_m) - eye_m;
    const double depth_m = glm::dot(offset_m, forward);
    constexpr double kLeastDepth_m = 1e-6;
    const double pixel_m = pixel_rad() * (depth_m > kLeastDepth_m ? depth_m : kLeastDepth_m);
    return {size_px.x / 2 + glm::dot(offset_m, right) / pixel_m, size_px.y / 2 - glm::dot(offset_m, up) / pixel_m,
            depth_m};
}

bool Viewpoint::sees(const glm::dvec3& point_m) const {
    const glm::dvec3 at = project(point_m);
    return at.z > near_m && at.x >= 0 && at.y >= 0 && at.x <= size_px.x && at.y <= size_px.y &&
           !is_behind_globe(curvature.bent(point_m));
}

bool Viewpoint::is_behind_globe(const glm::dvec3& point_m) const {
    if (opaque_radius_m <= 0) return false;
    const glm::dvec3 sight_m = point_m - eye_m;
    const glm::dvec3 center_m = curvature.center_m() - eye_m;
    // The share of the way along the line of sight at which it is nearest to the centre.
    const double nearest = glm::dot(center_m, sight_m) / glm::dot(sight_m, sight_m);
    return nearest > 0 && nearest < 1 && glm::distance(sight_m * nearest, center_m) < opaque_radius_m;
}

bool Viewpoint::sees_box(const Box3& box) const {
    const glm::dvec3 low_m = box.low_m - eye_m;
    const glm::dvec3 high_m = box.high_m - eye_m;
    const glm::dvec3 wide = forward * (tan_half_field * size_px.x / size_px.y);
    const glm::dvec3 tall = forward * tan_half_field;
    // The box is out of sight if it lies wholly outside one of the picture's four edges, or behind the eye.
    const std::array inward{wide + right, wide - right, tall + up, tall - up, forward};
    return std::all_of(inward.begin(), inward.end(), [&](const glm::dvec3& normal) {
        double furthest = 0;
        for (int axis = 0; axis < 3; ++axis) {
            furthest += std::max(normal[axis] * low_m[axis], normal[axis] * high_m[axis]);
        }
        return furthest >= 0;
    });
}

}  // namespace lander

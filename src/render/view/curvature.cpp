#include "render/view/curvature.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <initializer_list>

#include "render/math.hpp"

namespace lander {

double horizon_drop_m(double distance_m) {
    return square(std::max(0.0, distance_m - kFlatRange_m)) / (2 * kMoonRadius_m);
}

double level_distance_m(const Box3& box, const glm::dvec3& from_m) {
    return std::sqrt(square(distance_to_span(box.low_m.x - from_m.x, box.high_m.x - from_m.x)) +
                     square(distance_to_span(box.low_m.z - from_m.z, box.high_m.z - from_m.z)));
}

double Curvature::longitude_rad(double at_x_m) const {
    return is_round() ? wrap_signed(at_x_m - x_m, 2 * kPi * radius_m) / radius_m : 0;
}

glm::dmat3 Curvature::axes_at(double at_x_m, double at_z_m) const {
    if (!is_round()) return glm::dmat3(1);
    const SinCos round = sin_cos(longitude_rad(at_x_m));
    const SinCos aside = sin_cos(at_z_m / radius_m);
    return {{round.cos, -round.sin, 0},
            {round.sin * aside.cos, round.cos * aside.cos, aside.sin},
            {-round.sin * aside.sin, -round.cos * aside.sin, aside.cos}};
}

glm::dvec3 Curvature::bent(const glm::dvec3& scene_m) const {
    return is_round() ? center_m() + axes_at(scene_m.x, scene_m.z)[1] * (radius_m + scene_m.y) : scene_m;
}

glm::dvec3 Curvature::unbent(const glm::dvec3& straight_m) const {
    if (!is_round()) return straight_m;
    const glm::dvec3 out_m = straight_m - center_m();
    return {x_m + radius_m * std::atan2(out_m.x, out_m.y), glm::length(out_m) - radius_m,
            radius_m * std::atan2(out_m.z, std::hypot(out_m.x, out_m.y))};
}

Box3 Curvature::bent(const Box3& scene_box) const {
    if (!is_round()) return scene_box;
    const auto& [low_m, high_m] = scene_box;
    const glm::dvec3 first_m = bent(low_m);
    Box3 box{first_m, first_m};
    for (const double at_x_m : {low_m.x, high_m.x}) {
        for (const double at_z_m : {low_m.z, high_m.z}) {
            const glm::dvec3 up = axes_at(at_x_m, at_z_m)[1];
            for (const double y_m : {low_m.y, high_m.y}) {
                const glm::dvec3 corner_m = center_m() + up * (radius_m + y_m);
                box = {glm::min(box.low_m, corner_m), glm::max(box.high_m, corner_m)};
            }
        }
    }
    // The ground bulges between the corners, by the radius times an eighth of the square of the angle between them.
    const double bulge_m =
        (radius_m + high_m.y) * (square(high_m.x - low_m.x) + square(high_m.z - low_m.z)) / (8 * square(radius_m));
    return {box.low_m - bulge_m, box.high_m + bulge_m};
}

}  // namespace lander

#include "sim/ground/touches.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

namespace lander {
namespace {

constexpr double kDeepestShare = 0.02;  // of the lander's height: anything further in is behind some other face
constexpr double kFootShare = 0.1;      // of a leg: a peak that is this near the foot is left to the foot

struct Nearness {
    glm::dvec2 normal;
    double gap_m;
    double share;  ///< Of the way along the edge.
};

/// Of a point to the left-hand face of the edge a->b.
std::optional<Nearness> nearness(const glm::dvec2& point, const glm::dvec2& a, const glm::dvec2& b, double deepest_m,
                                 double reach_m) {
    constexpr double kSlackShare = 1e-9;
    const double length_m = glm::distance(a, b);
    if (length_m == 0) return std::nullopt;
    const glm::dvec2 along = (b - a) / length_m;
    const glm::dvec2 normal(-along.y, along.x);
    const double gap_m = glm::dot(point - a, normal);
    const double share = glm::dot(point - a, along) / length_m;
    if (gap_m < -deepest_m || gap_m > reach_m || share < -kSlackShare || share > 1 + kSlackShare) return std::nullopt;
    return Nearness{normal, std::max(gap_m, 0.0), share};
}

std::optional<int> foot_at(std::size_t corner) {
    return corner == kLeftFoot ? std::optional(0) : (corner == kRightFoot ? std::optional(1) : std::nullopt);
}

}  // namespace

void find_touches(const Terrain& terrain, const Vehicle& vehicle, const Pose& pose, const glm::dvec2& stroke_m,
                  double reach_m, std::vector<Touch>& touches) {
    touches.clear();
    const glm::dvec2& center_m = pose.center_m;
    const double radius_m = outline_radius_m(vehicle) + reach_m;
    if (center_m.y - radius_m > terrain.highest_m(center_m.x - radius_m, center_m.x + radius_m)) return;
    Outline corners = outline_of(vehicle);
    corners[kLeftFoot].y += stroke_m[0];
    corners[kRightFoot].y += stroke_m[1];
    for (glm::dvec2& corner : corners) corner = pose.to_world(corner);
    const double lowest_m = std::ranges::min(corners, {}, [](const glm::dvec2& corner) { return corner.y; }).y;
    const double deepest_m = kDeepestShare * vehicle.center_height_m + reach_m;

    const std::int64_t last = terrain.vertex_before(center_m.x + radius_m);
    for (std::int64_t number = terrain.vertex_before(center_m.x - radius_m); number <= last; ++number) {
        const glm::dvec2 a = vertex_m(terrain, number);
        const glm::dvec2 b = vertex_m(terrain, number + 1);
        if (std::max(a.y, b.y) < lowest_m - reach_m) continue;
        for (std::size_t i = 0; i < corners.size(); ++i) {
            if (const auto near = nearness(corners[i], a, b, deepest_m, reach_m))
                touches.push_back({corners[i] - center_m, near->normal, near->gap_m, foot_at(i)});
            // A peak against an edge of the outline, whose outside is on the left from the next corner back to this.
            const std::size_t next = (i + 1) % corners.size();
            const auto peak = nearness(a, corners[next], corners[i], deepest_m, reach_m);
            if (!peak || (foot_at(next) && peak->share < kFootShare) || (foot_at(i) && peak->share > 1 - kFootShare))
                continue;
            touches.push_back({a - center_m, -peak->normal, peak->gap_m, std::nullopt});
        }
    }
}

}  // namespace lander

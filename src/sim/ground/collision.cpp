#include "lander/sim/collision.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

#include "lander/sim/contact.hpp"

namespace lander {
namespace {

constexpr int kClosePassSamples = 64;  // over at most four radii, so none can step over a leg

double side_of(const glm::dvec2& point, const glm::dvec2& a, const glm::dvec2& b) {
    return (b.x - a.x) * (point.y - a.y) - (b.y - a.y) * (point.x - a.x);
}

/// Two outlines of one size cannot nest, so they overlap only where edges cross or their centres all but meet.
bool outlines_overlap(const Outline& outline, const Pose& first, const Pose& second) {
    const glm::dvec2& top_corner_m = outline[4];
    const double coincident_m = 0.1 * std::min(top_corner_m.x, top_corner_m.y);
    if (glm::distance(first.center_m, second.center_m) < coincident_m) return true;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const glm::dvec2 a = first.to_world(outline[i]);
        const glm::dvec2 b = first.to_world(outline[(i + 1) % outline.size()]);
        for (std::size_t k = 0; k < outline.size(); ++k) {
            const glm::dvec2 c = second.to_world(outline[k]);
            const glm::dvec2 d = second.to_world(outline[(k + 1) % outline.size()]);
            if (side_of(c, a, b) * side_of(d, a, b) < 0 && side_of(a, c, d) * side_of(b, c, d) < 0) return true;
        }
    }
    return false;
}

}  // namespace

bool landers_touch(const Scenario& scenario, const TickMotion& first, const TickMotion& second) {
    const auto travel_m = [](const TickMotion& motion) {
        return glm::dvec2(motion.to.downrange_m - motion.from.downrange_m,
                          motion.to.position_m.y - motion.from.position_m.y);
    };
    // The second lander as the first sees it: where it ends the tick, and the way back to where it began.
    const glm::dvec2 end_m(scenario.terrain->offset_m(first.to.position_m.x, second.to.position_m.x),
                           second.to.position_m.y - first.to.position_m.y);
    const glm::dvec2 back_m = travel_m(first) - travel_m(second);
    const double length_m = glm::length(back_m);
    const glm::dvec2 way = length_m > 0 ? back_m / length_m : glm::dvec2(1, 0);
    const double reach_m = 2 * outline_radius_m(scenario.vehicle);
    const double nearest_m = std::clamp(-glm::dot(end_m, way), 0.0, length_m);
    if (glm::length(end_m + way * nearest_m) > reach_m) return false;

    const Outline outline = outline_of(scenario.vehicle);
    const Pose still{{0, 0}, pose_of(first.to).angle};
    const SinCos angle = pose_of(second.to).angle;
    const double from_m = std::max(nearest_m - reach_m, 0.0);
    const double span_m = std::min(nearest_m + reach_m, length_m) - from_m;
    const int samples = 1 + static_cast<int>(kClosePassSamples * span_m / (2 * reach_m));
    for (int i = 0; i <= samples; ++i) {
        if (outlines_overlap(outline, still, {end_m + way * (from_m + span_m * i / samples), angle})) return true;
    }
    return false;
}

}  // namespace lander

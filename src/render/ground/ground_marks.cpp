#include "render/ground/ground_marks.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "render/ground/tile_sight.hpp"

namespace lander {
namespace {

/// `box` is from the place, as in the next two.
bool comes_within(const Box3& box, double reach_m, const Curvature& curvature) {
    if (curvature.is_round() && box.high_m.y < -curvature.radius_m) return false;  // the far side
    return level_distance_m(box, {0, 0, 0}) < reach_m;
}

/// As dust.frag has it: the grains fly nearly level.
bool may_hold_dust(const Box3& box, const Blast& blast, const Stage& stage) {
    constexpr double kSteepestFlight = 0.65;
    const double radius_m = stage.model.radius_m;
    const glm::dvec3 furthest_m = glm::max(-box.low_m, box.high_m);
    return comes_within(box, blast.reach_radii() * radius_m, stage.view.curvature) &&
           distance_to_span(box.low_m.y, box.high_m.y) <
               kSteepestFlight * (glm::length(glm::dvec2(furthest_m.x, furthest_m.z)) + radius_m / 2);
}

/// In the axes of the shadow map, which holds all of the lander.
bool may_hold_shadow(const Box3& box, const Stage& stage) {
    if (!stage.casts_shadow()) return false;
    const auto spans = [&](const glm::dvec3& axis, double from_radii, double to_radii) {
        const double middle_m = glm::dot(axis, box.low_m + box.high_m) / 2;
        const double half_m = glm::dot(glm::abs(axis), box.high_m - box.low_m) / 2;
        return middle_m + half_m > from_radii * stage.model.radius_m &&
               middle_m - half_m < to_radii * stage.model.radius_m;
    };
    const glm::dvec3 across = glm::normalize(glm::cross(glm::dvec3(0, 1, 0), stage.light));
    return spans(across, -1, 1) && spans(glm::cross(stage.light, across), -1, 1) &&
           spans(-stage.light, -1, kShadowReach_radii);
}

Mark mark_on(const Box3& scene_box, const Stage& stage) {
    constexpr double kRayReach_craters = 3.7;  // where the scorching of ground_scarred.frag ends
    const Curvature& curvature = stage.view.curvature;
    const Box3 box = curvature.bent(scene_box);
    const auto from = [&](const glm::dvec3& place_m) { return Box3{box.low_m - place_m, box.high_m - place_m}; };
    if (stage.scene.has_crater()) {
        const double reach_m = kRayReach_craters * kCrashCrater_radii * stage.model.radius_m;
        return comes_within(from(stage.lander_m), reach_m, curvature) ? Mark::Crater : Mark::None;
    }
    const bool has_shadow = may_hold_shadow(from(stage.lander_m), stage);
    if (stage.blast && may_hold_dust(from(curvature.bent(stage.blast->place_m)), *stage.blast, stage))
        return has_shadow ? Mark::DustAndShadow : Mark::Dust;
    return has_shadow ? Mark::Shadow : Mark::None;
}

}  // namespace

TileMarks marks_on(const GroundTile& tile, const Stage& stage) {
    TileMarks marks;
    marks.fill(Mark::None);
    if (mark_on(patches_box(tile, {0, 0}, kTilePatches), stage) == Mark::None) return marks;
    for (int k = 0; Mark & mark : marks) {
        mark = mark_on(patches_box(tile, {k % kTilePatches, k / kTilePatches}, 1), stage);
        ++k;
    }
    return marks;
}

}  // namespace lander

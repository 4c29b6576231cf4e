#include "lander/sim/contact.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <optional>

namespace lander {
namespace {

constexpr double kRounding_m = 1e-7;  // well above the error of a coordinate, and far below anything that matters

Contact part_at(std::size_t corner) {
    return corner == kLeftFoot || corner == kRightFoot ? Contact::Foot : Contact::Hull;
}

double cross(const glm::dvec2& a, const glm::dvec2& b) {
    return a.x * b.y - a.y * b.x;
}

/// The share of its path at which a point passes from the left of the edge a->b to its right.
std::optional<double> crossing(const glm::dvec2& from, const glm::dvec2& to, const glm::dvec2& a, const glm::dvec2& b) {
    const glm::dvec2 edge = b - a;
    const double after = cross(edge, to - a);
    if (after >= 0) return std::nullopt;
    const double before = cross(edge, from - a);
    const double slack = kRounding_m * glm::length(edge);
    if (before < -slack || before <= after) return std::nullopt;
    const double share = std::max(0.0, before / (before - after));
    const double along = glm::dot(from + (to - from) * share - a, edge);
    if (along < -slack || along > glm::dot(edge, edge) + slack) return std::nullopt;
    return share;
}

}  // namespace

glm::dvec2 Pose::to_world(const glm::dvec2& body_m) const {
    return center_m +
           glm::dvec2(body_m.x * angle.cos - body_m.y * angle.sin, body_m.x * angle.sin + body_m.y * angle.cos);
}

glm::dvec2 Pose::to_body(const glm::dvec2& world_m) const {
    const glm::dvec2 offset = world_m - center_m;
    return {offset.x * angle.cos + offset.y * angle.sin, offset.y * angle.cos - offset.x * angle.sin};
}

Pose pose_of(const State& state) {
    const glm::dvec3 axis = thrust_axis(state.attitude);
    const double in_plane = std::sqrt(square(axis.x) + square(axis.y));
    return {state.position_m, in_plane > 0 ? SinCos{-axis.x / in_plane, axis.y / in_plane} : SinCos{}};
}

Outline outline_of(const Vehicle& vehicle) {
    const double s = vehicle.foot_span_m / 2;
    const double h = vehicle.center_height_m;
    const double belly_m = -0.6 * h;  // clears low rocks between the feet
    return {{{-s, -h}, {-s / 2, belly_m}, {s / 2, belly_m}, {s, -h}, {s / 2, h}, {-s / 2, h}}};
}

std::array<glm::dvec2, 2> feet_m(const Vehicle& vehicle, const Pose& pose) {
    const Outline outline = outline_of(vehicle);
    return {pose.to_world(outline[kLeftFoot]), pose.to_world(outline[kRightFoot])};
}

double outline_radius_m(const Vehicle& vehicle) {
    return std::sqrt(square(vehicle.foot_span_m / 2) + square(vehicle.center_height_m));
}

Contact sweep(const Terrain& terrain, const Vehicle& vehicle, const Pose& from, const Pose& to) {
    const double radius_m = outline_radius_m(vehicle);
    const double left_m = std::min(from.center_m.x, to.center_m.x) - radius_m;
    const double right_m = std::max(from.center_m.x, to.center_m.x) + radius_m;
    const double lowest_m = std::min(from.center_m.y, to.center_m.y) - radius_m;
    if (lowest_m > terrain.highest_m(left_m, right_m)) return Contact::None;

    Contact first = Contact::None;
    double first_share = 2;  // later than any crossing, whose share is at most 1
    const auto note = [&](const std::optional<double>& share, Contact part) {
        if (!share || *share >= first_share) return;
        first = part;
        first_share = *share;
    };
    const Outline outline = outline_of(vehicle);
    const auto is_foot = [&](const glm::dvec2& body_m) {
        return std::min(glm::distance(body_m, outline[kLeftFoot]), glm::distance(body_m, outline[kRightFoot])) <
               10 * kRounding_m;
    };
    const std::int64_t last = terrain.vertex_before(right_m);
    for (std::int64_t number = terrain.vertex_before(left_m); number <= last; ++number) {
        const glm::dvec2 a = vertex_m(terrain, number);
        const glm::dvec2 b = vertex_m(terrain, number + 1);
        if (std::max(a.y, b.y) < lowest_m) continue;
        const glm::dvec2 a_before = from.to_body(a);
        const glm::dvec2 a_after = to.to_body(a);
        for (std::size_t i = 0; i < outline.size(); ++i) {
            note(crossing(from.to_world(outline[i]), to.to_world(outline[i]), a, b), part_at(i));
            // Seen from the lander, the terrain's vertex moves against each edge.
            if (const auto share = crossing(a_before, a_after, outline[(i + 1) % outline.size()], outline[i])) {
                note(share, is_foot(a_before + (a_after - a_before) * *share) ? Contact::Foot : Contact::Hull);
            }
        }
    }
    // Both tests take a turning corner to move straight, so it could slip past them. Check where it ends up too.
    return first != Contact::None ? first : overlap(terrain, vehicle, to);
}

Contact overlap(const Terrain& terrain, const Vehicle& vehicle, const Pose& pose) {
    const Outline outline = outline_of(vehicle);
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const glm::dvec2 corner = pose.to_world(outline[i]);
        if (corner.y + kRounding_m < terrain.height_m(corner.x)) return part_at(i);
    }
    const double radius_m = outline_radius_m(vehicle);
    const std::int64_t last = terrain.vertex_before(pose.center_m.x + radius_m);
    for (std::int64_t number = terrain.vertex_before(pose.center_m.x - radius_m) + 1; number <= last; ++number) {
        const glm::dvec2 top = vertex_m(terrain, number);
        // A peak can rise through an edge and hold none of the corners.
        for (std::size_t i = 0; i < outline.size(); ++i) {
            const glm::dvec2 a = pose.to_world(outline[i]);
            const glm::dvec2 b = pose.to_world(outline[(i + 1) % outline.size()]);
            const bool spans = (a.x > top.x) != (b.x > top.x);
            if (spans && a.y + (b.y - a.y) * (top.x - a.x) / (b.x - a.x) + kRounding_m < top.y) return Contact::Hull;
        }
    }
    return Contact::None;
}

}  // namespace lander

// The lander's outline in the flight plane, and where it meets the terrain.
#pragma once

#include <array>

#include "lander/sim/math.hpp"
#include "lander/sim/state.hpp"

namespace lander {

/// Where the outline is and how it is turned. Its x may lie outside the world's width.
struct Pose {
    glm::dvec2 center_m{0};
    SinCos angle;

    glm::dvec2 to_world(const glm::dvec2& body_m) const;
    glm::dvec2 to_body(const glm::dvec2& world_m) const;
};

Pose pose_of(const State& state);

/// Corners in body axes, counter-clockwise from the left foot.
using Outline = std::array<glm::dvec2, 6>;
inline constexpr std::size_t kLeftFoot = 0;
inline constexpr std::size_t kRightFoot = 3;
Outline outline_of(const Vehicle& vehicle);

inline glm::dvec2 vertex_m(const Terrain& terrain, std::int64_t number) {
    const TerrainPoint point = terrain.vertex(number);
    return {point.x_m, point.y_m};
}

/// The left and right foot in world axes.
std::array<glm::dvec2, 2> feet_m(const Vehicle& vehicle, const Pose& pose);

/// No part of the outline is further than this from the centre.
double outline_radius_m(const Vehicle& vehicle);

/// The part that first touches the terrain while the lander moves straight from one pose to the next.
Contact sweep(const Terrain& terrain, const Vehicle& vehicle, const Pose& from, const Pose& to);

/// The part that is inside the terrain, by more than rounding can explain.
Contact overlap(const Terrain& terrain, const Vehicle& vehicle, const Pose& pose);

}  // namespace lander

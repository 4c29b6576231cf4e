// The shapes of the ships, as triangles in body axes. No OpenGL.
#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <vector>

#include "lander/sim/scenario.hpp"

namespace lander {

struct ModelVertex {
    glm::vec3 position_m;
    glm::vec3 normal;
    glm::vec3 color;
    float shine;    ///< 0 is matt, and 1 a mirror.
    float crinkle;  ///< 1 for foil. Between 0 and 0.2 it is a skin of panels.
};

/// A run of triangles that flies off whole in a crash.
struct ModelPart {
    std::size_t first_vertex = 0;
    std::size_t vertex_count = 0;
    glm::vec3 center_m{0};
};

struct Nozzle {
    glm::vec3 position_m;
    glm::vec3 exhaust;  ///< The way the gas leaves.
};

struct ShipModel {
    std::vector<ModelVertex> vertices;
    std::vector<ModelPart> parts;
    std::vector<Nozzle> thrusters;
    glm::vec3 bell_m{0};  ///< The middle of the engine bell's mouth.
    float bell_radius_m = 0;
    float radius_m = 0;  ///< Of a sphere round all its parts.

    /// Those of its parts. Any after them are too slight to cast a shadow, or to be left after a crash.
    std::size_t solid_vertices() const { return parts.back().first_vertex + parts.back().vertex_count; }
};

/// A lunar module, built to the vehicle's size. The soles of the side footpads are where the physics has its feet.
ShipModel make_lander_model(const Vehicle& vehicle, const glm::dvec2& stroke_m = {0, 0});
ShipModel make_descent_stage(const Vehicle& vehicle, const glm::dvec2& stroke_m);

/// The same, except for an ascent stage, which has left its legs and descent stage behind.
ShipModel make_flown_model(const Scenario& scenario, const glm::dvec2& stroke_m = {0, 0});

inline constexpr double kCommandModuleLength_m = 11;

/// The rendezvous target. Its nose is along +Y, and just meets the lander when their origins are at the docking range.
ShipModel make_command_module(const Vehicle& lander);

}  // namespace lander

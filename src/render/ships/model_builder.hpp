// The few solids that the ships are made of.
#pragma once

#include <glm/vec2.hpp>

#include "render/ships/ship_model.hpp"

namespace lander {

struct Material {
    glm::vec3 color;
    float shine = 0;
    float crinkle = 0;
};

/// In order round a face.
using Corners = std::vector<glm::vec3>;

class ModelBuilder {
public:
    /// Flat and convex.
    void polygon(const Corners& corners, const Material& material);
    /// Flat faces between two rings with as many corners; the materials take turns.
    void wall(const Corners& from, const Corners& to, const std::vector<Material>& materials);
    /// A closed solid through the rings.
    void solid(const std::vector<Corners>& rings, const std::vector<Material>& materials);
    void box(const glm::vec3& center_m, const glm::vec3& half_size_m, const Material& material);
    /// A smooth surface of revolution; each point of the profile is (share of the way from `from` to `to`, radius).
    void turned(const glm::vec3& from_m, const glm::vec3& to_m, const std::vector<glm::vec2>& profile, int sides,
                const Material& material);
    void rod(const glm::vec3& from_m, const glm::vec3& to_m, float radius_m, const Material& material);

    /// Makes one part of all that has been added since the last.
    void end_part();

    ShipModel model;
};

}  // namespace lander

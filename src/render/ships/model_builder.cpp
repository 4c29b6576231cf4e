#include "render/ships/model_builder.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace lander {

// The shader turns each normal towards the eye, so no face needs a winding.
void ModelBuilder::polygon(const Corners& corners, const Material& material) {
    for (std::size_t i = 2; i < corners.size(); ++i) {
        const glm::vec3 area = glm::cross(corners[i - 1] - corners[0], corners[i] - corners[0]);
        if (glm::length(area) == 0) continue;
        for (const glm::vec3& corner : {corners[0], corners[i - 1], corners[i]}) {
            model.vertices.push_back({corner, glm::normalize(area), material.color, material.shine, material.crinkle});
        }
    }
}

void ModelBuilder::wall(const Corners& from, const Corners& to, const std::vector<Material>& materials) {
    for (std::size_t i = 0; i < from.size(); ++i) {
        const std::size_t next = (i + 1) % from.size();
        polygon({from[i], from[next], to[next], to[i]}, materials[i % materials.size()]);
    }
}

void ModelBuilder::solid(const std::vector<Corners>& rings, const std::vector<Material>& materials) {
    polygon(rings.front(), materials[0]);
    for (std::size_t i = 1; i < rings.size(); ++i) wall(rings[i - 1], rings[i], materials);
    polygon(rings.back(), materials[0]);
}

void ModelBuilder::box(const glm::vec3& center_m, const glm::vec3& half_size_m, const Material& material) {
    const auto ring = [&](float y) {
        Corners corners{{-1, y, -1}, {1, y, -1}, {1, y, 1}, {-1, y, 1}};
        for (glm::vec3& corner : corners) corner = center_m + corner * half_size_m;
        return corners;
    };
    solid({ring(-1), ring(1)}, {material});
}

void ModelBuilder::turned(const glm::vec3& from_m, const glm::vec3& to_m, const std::vector<glm::vec2>& profile,
                          int sides, const Material& material) {
    const float length_m = glm::distance(from_m, to_m);
    const glm::vec3 axis = (to_m - from_m) / length_m;
    // Two directions square to the axis, from whichever of z and x is well clear of it.
    const glm::vec3 u =
        glm::normalize(glm::cross(axis, std::abs(axis.z) < 0.9F ? glm::vec3(0, 0, 1) : glm::vec3(1, 0, 0)));
    const glm::vec3 v = glm::cross(axis, u);
    for (std::size_t i = 1; i < profile.size(); ++i) {
        const glm::vec2 slope = glm::normalize((profile[i] - profile[i - 1]) * glm::vec2(length_m, 1));
        const auto add = [&](std::size_t point, int side) {
            const float angle_rad =
                2 * std::numbers::pi_v<float> * static_cast<float>(side) / static_cast<float>(sides);
            const glm::vec3 out = u * std::cos(angle_rad) + v * std::sin(angle_rad);
            model.vertices.push_back({from_m + axis * (profile[point].x * length_m) + out * profile[point].y,
                                      out * slope.x - axis * slope.y, material.color, material.shine,
                                      material.crinkle});
        };
        for (int side = 0; side < sides; ++side) {
            add(i - 1, side);
            add(i - 1, side + 1);
            add(i, side + 1);
            add(i - 1, side);
            add(i, side + 1);
            add(i, side);
        }
    }
}

void ModelBuilder::rod(const glm::vec3& from_m, const glm::vec3& to_m, float radius_m, const Material& material) {
    constexpr int kSides = 5;  // a rod is too thin to show more
    turned(from_m, to_m, {{0, radius_m}, {1, radius_m}}, kSides, material);
}

void ModelBuilder::end_part() {
    ModelPart part;
    if (!model.parts.empty()) part.first_vertex = model.parts.back().first_vertex + model.parts.back().vertex_count;
    part.vertex_count = model.vertices.size() - part.first_vertex;
    for (std::size_t i = part.first_vertex; i < model.vertices.size(); ++i) {
        part.center_m += model.vertices[i].position_m / static_cast<float>(part.vertex_count);
        model.radius_m = std::max(model.radius_m, glm::length(model.vertices[i].position_m));
    }
    model.parts.push_back(part);
}

}  // namespace lander

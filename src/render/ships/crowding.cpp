#include "render/ships/crowding.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace lander {
namespace {

constexpr std::size_t kSide = kCrowdingCells;

/// Adds each triangle's area, in cells' faces, to the cells that it passes through.
std::vector<float> areas_in_cells(const ShipModel& model) {
    std::vector<float> areas(kSide * kSide * kSide);
    const auto in_cells = [&](std::size_t vertex) {
        return (model.vertices[vertex].position_m / model.radius_m + 1.0F) * (0.5F * kSide);
    };
    for (std::size_t first = 0; first + 2 < model.solid_vertices(); first += 3) {
        const glm::vec3 corner = in_cells(first);
        const glm::vec3 u = in_cells(first + 1) - corner;
        const glm::vec3 v = in_cells(first + 2) - corner;
        const float area = glm::length(glm::cross(u, v)) / 2;
        const int samples = 1 + static_cast<int>(4 * area + std::max(glm::length(u), glm::length(v)));
        for (int k = 0; k < samples; ++k) {
            // Steps of these two sizes cover a square evenly. Half of it is folded onto the triangle.
            glm::vec2 share = glm::fract(0.5F + glm::vec2(0.7548777F, 0.5698403F) * static_cast<float>(k));
            if (share.x + share.y > 1) share = 1.0F - share;
            const glm::vec<3, std::size_t> cell(glm::clamp(corner + u * share.x + v * share.y, 0.0F, kSide - 1.0F));
            areas[(cell.z * kSide + cell.y) * kSide + cell.x] += area / static_cast<float>(samples);
        }
    }
    return areas;
}

/// The mean of five cells along one axis. The cube's edges are empty, so it does not matter that rows run together.
std::vector<float> blurred_along(const std::vector<float>& cells, std::size_t stride) {
    std::vector<float> means(cells.size());
    for (std::size_t i = 2 * stride; i + 2 * stride < cells.size(); ++i)
        means[i] =
            (cells[i - 2 * stride] + cells[i - stride] + cells[i] + cells[i + stride] + cells[i + 2 * stride]) / 5;
    return means;
}

}  // namespace

std::vector<std::uint8_t> crowding_of(const ShipModel& model) {
    constexpr float kOfFlatWall = 1.0F / 5;
    std::vector<float> cells = areas_in_cells(model);
    for (const std::size_t stride : {std::size_t{1}, kSide, kSide * kSide}) cells = blurred_along(cells, stride);
    std::vector<std::uint8_t> bytes(cells.size());
    std::transform(cells.begin(), cells.end(), bytes.begin(), [](float area) {
        return static_cast<std::uint8_t>(std::min(area / (4 * kOfFlatWall), 1.0F) * 255);
    });
    return bytes;
}

}  // namespace lander

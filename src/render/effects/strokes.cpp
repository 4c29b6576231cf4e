#include "render/effects/strokes.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

namespace lander {
namespace {

struct StrokeVertex {
    glm::vec3 position_m;
    glm::vec3 shape;  ///< Along and across in radii, and half the length between the ends' centres.
    glm::vec4 color;
};

/// Two triangles that face the eye and hold the stroke. One that crosses the near plane is left out.
void add_quad(std::vector<StrokeVertex>& vertices, const Viewpoint& view, const Stroke& stroke) {
    const glm::dvec3 from_m = stroke.from_m - view.eye_m;
    const glm::dvec3 to_m = stroke.to_m - view.eye_m;
    const double from_depth_m = glm::dot(from_m, view.forward);
    const double to_depth_m = glm::dot(to_m, view.forward);
    if (std::min(from_depth_m, to_depth_m) < view.near_m) return;
    const auto on_screen = [&](const glm::dvec3& at_m) {
        return glm::dvec2(glm::dot(at_m, view.right), glm::dot(at_m, view.up));
    };
    const glm::dvec2 run = on_screen(to_m) / to_depth_m - on_screen(from_m) / from_depth_m;
    const double run_rad = glm::length(run);
    const glm::dvec2 way = run_rad > 1e-9 ? run / run_rad : glm::dvec2(1, 0);
    const glm::dvec3 along = view.right * way.x + view.up * way.y;
    const glm::dvec3 across = view.up * way.x - view.right * way.y;

    const double least_rad =
        std::max(stroke.least_radius_dots * 2 * view.tan_half_field / kDotsInPicture, view.pixel_rad());
    const double radius_rad = std::max(2 * stroke.radius_m / (from_depth_m + to_depth_m), least_rad);
    const double half_length = run_rad / (2 * radius_rad);
    const double cap = stroke.shape == Stroke::Shape::Link ? 0 : 1;
    // `end` is -1 at the start and 1 at the finish; `side` is -1 or 1 too.
    const auto corner = [&](double end, double side) {
        const glm::dvec3 reach = (along * (end * cap) + across * side) * radius_rad;
        vertices.push_back({end < 0 ? from_m + reach * from_depth_m : to_m + reach * to_depth_m,
                            {end * (half_length + cap), side, half_length},
                            end < 0 && stroke.shape == Stroke::Shape::Comet ? glm::vec4(0) : stroke.color});
    };
    corner(-1, -1);
    corner(1, -1);
    corner(1, 1);
    corner(-1, -1);
    corner(1, 1);
    corner(-1, 1);
}

}  // namespace

void StrokeRenderer::draw(const Stage& stage, const Strokes& strokes) {
    std::vector<StrokeVertex> vertices;
    vertices.reserve(6 * strokes.size());
    for (const Stroke& stroke : strokes) add_quad(vertices, stage.view, stroke);
    if (vertices.empty()) return;
    stage.use(program_);
    mesh_.upload(vertices);
    mesh_.draw();
}

}  // namespace lander

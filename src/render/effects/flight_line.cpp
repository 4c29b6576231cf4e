#include "render/effects/flight_line.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

#include "render/math.hpp"

namespace lander {
namespace {

constexpr glm::vec3 kFlightLineColor(1, 0.93F, 0.72F);

/// Goes along the ground from the lander, to the left or the right. It takes in every corner that is large enough to
/// see, and cuts long straights into links, which can bend with a globe and be dropped behind the eye.
std::vector<glm::dvec2> ground_points_m(const Stage& stage, int way, double reach_m) {
    constexpr double kShortestLink = 0.006;  // of its distance from the eye, as is the next
    constexpr double kLongestLink = 0.05;
    constexpr std::size_t kMostPoints = 1500;
    const Terrain& terrain = *stage.scene.scenario->terrain;
    const double from_m = stage.scene.lander_m().x;
    std::vector<glm::dvec2> points_m{{from_m, terrain.height_m(from_m)}};
    std::int64_t next = terrain.vertex_before(from_m) + (way > 0 ? 1 : 0);
    while (std::abs(points_m.back().x - from_m) < reach_m && points_m.size() < kMostPoints) {
        const glm::dvec2 last_m = points_m.back();
        const double distance_m = glm::distance(stage.view.curvature.bent(glm::dvec3(last_m, 0)), stage.view.eye_m);
        const TerrainPoint vertex = terrain.vertex(next);
        const glm::dvec2 run_m = glm::dvec2(vertex.x_m, vertex.y_m) - last_m;
        const double length_m = glm::length(run_m);
        if (length_m > kLongestLink * distance_m) {
            points_m.push_back(last_m + run_m * (kLongestLink * distance_m / length_m));
            continue;
        }
        points_m.push_back(last_m + run_m);
        next += way;
        if (length_m >= kShortestLink * distance_m) continue;
        const std::int64_t further = terrain.vertex_before(vertex.x_m + way * kShortestLink * distance_m);
        next = way > 0 ? std::max(next, further) : std::min(next, further + 1);
    }
    return points_m;
}

}  // namespace

Strokes flight_line_strokes(const Stage& stage) {
    constexpr double kRadius_dots = 1.7;
    constexpr double kOpacity = 0.7;
    constexpr double kHiddenOpacity = 0.3;
    // The ground's mesh is coarser than the line, which would sink into it.
    constexpr double kNearer = 0.985;        // of the way from the eye
    constexpr double kReachPerDistance = 5;  // from the eye to the ground below the lander
    const Scene& scene = stage.scene;
    const Viewpoint& view = stage.view;
    if (!scene.has_flying_aids || view.shows_map()) return {};
    const double x_m = scene.lander_m().x;
    const glm::dvec3 below_m(x_m, scene.scenario->terrain->height_m(x_m), 0);
    const double reach_m = std::min(kReachPerDistance * (glm::distance(view.eye_m, below_m) + 4 * stage.model.radius_m),
                                    view.curvature.is_round() ? view.curvature.radius_m : kFlatRange_m);
    Strokes strokes;
    for (const int way : {-1, 1}) {
        const std::vector<glm::dvec2> points_m = ground_points_m(stage, way, reach_m);
        for (std::size_t i = 1; i < points_m.size(); ++i) {
            const glm::dvec3 from_m = view.curvature.bent(glm::dvec3(points_m[i - 1], 0));
            const glm::dvec3 to_m = view.curvature.bent(glm::dvec3(points_m[i], 0));
            if (view.is_behind_globe(to_m)) continue;
            const double fade = 1 - smooth_step(0.6, 1.0, std::abs(points_m[i].x - x_m) / reach_m);
            const auto add = [&](double share, double opacity) {
                strokes.push_back({glm::mix(view.eye_m, from_m, share), glm::mix(view.eye_m, to_m, share), 0,
                                   kRadius_dots, as_paint(kFlightLineColor, opacity * fade), Stroke::Shape::Link});
            };
            const double depth_m =
                std::min(glm::dot(from_m - view.eye_m, view.forward), glm::dot(to_m - view.eye_m, view.forward));
            if (depth_m < 2 * view.near_m) continue;
            add(kNearer, kOpacity);
            add(2 * view.near_m / depth_m, kHiddenOpacity);  // in front of all the ground
        }
    }
    return strokes;
}

void add_plumb_line(Strokes& strokes, const Stage& stage) {
    constexpr int kDots = 24;
    const Scene& scene = stage.scene;
    if (!scene.has_flying_aids || has_ended(scene.state) || scene.is_in_space() || stage.view.shows_map()) return;
    const double ground_m = scene.scenario->terrain->height_m(scene.lander_m().x);
    const double height_m = stage.lander_m.y - ground_m;
    const double spacing_m = std::max(height_m / kDots, 0.3 * stage.model.radius_m);
    for (int dot = 0; dot * spacing_m < height_m - stage.drawn_radius_m(); ++dot) {
        const glm::dvec3 at_m(stage.lander_m.x, ground_m + dot * spacing_m, 0);
        const double radius_dots = dot == 0 ? 7 : 2.6;
        strokes.push_back({at_m, at_m, 0, 2 * radius_dots, as_paint(glm::vec3(0), 0.5)});
        strokes.push_back({at_m, at_m, 0, radius_dots, as_paint(kFlightLineColor, 1)});
    }
}

}  // namespace lander

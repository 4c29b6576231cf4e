// Where things in the scene lie on the canvas.

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

#include "app/hud/instruments.hpp"
#include "app/hud/scene_signs.hpp"
#include "lander/sim/contact.hpp"
#include "lander/sim/target.hpp"
#include "render/ground/pad_markings.hpp"
#include "render/stage.hpp"

namespace lander {
namespace {

Box box_round(const Point& middle, float radius) {
    return {middle - radius, middle + radius};
}

/// In pieces, since one box round a pad that runs slantwise would take far more room than the pad.
void add_pad_boxes(std::vector<Box>& boxes, const Pane& pane, const PadMarking& pad) {
    const int pieces = static_cast<int>(std::clamp(2 * pad.half_size_m.x / pad.half_size_m.y, 1.0, 16.0));
    const double piece_m = 2 * pad.half_size_m.x / pieces;
    for (int piece = 0; piece < pieces; ++piece) {
        std::optional<Box> box;
        for (const glm::dvec2 corner : {glm::dvec2(0, -1), {0, 1}, {1, -1}, {1, 1}}) {
            const glm::dvec3 at_m = pad.center_m + glm::dvec3((piece + corner.x) * piece_m - pad.half_size_m.x, 0,
                                                              corner.y * pad.half_size_m.y);
            if (pane.seen.project(at_m).z < pane.seen.near_m) continue;
            const Point at = pane.place(at_m);
            box = box ? Box{glm::min(box->min, at), glm::max(box->max, at)} : Box{at, at};
        }
        if (box) boxes.push_back(box->inset(-3));
    }
}

}  // namespace

Point Pane::place(const glm::dvec3& point_m) const {
    return box.min + Point(glm::dvec2(seen.project(point_m)) * (box.size().y / seen.size_px.y));
}

bool Pane::shows(const glm::dvec3& point_m, const Box& clear) const {
    return seen.sees(point_m) && clear.holds(place(point_m));
}

float Pane::radius_of(const Scene& scene) const {
    const double radius_m = outline_radius_m(scene.scenario->vehicle) * lander_magnification(scene, seen);
    const double depth_m = std::max(seen.project(scene.lander_m()).z, seen.near_m);
    return static_cast<float>(radius_m / (2 * depth_m * seen.tan_half_field)) * box.size().y;
}

bool Pane::looks_down() const {
    constexpr double kSine = 0.64;  // 40° down
    return seen.forward.y < -kSine && !seen.shows_map() && !seen.is_inside;
}

std::optional<glm::dvec3> goal_m(const Scene& scene) {
    if (has_ended(scene.state)) return std::nullopt;
    if (scene.target_pad) return scene.pad_m(*scene.target_pad);
    return has_target(*scene.scenario) ? std::optional(scene.target_m()) : std::nullopt;
}

std::optional<Pointer> pointer_to(const glm::dvec3& point_m, const Pane& pane, const Box& clear) {
    if (pane.shows(point_m, clear)) return std::nullopt;
    // The way to the far side of a world is round it, and not through it.
    constexpr double kFurthestPointedAt_rad = 0.3;
    glm::dvec3 ahead_m = point_m;
    if (const Curvature& world = pane.seen.curvature; world.is_round() && !pane.seen.shows_map()) {
        ahead_m.x = std::clamp(point_m.x, world.x_m - kFurthestPointedAt_rad * world.radius_m,
                               world.x_m + kFurthestPointedAt_rad * world.radius_m);
    }
    const Point way = glm::normalize(pane.place(ahead_m) - clear.center() + Point(0, 1e-3F));
    const Point half = clear.size() / 2.0F - 6.0F;
    return Pointer{
        clear.center() + way * std::min(half.x / (std::abs(way.x) + 1e-6F), half.y / (std::abs(way.y) + 1e-6F)), way};
}

std::vector<Box> ships_and_pads(const Pane& pane) {
    const Scene& scene = pane.view->scene;
    std::vector<Box> boxes;
    for (const Scene* ship : {&scene, scene.other.get()}) {
        if (ship != nullptr && pane.seen.sees(ship->lander_m()))
            boxes.push_back(box_round(pane.place(ship->lander_m()), pane.radius_of(*ship)));
    }
    if (has_target(*scene.scenario) && pane.seen.sees(scene.target_m())) {
        // It is life size, however much the lander is magnified.
        const double size = kCommandModuleLength_m /
                            (outline_radius_m(scene.scenario->vehicle) * lander_magnification(scene, pane.seen)) *
                            pane.seen.project(scene.lander_m()).z / pane.seen.project(scene.target_m()).z;
        const float length = pane.seen.shows_map() ? 0 : static_cast<float>(size) * pane.radius_of(scene);
        // Its nose is at its place, and points at the lander.
        const Point nose = pane.place(scene.target_m());
        const Point away = glm::normalize(nose - pane.place(scene.lander_m()) + Point(1e-3F, 0));
        boxes.push_back(box_round(nose + away * (length / 2), std::max(length / 2, 12.0F)));
    }
    for (const PadMarking& pad : pad_markings(scene, pane.seen)) add_pad_boxes(boxes, pane, pad);
    return boxes;
}

std::optional<int> pad_at(const Pane& pane, const Box& map, const Point& point) {
    constexpr float kNear = 48;  // takes in the label under a pad
    const Scene& scene = pane.view->scene;
    const Terrain& terrain = *scene.scenario->terrain;
    const MapSpan span = map_span(scene);
    std::optional<int> nearest;
    float least = kNear;
    for (int number = 0; number < std::ssize(terrain.pads()); ++number) {
        float gap = kNear;
        if (map.holds(point)) {
            const double x_m = span.left_m + (point.x - map.min.x) / map.size().x * span.width_m;
            gap = static_cast<float>(std::abs(terrain.offset_m(x_m, terrain.pad(number).center_m())) / span.width_m) *
                  map.size().x;
        } else if (pane.seen.sees(scene.pad_m(number))) {
            gap = glm::distance(point, pane.place(scene.pad_m(number)) + Point(0, 10));
        }
        if (gap < least) nearest = number;
        least = std::min(least, gap);
    }
    return nearest;
}

}  // namespace lander

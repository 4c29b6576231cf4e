// Where the pads are: their labels over the scene, and which one a click is on.
#include <fmt/core.h>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

#include "app/hud/instruments.hpp"
#include "lander/sim/math.hpp"
#include "lander/sim/target.hpp"
#include "render/ground/pad_markings.hpp"
#include "render/land/landform.hpp"

namespace lander {
namespace {

constexpr std::size_t kMostLabelledPads = 24;  // more would hide the ground

void draw_arrow_to(const Canvas& canvas, const Box& clear, const Point& target, const std::string& label, Color color) {
    const Point way = glm::normalize(target - clear.center() + Point(0, 1e-3F));
    const Point half = clear.size() / 2.0F - 6.0F;
    const Point tip =
        clear.center() + way * std::min(half.x / (std::abs(way.x) + 1e-6F), half.y / (std::abs(way.y) + 1e-6F));
    canvas.arrowhead(tip + way * 3.0F, way, 25, ink::kPanel);
    canvas.arrowhead(tip, way, 20, color);
    canvas.tag(tip - way * Point(canvas.text_width(label, Face::Small) / 2 + 34, 38), label, color);
}

bool is_in_view(const Box& clear, const Pane& pane, const glm::dvec3& point_m) {
    return pane.seen.sees(point_m) && clear.holds(pane.place(point_m));
}

/// Round a lander that is hard to find: a small one, or one that is seen from above.
void draw_lander_ring(const Canvas& canvas, const Pane& pane) {
    constexpr float kLeastRadius = 14;
    const Scene& scene = pane.view->scene;
    const float radius = pane.radius_of(scene);
    const bool looks_down = pane.seen.forward.y < -0.9;
    if (looks_down || radius < kLeastRadius) {
        canvas.ring(pane.place(scene.lander_m()), std::max(1.25F * radius, kLeastRadius), faded(ink::kAccent, 0.8F),
                    1.5F);
    }
}

std::string pad_text(const Pane& pane, int number) {
    const Scene& scene = pane.view->scene;
    if (scene.taken_pad == number) return "TAKEN";
    std::string text = fmt::format("{}x", scene.scenario->terrain->pad(number).multiplier);
    if (scene.is_approach_too_fast(number)) {
        text += " TOO FAST";
    } else if (is_in_reach(pane.view->reach, number) == false) {
        text += pane.seen.map_share > 0 ? " OUT" : " OUT OF REACH";
    }
    return text;
}

/// Unless it would cover one of those already `placed`, to which it is added.
void draw_pad_label(const Canvas& canvas, const Box& clear, const Pane& pane, int number, std::vector<Point>& placed) {
    const Scene& scene = pane.view->scene;
    const glm::dvec3 pad_m = scene.pad_m(number);
    if (!is_in_view(clear, pane, pad_m) || placed.size() == kMostLabelledPads) return;
    const Point pad = pane.place(pad_m);
    const Point lander = pane.place(scene.lander_m());
    const float lander_radius = pane.radius_of(scene);

    // Below the pad on the screen, where the lander does not come.
    const float pad_depth =
        glm::distance(pad, pane.place(pad_m + pane.seen.right * pad_half_depth_m(scene.scenario->vehicle)));
    Point tag = pad + Point(0, 20 + pad_depth * static_cast<float>(0.15 + std::abs(pane.seen.forward.y)));
    if (glm::distance(tag, lander) < 1.25F * lander_radius + 18) tag.y = lander.y + 1.25F * lander_radius + 18;
    const auto overlaps = [&](const Point& other) {
        return std::abs(other.x - tag.x) < 34 && std::abs(other.y - tag.y) < 24;
    };
    if (std::ranges::any_of(placed, overlaps)) return;
    placed.push_back(tag);

    const bool is_target = scene.target_pad == number;
    const std::optional<bool> reach = is_in_reach(pane.view->reach, number);
    const Color color = color_of_pad(scene, number);
    const Face face = is_target ? Face::Figure : (reach == false ? Face::Small : Face::Body);
    const std::string text = pad_text(pane, number);
    canvas.tag(tag, text, reach == false && !is_target ? ink::kDim : color, face);
    if (reach == true) {
        const Point tick = tag + Point(canvas.text_width(text, face) / 2 + 17, 0);
        canvas.disc(tick, 9, ink::kPanel);
        draw_tick(canvas, tick, ink::kGood);
    }
    const Point marker = pad - Point(0, 8 + 0.5F * pad_depth);
    if (!is_target || glm::distance(marker, lander) < lander_radius + 40) return;
    canvas.arrowhead(marker + Point(0, 3), {0, 1}, 19, ink::kPanel);
    canvas.arrowhead(marker, {0, 1}, 14, color);
}

}  // namespace

Color color_of_pad(const Scene& scene, int pad) {
    const glm::vec3 color = pad_color(scene, pad);
    return ImGui::ColorConvertFloat4ToU32({color.r, color.g, color.b, 1});
}

std::optional<int> pad_at(const Pane& pane, const Box& map, const Point& point) {
    constexpr float kNear = 48;  // takes in the label under a pad
    const Scene& scene = pane.view->scene;
    const Terrain& terrain = *scene.scenario->terrain;
    std::optional<int> nearest;
    float least = kNear;
    for (int number = 0; number < std::ssize(terrain.pads()); ++number) {
        float gap = kNear;
        if (map.holds(point)) {
            const double x_m = (point.x - map.min.x) / map.size().x * terrain.width_m();
            gap = static_cast<float>(std::abs(terrain.offset_m(x_m, terrain.pad(number).center_m())) /
                                     terrain.width_m()) *
                  map.size().x;
        } else if (pane.seen.sees(scene.pad_m(number))) {
            gap = glm::distance(point, pane.place(scene.pad_m(number)) + Point(0, 10));
        }
        if (gap < least) nearest = number;
        least = std::min(least, gap);
    }
    return nearest;
}

void draw_scene_labels(const Canvas& canvas, const Box& clear, const Pane& pane) {
    const Scene& scene = pane.view->scene;
    draw_lander_ring(canvas, pane);
    const bool rival_flies = pane.view->rival && !pane.view->rival->summary;
    if (has_ended(scene.state) && !rival_flies) return;
    if (has_target(*scene.scenario) && !scene.target_pad) return;

    // The target's label comes first, so that it is never the one that gives way.
    std::vector<Point> placed;
    if (scene.target_pad) draw_pad_label(canvas, clear, pane, *scene.target_pad, placed);
    for (int number = 0; number < std::ssize(scene.scenario->terrain->pads()); ++number) {
        if (scene.target_pad != number) draw_pad_label(canvas, clear, pane, number, placed);
    }
    if (!scene.target_pad) return;
    const glm::dvec3 target_m = scene.pad_m(*scene.target_pad);
    if (is_in_view(clear, pane, target_m)) return;
    draw_arrow_to(canvas, clear, pane.place(target_m),
                  pad_text(pane, *scene.target_pad) + "  " + distance_text(glm::distance(target_m, scene.lander_m())),
                  color_of_pad(scene, *scene.target_pad));
}

}  // namespace lander

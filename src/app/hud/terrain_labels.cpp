// Where the pads are: on the map, and over the scene.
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

constexpr std::size_t kMostLabelledPads = 24;

Color color_of_pad(const Scene& scene, int pad) {
    const glm::vec3 color = pad_color(scene, pad);
    return ImGui::ColorConvertFloat4ToU32({color.r, color.g, color.b, 1});
}

std::optional<bool> is_in_reach(std::span<const PadReach> reach, int pad) {
    const auto found = std::ranges::find(reach, pad, &PadReach::pad);
    return found != reach.end() ? std::optional(found->is_in_reach) : std::nullopt;
}

void draw_arrow_to(const Canvas& canvas, const Box& clear, const Point& target, const std::string& label, Color color) {
    const Point way = glm::normalize(target - clear.center() + Point(0, 1e-3F));
    const Point half = clear.size() / 2.0F - 6.0F;
    const Point tip =
        clear.center() + way * std::min(half.x / (std::abs(way.x) + 1e-6F), half.y / (std::abs(way.y) + 1e-6F));
    canvas.arrowhead(tip + way * 3.0F, way, 25, ink::kPanel);
    canvas.arrowhead(tip, way, 20, color);
    canvas.tag(tip - way * Point(canvas.text_width(label, Face::Small) / 2 + 34, 38), label, color);
}

}  // namespace

std::string distance_text(double distance_m) {
    if (std::abs(distance_m) < 2000) return fmt::format("{:.0f} m", distance_m + 0.0);
    return std::abs(distance_m) < 1e9 ? fmt::format("{:.{}f} km", distance_m / 1000, std::abs(distance_m) < 1e6 ? 1 : 0)
                                      : "far";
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

void draw_map(const Canvas& canvas, const Box& box, const Scene& scene, std::span<const PadReach> reach) {
    const Terrain& terrain = *scene.scenario->terrain;
    constexpr std::size_t kColumns = 90;
    std::array<double, kColumns + 1> heights_m{};
    for (std::size_t i = 0; i <= kColumns; ++i) {
        heights_m[i] = terrain.height_m(terrain.width_m() * static_cast<double>(i) / kColumns);
    }
    const double low_m = *std::min_element(heights_m.begin(), heights_m.end());
    // The relief keeps at least a third of the height; a lander above that range sits at the top.
    const double least_relief_m = (scene.scenario->world.is_round() ? 0.001 : 0.2) * terrain.width_m();
    const double relief_m = std::max(terrain.peak_m() - low_m, least_relief_m);
    const double range_m = std::clamp(scene.state.position_m.y - low_m, 1.5 * relief_m, 3.2 * relief_m);
    const auto at = [&](double x_m, double y_m) {
        return Point(box.min.x + box.size().x * x_m / terrain.width_m(),
                     box.max.y - 3 - (box.size().y - 10) * std::min((y_m - low_m) / range_m, 1.0));
    };
    std::array<Point, kColumns + 1> skyline{};
    for (std::size_t i = 0; i <= kColumns; ++i) {
        skyline[i] = at(terrain.width_m() * static_cast<double>(i) / kColumns, heights_m[i]);
        if (i > 0) {
            canvas.fill({{skyline[i - 1].x, (skyline[i - 1].y + skyline[i].y) / 2}, {skyline[i].x, box.max.y}},
                        IM_COL32(62, 66, 72, 255));
        }
    }
    canvas.path(skyline, ink::kDim);

    canvas.push_clip(box.inset(-6));
    for (int number = 0; number < std::ssize(terrain.pads()); ++number) {
        const Pad& pad = terrain.pad(number);
        const Color color = color_of_pad(scene, number);
        const Point middle = at(wrap_positive(pad.center_m(), terrain.width_m()), pad.y_m);
        const Point half(std::max(2.5, box.size().x * pad.width_m() / terrain.width_m() / 2), 1.5);
        canvas.fill({middle - half, middle + half}, color);
        if (scene.target_pad == number) canvas.arrowhead(middle - Point(0, 3), {0, 1}, 6, color);
        if (is_in_reach(reach, number) == false) {
            draw_limit_mark(canvas, middle - Point(0, 16), 3, 1);
        } else if (terrain.pads().size() <= 8) {
            canvas.text(middle - Point(0, 16), fmt::format("{}x", pad.multiplier), color, Face::Small, Align::Center);
        }
    }
    const Point lander = at(wrap_positive(scene.state.position_m.x, terrain.width_m()), scene.state.position_m.y);
    const Point velocity(scene.state.velocity_mps.x, -scene.state.velocity_mps.y);
    if (scene.state.contact == Contact::None) {
        canvas.path(std::array{lander, lander + velocity * (22 / (glm::length(velocity) + 12))}, ink::kAccent, 1.5F);
    }
    if (const Scene* other = scene.other.get()) {
        canvas.ring(at(wrap_positive(other->state.position_m.x, terrain.width_m()), other->state.position_m.y), 3,
                    ink::kDim, 1.5F);
    }
    canvas.disc(lander, 3.2F, ink::kText);
    canvas.pop_clip();
}

void draw_scene_labels(const Canvas& canvas, const Box& clear, const Pane& pane) {
    const Scene& scene = pane.view->scene;
    const Viewpoint& view = pane.seen;
    const Point lander = pane.place(scene.lander_m());
    const float lander_radius = pane.radius_of(scene);
    if (view.forward.y < -0.9 || lander_radius < 14) {
        canvas.ring(lander, std::max(1.25F * lander_radius, 14.0F), faded(ink::kAccent, 0.8F), 1.5F);
    }
    if (scene.state.contact != Contact::None && !(pane.view->rival && !pane.view->rival->summary)) return;

    if (has_target(*scene.scenario) && !scene.target_pad) return;

    const Terrain& terrain = *scene.scenario->terrain;
    const auto is_in_view = [&](const glm::dvec3& point_m) {
        return view.sees(point_m) && clear.holds(pane.place(point_m));
    };
    const auto text_for = [&](int number) {
        if (scene.taken_pad == number) return std::string("TAKEN");
        if (is_in_reach(pane.view->reach, number) == false && !scene.is_approach_too_fast(number)) {
            return fmt::format("{}x{}", terrain.pad(number).multiplier, view.map_share > 0 ? " OUT" : " OUT OF REACH");
        }
        return fmt::format("{}x{}", terrain.pad(number).multiplier,
                           scene.is_approach_too_fast(number) ? " TOO FAST" : "");
    };
    std::vector<Point> placed;
    const auto label = [&](int number) {
        const bool is_target = scene.target_pad == number;
        const glm::dvec3 pad_m = scene.pad_m(number);
        const Point pad = pane.place(pad_m);
        const Color color = color_of_pad(scene, number);

        if (!is_in_view(pad_m)) return;
        // Below the pad on the screen, where the lander does not come.
        const float pad_depth =
            glm::distance(pad, pane.place(pad_m + view.right * pad_half_depth_m(scene.scenario->vehicle)));
        Point tag = pad + Point(0, 20 + pad_depth * static_cast<float>(0.15 + std::abs(view.forward.y)));
        if (glm::distance(tag, lander) < 1.25F * lander_radius + 18) tag.y = lander.y + 1.25F * lander_radius + 18;
        const auto overlaps = [&](const Point& other) {
            return std::abs(other.x - tag.x) < 34 && std::abs(other.y - tag.y) < 24;
        };
        if (std::any_of(placed.begin(), placed.end(), overlaps) || placed.size() == kMostLabelledPads) return;
        placed.push_back(tag);
        const std::optional<bool> reach = is_in_reach(pane.view->reach, number);
        const Face face = is_target ? Face::Figure : (reach == false ? Face::Small : Face::Body);
        canvas.tag(tag, text_for(number), reach == false && !is_target ? ink::kDim : color, face);
        if (reach == true) {
            const Point tick = tag + Point(canvas.text_width(text_for(number), face) / 2 + 17, 0);
            canvas.disc(tick, 9, ink::kPanel);
            draw_limit_mark(canvas, tick, 0, 1);
        }
        const Point marker = pad - Point(0, 8 + 0.5F * pad_depth);
        if (!is_target || glm::distance(marker, lander) < lander_radius + 40) return;
        canvas.arrowhead(marker + Point(0, 3), {0, 1}, 19, ink::kPanel);
        canvas.arrowhead(marker, {0, 1}, 14, color);
    };
    if (scene.target_pad) label(*scene.target_pad);
    for (int number = 0; number < std::ssize(terrain.pads()); ++number) {
        if (scene.target_pad != number) label(number);
    }
    if (!scene.target_pad || is_in_view(scene.pad_m(*scene.target_pad))) return;
    const glm::dvec3 target_m = scene.pad_m(*scene.target_pad);
    draw_arrow_to(canvas, clear, pane.place(target_m),
                  text_for(*scene.target_pad) + "  " + distance_text(glm::distance(target_m, scene.lander_m())),
                  color_of_pad(scene, *scene.target_pad));
}

}  // namespace lander

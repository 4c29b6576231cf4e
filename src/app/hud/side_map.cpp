// The small map: the whole terrain from the side.
#include <fmt/core.h>
#include <glm/geometric.hpp>

#include <algorithm>

#include "app/hud/instruments.hpp"
#include "lander/sim/math.hpp"

namespace lander {
namespace {

constexpr std::size_t kMapColumns = 90;         // about two units of the canvas each
constexpr std::size_t kMostPadsNamedOnMap = 8;  // more multipliers than this would run together

}  // namespace

void draw_map(const Canvas& canvas, const Box& box, const Scene& scene, std::span<const PadReach> reach) {
    const Terrain& terrain = *scene.scenario->terrain;
    std::array<double, kMapColumns + 1> heights_m{};
    for (std::size_t i = 0; i <= kMapColumns; ++i) {
        heights_m[i] = terrain.height_m(terrain.width_m() * static_cast<double>(i) / kMapColumns);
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
    std::array<Point, kMapColumns + 1> skyline{};
    for (std::size_t i = 0; i <= kMapColumns; ++i) {
        skyline[i] = at(terrain.width_m() * static_cast<double>(i) / kMapColumns, heights_m[i]);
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
            draw_cross(canvas, middle - Point(0, 16), ink::kDanger);
        } else if (terrain.pads().size() <= kMostPadsNamedOnMap) {
            canvas.text(middle - Point(0, 16), fmt::format("{}x", pad.multiplier), color, Face::Small, Align::Center);
        }
    }
    const Point lander = at(wrap_positive(scene.state.position_m.x, terrain.width_m()), scene.state.position_m.y);
    const Point velocity(scene.state.velocity_mps.x, -scene.state.velocity_mps.y);
    if (!has_ended(scene.state)) {
        canvas.path(std::array{lander, lander + velocity * (22 / (glm::length(velocity) + 12))}, ink::kAccent, 1.5F);
    }
    if (const Scene* other = scene.other.get()) {
        canvas.ring(at(wrap_positive(other->state.position_m.x, terrain.width_m()), other->state.position_m.y), 3,
                    ink::kDim, 1.5F);
    }
    canvas.disc(lander, 3.2F, ink::kText);
    canvas.pop_clip();
}

}  // namespace lander

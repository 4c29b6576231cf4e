// The small map: the terrain from the side.

#include <fmt/core.h>
#include <glm/geometric.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "app/hud/instruments.hpp"
#include "app/hud/scene_signs.hpp"
#include "lander/pilots/handling.hpp"
#include "lander/sim/math.hpp"
#include "lander/sim/target.hpp"

namespace lander {
namespace {

constexpr std::size_t kMapColumns = 90;         // about two units of the canvas each
constexpr std::size_t kMostPadsNamedOnMap = 8;  // more multipliers than this would run together

using Skyline = std::array<double, kMapColumns + 1>;

bool shows_rendezvous(const Scene& scene) {
    return has_target(*scene.scenario) && !scene.target_pad && scene.is_in_space();
}

/// From the lander to where it is going. In orbit that is the way that it flies, even if the other is shorter.
double approach_m(const Scene& scene) {
    const std::optional<glm::dvec3> goal = goal_m(scene);
    if (!goal) return 0;
    const double gap_m = goal->x - scene.lander_m().x;
    const double vx_mps = scene.state.velocity_mps.x;
    const bool goes_round =
        scene.target_pad && gap_m * vx_mps < 0 && is_near_orbital_speed(*scene.scenario, scene.state);
    return goes_round ? gap_m + std::copysign(scene.scenario->terrain->width_m(), vx_mps) : gap_m;
}

/// The lowest height on the map, and the range above it.
glm::dvec2 map_heights_m(const Scene& scene, const MapSpan& span, const Skyline& ground_m) {
    const double y_m = scene.state.position_m.y;
    if (shows_rendezvous(scene)) {
        const double range_m = std::max(2 * std::abs(scene.target_m().y - y_m), 0.3 * span.width_m);
        return {(scene.target_m().y + y_m - range_m) / 2, range_m};
    }
    const auto [low_m, high_m] = std::ranges::minmax(ground_m);
    if (scene.scenario->world.is_round()) {
        double top_m = y_m;
        for (const ScenePath& path : scene.paths) {
            if (scene.planned_x_m && !path.points_m.empty())
                top_m = std::max(top_m,
                                 std::ranges::max(path.points_m, {}, [](const glm::dvec2& at_m) { return at_m.y; }).y);
        }
        return {low_m, std::max({1.2 * (top_m - low_m), 2 * (high_m - low_m), 0.01 * span.width_m, 100.0})};
    }
    // The relief keeps at least a third of the height; a lander above that range sits at the top.
    const double relief_m = std::max(scene.scenario->terrain->peak_m() - low_m, 0.2 * span.width_m);
    return {low_m, std::clamp(y_m - low_m, 1.5 * relief_m, 3.2 * relief_m)};
}

class SideMap {
public:
    SideMap(const Canvas& canvas, const Box& box, const Scene& scene)
        : canvas_(canvas), box_(box), scene_(scene), terrain_(*scene.scenario->terrain), span_(map_span(scene)) {
        for (std::size_t i = 0; i <= kMapColumns; ++i) ground_m_[i] = terrain_.height_m(column_x_m(i));
        heights_m_ = map_heights_m(scene, span_, ground_m_);
    }

    void draw_ground() const {
        std::array<Point, kMapColumns + 1> skyline{};
        for (std::size_t i = 0; i <= kMapColumns; ++i) {
            skyline[i] = at({column_x_m(i), ground_m_[i]});
            if (i == 0) continue;
            canvas_.fill({{skyline[i - 1].x, (skyline[i - 1].y + skyline[i].y) / 2}, {skyline[i].x, box_.max.y}},
                         IM_COL32(62, 66, 72, 255));
        }
        canvas_.path(skyline, ink::kDim);
    }

    void draw_pads(std::span<const PadReach> reach) const {
        for (int number = 0; number < std::ssize(terrain_.pads()); ++number) {
            const Pad& pad = terrain_.pad(number);
            const Color color = color_of_pad(scene_, number);
            const Point middle = at_copy({pad.center_m(), pad.y_m});
            if (middle.x > box_.max.x) continue;
            const Point half(std::max(2.5, box_.size().x * pad.width_m() / span_.width_m / 2), 1.5);
            canvas_.fill({middle - half, middle + half}, color);
            if (scene_.target_pad == number) canvas_.arrowhead(middle - Point(0, 3), {0, 1}, 6, color);
            if (is_in_reach(reach, number) == false) {
                draw_cross(canvas_, middle - Point(0, 16), ink::kDanger);
            } else if (terrain_.pads().size() <= kMostPadsNamedOnMap) {
                canvas_.text(middle - Point(0, 16), fmt::format("{}x", pad.multiplier), color, Face::Small,
                             Align::Center);
            }
        }
    }

    /// The paths ahead, which on a round world run far out of the cameras' sight.
    void draw_paths() const {
        for (const ScenePath& path : scene_.paths) {
            std::vector<Point> points;
            points.reserve(path.points_m.size());
            for (const glm::dvec2& point_m : path.points_m) points.push_back(at(point_m));
            canvas_.path(points, ImGui::ColorConvertFloat4ToU32({path.color.r, path.color.g, path.color.b, 0.8F}));
        }
    }

    void draw_ships() const {
        const Point lander = at_copy(scene_.lander_m());
        glm::dvec2 velocity_mps = scene_.state.velocity_mps;
        if (shows_rendezvous(scene_)) {
            const Point target = at(scene_.target_m());
            canvas_.fill({target - 4.0F, target + 4.0F}, ink::kAccent);
            velocity_mps = -target_from(*scene_.scenario, scene_.state).velocity_mps;
        }
        const Point velocity(velocity_mps.x, -velocity_mps.y);
        if (!has_ended(scene_.state))
            canvas_.path(std::array{lander, lander + velocity * (22 / (glm::length(velocity) + 12))}, ink::kAccent,
                         1.5F);
        if (scene_.other) canvas_.ring(at_copy(scene_.other->lander_m()), 3, ink::kDim, 1.5F);
        canvas_.disc(lander, 3.2F, ink::kText);
    }

private:
    double column_x_m(std::size_t column) const {
        return span_.left_m + span_.width_m * static_cast<double>(column) / kMapColumns;
    }

    Point at(const glm::dvec2& place_m) const {
        return {box_.min.x + box_.size().x * (place_m.x - span_.left_m) / span_.width_m,
                box_.max.y - 3 - (box_.size().y - 10) * std::min((place_m.y - heights_m_.x) / heights_m_.y, 1.0)};
    }

    /// The world repeats, so this is the first copy of a place that is not left of the map.
    Point at_copy(const glm::dvec2& place_m) const {
        return at({span_.left_m + wrap_positive(place_m.x - span_.left_m, terrain_.width_m()), place_m.y});
    }

    const Canvas& canvas_;
    Box box_;
    const Scene& scene_;
    const Terrain& terrain_;
    MapSpan span_;
    Skyline ground_m_{};
    glm::dvec2 heights_m_{0};
};

}  // namespace

MapSpan map_span(const Scene& scene) {
    constexpr double kMargin = 1.3;
    constexpr double kLeastOverGround_m = 600;
    constexpr double kLeastInRendezvous_m = 40;
    const double world_m = scene.scenario->terrain->width_m();
    if (!scene.scenario->world.is_round()) return {0, world_m};
    const double gap_m = approach_m(scene);
    const double least_m = shows_rendezvous(scene) ? kLeastInRendezvous_m : kLeastOverGround_m;
    const double width_m = std::min(kMargin * std::abs(gap_m) + least_m, world_m);
    return {scene.lander_m().x + (gap_m - width_m) / 2, width_m};
}

void draw_map(const Canvas& canvas, const Box& box, const Scene& scene, std::span<const PadReach> reach) {
    const SideMap map(canvas, box, scene);
    canvas.push_clip(box.inset(-6));
    if (!shows_rendezvous(scene)) {
        map.draw_ground();
        if (scene.scenario->world.is_round()) map.draw_paths();
        map.draw_pads(reach);
    }
    map.draw_ships();
    canvas.pop_clip();
}

}  // namespace lander

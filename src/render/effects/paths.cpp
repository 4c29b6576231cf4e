#include "render/effects/paths.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <array>

#include "render/math.hpp"

namespace lander {
namespace {

/// Blue when slow enough to land. Each doubling of the speed moves it on a colour: white, amber, red.
glm::vec3 speed_color(double speed_mps, double limit_mps) {
    const std::array<glm::vec3, 4> stops{{{0.3F, 0.75F, 1}, {0.9F, 0.95F, 1}, {1, 0.72F, 0.25F}, {1, 0.3F, 0.2F}}};
    constexpr double kJustBeforeLastStop = 2.999;
    const double doublings = std::clamp(std::log2(std::max(speed_mps / limit_mps, 1.0)), 0.0, kJustBeforeLastStop);
    const auto stop = static_cast<std::size_t>(doublings);
    return glm::mix(stops[stop], stops[stop + 1], doublings - std::floor(doublings));
}

glm::dvec3 in_this_lap(const Stage& stage, const glm::dvec2& point_m) {
    return {point_m.x + stage.scene.lap_shift_m, point_m.y, 0};
}

/// At orbital speed one link of a line is long, and could run right through the lander. That part is left out.
void add_clear_of_lander(Strokes& strokes, const Stage& stage, const Stroke& link) {
    const glm::dvec3 run_m = link.to_m - link.from_m;
    const double length_m = glm::length(run_m);
    if (length_m == 0) return;
    // The link's line cuts a chord from the sphere round the lander. `nearest` and `half` are shares of the link.
    const double nearest = glm::dot(stage.lander_m - link.from_m, run_m) / square(length_m);
    const double miss_m = glm::distance(link.from_m + run_m * nearest, stage.lander_m);
    const double half_chord_m2 = square(stage.drawn_radius_m()) - square(miss_m);
    if (half_chord_m2 <= 0) return strokes.push_back(link);
    const double half = std::sqrt(half_chord_m2) / length_m;
    const auto add_part = [&](double from, double to) {
        if (from >= to) return;
        Stroke& part = strokes.emplace_back(link);
        part.from_m = link.from_m + run_m * from;
        part.to_m = link.from_m + run_m * to;
    };
    add_part(0, std::min(nearest - half, 1.0));
    add_part(std::max(nearest + half, 0.0), 1);
}

/// A line between two places in the scene, which bends with a round world.
void add_link(Strokes& strokes, const Stage& stage, const glm::dvec3& from_m, const glm::dvec3& to_m,
              double radius_dots, const glm::vec4& color) {
    constexpr double kLongestChord_rad = 0.01;  // sags by an 80,000th of the world's radius
    const Curvature& curvature = stage.view.curvature;
    if (!curvature.is_round()) return strokes.push_back({from_m, to_m, 0, radius_dots, color, Stroke::Shape::Link});
    const double run_rad = std::min(std::abs(to_m.x - from_m.x) / curvature.radius_m, 2 * kPi);
    const int chords = 1 + static_cast<int>(run_rad / kLongestChord_rad);
    glm::dvec3 last_m = curvature.bent(from_m);
    for (int i = 1; i <= chords; ++i) {
        const glm::dvec3 next_m = curvature.bent(glm::mix(from_m, to_m, 1.0 * i / chords));
        add_clear_of_lander(strokes, stage, {last_m, next_m, 0, radius_dots, color, Stroke::Shape::Link});
        last_m = next_m;
    }
}

}  // namespace

void add_trail(Strokes& strokes, const Stage& stage) {
    constexpr double kRadius_dots = 1.9;
    constexpr double kOpacity = 0.85;
    constexpr double kFadedIn_radii = 2.5;  // it fades out towards the lander, so as not to hide it
    const std::span<const TrailPoint> trail = stage.scene.trail;
    const double size_m = stage.drawn_radius_m();
    const glm::dvec3 lander_m = stage.scene.lander_m();
    const Curvature& curvature = stage.view.curvature;
    for (std::size_t i = 0; i < trail.size(); ++i) {
        const glm::dvec3 from_m = in_this_lap(stage, trail[i].position_m);
        const glm::dvec3 to_m = i + 1 < trail.size() ? in_this_lap(stage, trail[i + 1].position_m) : lander_m;
        double opacity = kOpacity * smooth_step(size_m, kFadedIn_radii * size_m, glm::distance(from_m, lander_m));
        if (curvature.is_round()) {
            // It fades within half a lap, so as not to lie over the orbit ahead.
            opacity *= 1 - smooth_step(0.0, kPi * curvature.radius_m, std::abs(from_m.x - lander_m.x));
            if (opacity == 0) continue;
        }
        const glm::vec3 color = speed_color(trail[i].speed_mps, stage.scene.scenario->limits.vertical_mps);
        add_link(strokes, stage, from_m, to_m, kRadius_dots, as_paint(color, opacity));
    }
}

void add_paths(Strokes& strokes, const Stage& stage) {
    // A path fades out towards the lander, so as not to hide it.
    const double faded_out_m = 0.7 * stage.drawn_radius_m();
    const double faded_in_m = 1.5 * stage.drawn_radius_m();
    const glm::dvec3 lander_m = stage.scene.lander_m();
    for (const ScenePath& path : stage.scene.paths) {
        for (std::size_t i = 1; i < path.points_m.size(); i += path.dashed ? 2 : 1) {
            const glm::dvec3 from_m = in_this_lap(stage, path.points_m[i - 1]);
            const glm::dvec3 to_m = in_this_lap(stage, path.points_m[i]);
            double away_m = glm::distance(to_m, lander_m);
            if (stage.view.curvature.is_round()) away_m = std::max(away_m, glm::distance(from_m, lander_m));
            const double opacity = path.color.a * smooth_step(faded_out_m, faded_in_m, away_m);
            // On a dark line, to show against sunlit ground.
            add_link(strokes, stage, from_m, to_m, 2 * path.width, as_paint(glm::vec3(0), 0.5 * opacity));
            add_link(strokes, stage, from_m, to_m, path.width, as_paint(path.color, opacity));
        }
    }
}

}  // namespace lander

#include "render/effects/effects.hpp"

#include <glm/gtc/quaternion.hpp>

#include "lander/sim/math.hpp"
#include "render/ground/ground.hpp"
#include "render/ground/pad_markings.hpp"
#include "render/land/scenery.hpp"

namespace lander {
namespace {

using Strokes = std::vector<Stroke>;

constexpr double kLongestChord_rad = 0.01;  // of a line that bends with the world
constexpr double kDustHeight_radii = 6;     // Apollo's crews saw dust from about 30 m

glm::vec4 light(const glm::vec3& color, double strength) {
    return {color * static_cast<float>(strength), 0};
}
glm::vec4 paint(const glm::vec3& color, double opacity) {
    return glm::vec4(color, 1) * static_cast<float>(opacity);
}

/// In a vacuum, everything thrown flies on a parabola. In orbit, the lander and the camera fall along with it.
glm::dvec3 thrown(const Stage& stage, const glm::dvec3& from_m, const glm::dvec3& velocity_mps, double time_s) {
    const double gravity_mps2 = stage.scene.is_in_space() ? 0 : stage.scene.scenario->world.gravity_mps2;
    return from_m + velocity_mps * time_s - glm::dvec3(0, gravity_mps2 * time_s * time_s / 2, 0);
}

/// From a place in the scene near the lander. Near the ground it bends as the ground does.
glm::dvec3 straightened(const Stage& stage, const glm::dvec3& place_m) {
    if (!stage.scene.is_in_space()) return stage.view.curvature.bent(place_m);
    const glm::dvec3 lander_m = stage.scene.lander_m();
    return stage.lander_m + stage.view.curvature.axes_at(lander_m.x) * (place_m - lander_m);
}

glm::dvec3 random_direction(Random& random, double least_rise, double most_rise) {
    const double angle_rad = random.uniform(0, 2 * kPi);
    return glm::normalize(glm::dvec3(std::cos(angle_rad), random.uniform(least_rise, most_rise), std::sin(angle_rad)));
}

/// Upwards from the ground, and every way in space.
glm::dvec3 burst_direction(const Stage& stage, Random& random, double least_rise, double most_rise) {
    return random_direction(random, stage.scene.is_in_space() ? -most_rise : least_rise, most_rise);
}

/// Blue when slow enough to land, through white and amber, to red.
glm::vec3 speed_color(double speed_mps, double limit_mps) {
    const std::array<glm::vec3, 4> stops{{{0.3F, 0.75F, 1}, {0.9F, 0.95F, 1}, {1, 0.72F, 0.25F}, {1, 0.3F, 0.2F}}};
    const double place = std::clamp(std::log2(std::max(speed_mps / limit_mps, 1.0)), 0.0, 2.999);
    const auto stop = static_cast<std::size_t>(place);
    return glm::mix(stops[stop], stops[stop + 1], place - std::floor(place));
}

glm::dvec3 in_this_lap(const Stage& stage, const glm::dvec2& point_m) {
    return {point_m.x + stage.scene.lap_shift_m, point_m.y, 0};
}

/// At orbital speed one link of a line is long, and could run right through the lander. That part is left out.
void add_clear_of_lander(Strokes& strokes, const Stage& stage, const Stroke& link) {
    const glm::dvec3 run_m = link.to_m - link.from_m;
    const double length_m = glm::length(run_m);
    if (length_m == 0) return;
    const double nearest = glm::dot(stage.lander_m - link.from_m, run_m) / square(length_m);
    const double miss_m = glm::distance(link.from_m + run_m * nearest, stage.lander_m);
    const double half2_m2 = square(stage.model.radius_m * stage.magnification) - square(miss_m);
    if (half2_m2 <= 0) return strokes.push_back(link);
    const double half = std::sqrt(half2_m2) / length_m;
    for (const auto& [from, to] :
         {std::pair(0.0, std::min(nearest - half, 1.0)), {std::max(nearest + half, 0.0), 1.0}}) {
        if (from >= to) continue;
        Stroke& part = strokes.emplace_back(link);
        part.from_m = link.from_m + run_m * from;
        part.to_m = link.from_m + run_m * to;
    }
}

/// A line between two places in the scene.
void add_link(Strokes& strokes, const Stage& stage, const glm::dvec3& from_m, const glm::dvec3& to_m, double width,
              const glm::vec4& color) {
    const Curvature& curvature = stage.view.curvature;
    if (!curvature.is_round()) return strokes.push_back({from_m, to_m, 0, width, color, Stroke::Shape::Link});
    const double run_rad = std::min(std::abs(to_m.x - from_m.x) / curvature.radius_m, 2 * kPi);
    const int chords = 1 + static_cast<int>(run_rad / kLongestChord_rad);
    glm::dvec3 last_m = curvature.bent(from_m);
    for (int i = 1; i <= chords; ++i) {
        const glm::dvec3 next_m = curvature.bent(glm::mix(from_m, to_m, 1.0 * i / chords));
        add_clear_of_lander(strokes, stage, {last_m, next_m, 0, width, color, Stroke::Shape::Link});
        last_m = next_m;
    }
}

void add_paths(Strokes& strokes, const Stage& stage) {
    const double clear_m = stage.model.radius_m * stage.magnification;
    for (const ScenePath& path : stage.scene.paths) {
        for (std::size_t i = 1; i < path.points_m.size(); i += path.dashed ? 2 : 1) {
            const glm::dvec3 from_m = in_this_lap(stage, path.points_m[i - 1]);
            const glm::dvec3 to_m = in_this_lap(stage, path.points_m[i]);
            double away_m = glm::distance(to_m, stage.scene.lander_m());
            if (stage.view.curvature.is_round()) {
                away_m = std::max(away_m, glm::distance(from_m, stage.scene.lander_m()));
            }
            const double opacity = path.color.a * smooth_step(0.7 * clear_m, 1.5 * clear_m, away_m);
            // On a dark line, to show against sunlit ground.
            add_link(strokes, stage, from_m, to_m, 2 * path.width, paint(glm::vec3(0), 0.5 * opacity));
            add_link(strokes, stage, from_m, to_m, path.width, paint(path.color, opacity));
        }
    }
}

void add_trail(Strokes& strokes, const Stage& stage) {
    const std::span<const TrailPoint> trail = stage.scene.trail;
    const double clear_m = stage.model.radius_m * stage.magnification;
    const glm::dvec3 lander_m = stage.scene.lander_m();
    const double radius_m = stage.view.curvature.radius_m;
    for (std::size_t i = 0; i < trail.size(); ++i) {
        const glm::dvec3 from_m = in_this_lap(stage, trail[i].position_m);
        const glm::dvec3 to_m = i + 1 < trail.size() ? in_this_lap(stage, trail[i + 1].position_m) : lander_m;
        double opacity = 0.85 * smooth_step(clear_m, 2.5 * clear_m, glm::distance(from_m, lander_m));
        if (radius_m > 0) {
            // It fades within half a lap, so as not to lie over the orbit ahead.
            opacity *= 1 - smooth_step(0.0, kPi * radius_m, std::abs(from_m.x - lander_m.x));
            if (opacity == 0) continue;
        }
        add_link(strokes, stage, from_m, to_m, 1.9,
                 paint(speed_color(trail[i].speed_mps, stage.scene.scenario->limits.vertical_mps), opacity));
    }
}

void add_pad_lights(Strokes& strokes, const Stage& stage) {
    for (const PadMarking& pad : pad_markings(stage.scene, stage.view)) {
        const double lamp_m = 0.05 * pad.half_size_m.y;
        // Far away, the lamps of a pad merge; a few stand for them all.
        const double length_px =
            2 * pad.half_size_m.x /
            (glm::distance(stage.view.curvature.bent(pad.center_m), stage.view.eye_m) * stage.view.pixel_rad());
        const double strength = smooth_step(0.0, 12.0, length_px);
        const int gaps = 2 * static_cast<int>(std::clamp(pad.half_size_m.x / pad.half_size_m.y, 1.0, 4.0));
        // Too fast an approach also makes them flash, for those who cannot tell red from green.
        const bool dark = stage.scene.is_approach_too_fast(pad.number) && std::fmod(stage.clock_s(), 0.4) > 0.28;
        for (int k = 0; k < gaps + (pad.has_right_end ? 1 : 0); ++k) {
            for (const double side : {-1, 1}) {
                const glm::dvec3 at_m =
                    stage.view.curvature.bent(pad.center_m + glm::dvec3(pad.half_size_m.x * (2.0 * k / gaps - 1),
                                                                        2 * lamp_m, side * pad.half_size_m.y));
                strokes.push_back({at_m, at_m, 2 * lamp_m, 3.5, light(pad.color, dark ? 0.1 : 0.45 * strength)});
                strokes.push_back({at_m, at_m, 0.7 * lamp_m, 1.8,
                                   paint(glm::mix(pad.color, glm::vec3(1), 0.35F), dark ? 0.2 : strength)});
            }
        }
    }
}

/// A jet fires when its push gives torque the way that is being asked for.
void add_thruster_puffs(Strokes& strokes, const Stage& stage) {
    const glm::dvec3& level = stage.scene.state.actuation.rcs_level;
    const double size_m = stage.model.radius_m * stage.magnification;
    for (const Nozzle& nozzle : stage.model.thrusters) {
        const glm::dvec3 torque =
            glm::cross(glm::dvec3(nozzle.position_m.x, 0, nozzle.position_m.z), -glm::dvec3(nozzle.exhaust));
        const double firing = std::min(1.0, glm::dot(glm::sign(torque), level));
        if (firing < 0.02) continue;
        const glm::dvec3 mouth_m = stage.to_world(nozzle.position_m);
        const glm::dvec3 jet_m = stage.lander_axes * glm::dvec3(nozzle.exhaust) * (size_m * (0.12 + 0.3 * firing));
        const glm::vec3 vapor(0.85F, 0.9F, 1);
        strokes.push_back({mouth_m, mouth_m + jet_m * 0.45, 0.022 * size_m, 1.5, light(vapor, std::sqrt(firing))});
        strokes.push_back(
            {mouth_m + jet_m * 0.45, mouth_m + jet_m, 0.07 * size_m, 2, paint(vapor, 0.3 * std::sqrt(firing))});
    }
}

void add_dust(Strokes& strokes, const Stage& stage) {
    const Scene& scene = stage.scene;
    const Terrain& terrain = *scene.scenario->terrain;
    const Vehicle& vehicle = scene.scenario->vehicle;
    const bool cut_off = scene.state.contact != Contact::None;
    const double power = cut_off ? scene.cutoff_thrust_n / vehicle.full_thrust_n() : stage.engine_power;
    const glm::dvec3 lander_m = scene.lander_m();
    const glm::dvec3 up = glm::mat3_cast(scene.state.attitude)[1];
    const double size_m = stage.model.radius_m;
    if (power <= 0 || up.y < 0.3 || scene.is_in_space()) return;
    const double range_m = std::max(0.0, lander_m.y - terrain.height_m(lander_m.x)) / up.y;
    const double blast =
        std::min(1.0, 1.4 * std::sqrt(power)) * (1 - smooth_step(size_m, kDustHeight_radii * size_m, range_m));
    if (blast <= 0) return;

    const double x_m = lander_m.x - up.x * range_m;
    const glm::dvec3 struck_m(x_m, terrain.height_m(x_m), -up.z * range_m);
    const glm::vec3 color = glm::vec3(0.9F, 0.87F, 0.81F) * static_cast<float>(0.5 + 0.5 * stage.sunlight);
    constexpr std::uint64_t kGrains = 210;
    constexpr double kLife_s = 1.1;
    for (std::uint64_t grain = 0; grain < kGrains; ++grain) {
        const double lives = stage.clock_s() / kLife_s + static_cast<double>(grain) / kGrains;
        const double age = lives - std::floor(lives);
        if (age * kLife_s < scene.since_contact_s) continue;  // it would have left after the cutoff
        Random random(static_cast<std::uint64_t>(lives), grain);
        glm::dvec3 way = random_direction(random, 0.02, 0.12);
        const double reach_m = 2 * size_m;
        way.y += std::max(-0.3, (terrain.height_m(x_m + way.x * reach_m) - struck_m.y) / reach_m);
        const glm::dvec3 from_m = struck_m + way * (0.25 * size_m);
        const glm::dvec3 velocity_mps = way * (size_m * random.uniform(2, 6));
        const double age_s = age * kLife_s;
        // Most are thin streaks; every seventh is a wide, faint veil that makes them a sheet.
        const bool veil = grain % 7 == 0;
        strokes.push_back({straightened(stage, thrown(stage, from_m, velocity_mps, age_s)),
                           straightened(stage, thrown(stage, from_m, velocity_mps, 0.55 * age_s)),
                           size_m * (veil ? 0.07 + 0.12 * age : random.uniform(0.008, 0.03)), 1.2,
                           paint(color, blast * (1 - age) * (veil ? 0.7 : random.uniform(0.3, 0.9))),
                           Stroke::Shape::Comet});
    }
}

void add_explosion(Strokes& strokes, const Stage& stage) {
    const double time_s = stage.scene.since_contact_s;
    const double size_m = stage.model.radius_m;
    constexpr std::uint64_t kFragments = 260;
    for (std::uint64_t fragment = 0; fragment < kFragments; ++fragment) {
        Random random(fragment);
        const glm::dvec3 way = burst_direction(stage, random, 0.1, 1.6);
        const glm::dvec3 velocity_mps = way * (size_m * random.uniform(0.4, 3.2));
        const bool spark = fragment % 3 == 0;
        const double life = 1 - time_s / random.uniform(1, spark ? 2.5 : 7);
        if (life <= 0) continue;
        const glm::dvec3 from_m = stage.scene.lander_m() - glm::dvec3(0, 0.5 * size_m, 0);
        strokes.push_back({straightened(stage, thrown(stage, from_m, velocity_mps, std::max(0.0, time_s - 0.12))),
                           straightened(stage, thrown(stage, from_m, velocity_mps, time_s)), 0.015 * size_m, 1.3,
                           spark ? light({1, 0.6F, 0.25F}, 1.3 * life) : paint({0.62F, 0.6F, 0.56F}, 0.8 * life),
                           Stroke::Shape::Comet});
    }
    // With no air, the fireball only swells and fades.
    const double heat = std::exp(-time_s / 0.3);
    if (heat < 0.01) return;
    // It is drawn small and near the eye, where the ground cannot cut a straight edge through it.
    constexpr double kNearness = 0.1;
    const glm::dvec3 heart_m = glm::mix(stage.view.eye_m, stage.lander_m, kNearness);
    strokes.push_back(
        {heart_m, heart_m, kNearness * size_m * (1.6 + 3 * time_s), 8, light({1, 0.55F, 0.2F}, 1.3 * heat)});
    strokes.push_back(
        {heart_m, heart_m, kNearness * size_m * (0.9 + 2 * time_s), 4, light({1, 0.95F, 0.8F}, 2.5 * heat * heat)});
}

}  // namespace

Strokes effect_strokes(const Stage& stage) {
    Strokes strokes;
    add_trail(strokes, stage);
    add_paths(strokes, stage);
    add_thruster_puffs(strokes, stage);
    add_dust(strokes, stage);
    if (stage.scene.crashed) add_explosion(strokes, stage);
    return strokes;
}

Strokes pad_light_strokes(const Stage& stage) {
    Strokes strokes;
    add_pad_lights(strokes, stage);
    return strokes;
}

Placement debris_placement(const Stage& stage, std::size_t part) {
    const double size_m = stage.model.radius_m;
    const glm::dvec3 center_m = stage.model.parts[part].center_m;
    const Scene& scene = stage.scene;
    const glm::dvec3 from_m = scene.lander_m() + glm::mat3_cast(scene.state.attitude) * center_m;
    const bool in_space = scene.is_in_space();
    const glm::dvec2 impact_mps = in_space ? glm::dvec2(0) : scene.state.velocity_mps;
    Random random(part, 1);
    const glm::dvec3 way = burst_direction(stage, random, 0.4, 1.5);
    // The harder the crash, the further the pieces go.
    const double violence = std::min(0.45 + glm::length(impact_mps) / 40, 1.1);
    const glm::dvec3 velocity_mps = way * (std::sqrt(size_m) * violence * random.uniform(0.9, 2.4)) +
                                    glm::dvec3(std::clamp(0.15 * impact_mps.x, -3.0, 3.0), 0, 0);

    const auto is_down = [&](double time_s) {
        const glm::dvec3 at_m = thrown(stage, from_m, velocity_mps, time_s);
        return !in_space && at_m.y < stage.ground.height_m(at_m.x, at_m.z, 64) + 0.05 * size_m;
    };
    constexpr double kStride_s = 0.25;
    constexpr double kLongestFlight_s = 30;
    const double elapsed_s = std::min(scene.since_contact_s, (in_space ? 20 : 1) * kLongestFlight_s);
    double flown_s = in_space ? elapsed_s : 0;
    while (flown_s < elapsed_s && !is_down(flown_s + kStride_s)) flown_s += kStride_s;
    for (int halving = 1; halving <= 5; ++halving) {
        const double next_s = flown_s + std::ldexp(kStride_s, -halving);
        if (!is_down(next_s)) flown_s = next_s;
    }
    flown_s = std::min(flown_s, elapsed_s);

    const glm::dvec3 spin_axis = random_direction(random, -1, 1);
    const glm::dmat3 axes =
        glm::mat3_cast(glm::angleAxis(random.uniform(1, 4) * flown_s, spin_axis)) * stage.lander_axes;
    return {straightened(stage, thrown(stage, from_m, velocity_mps, flown_s)) - axes * center_m, axes};
}

}  // namespace lander

#include "render/ground/pad_markings.hpp"

#include <algorithm>
#include <cmath>

#include "render/land/landform.hpp"

namespace lander {
namespace {

constexpr double kPadReach_m = 2500;  // from the lander; further off, a pad is under a pixel or over the horizon
// These two bound the work on a tiny world, or one with very many pads.
constexpr double kMostLaps = 20;
constexpr std::size_t kMostMarkings = 80;

constexpr glm::vec3 kAmber(1, 0.8F, 0.35F);
constexpr glm::vec3 kGreen(0.35F, 1, 0.55F);
constexpr glm::vec3 kRed(1, 0.25F, 0.2F);

/// One copy of a pad, which starts at `left_m`. A long pad is marked in stretches, each with a ring and lamps of its
/// own, so that some are always near the lander.
void add_pad_copy(std::vector<PadMarking>& markings, const Scene& scene, const Viewpoint& view, int number,
                  double left_m, double reach_m) {
    const Terrain& terrain = *scene.scenario->terrain;
    const Pad& pad = terrain.pad(number);
    const double x_m = scene.lander_m().x;
    const double half_depth_m = pad_half_depth_m(scene.scenario->vehicle);
    const double shortest_stretch_m = std::max(7 * half_depth_m, 20.0);
    const std::int64_t stretches = std::max<std::int64_t>(1, floor_of(pad.width_m() / shortest_stretch_m));
    const double length_m = pad.width_m() / static_cast<double>(stretches);
    const std::int64_t first = std::max<std::int64_t>(0, floor_of((x_m - reach_m - left_m) / length_m));
    const std::int64_t last = std::min(stretches - 1, floor_of((x_m + reach_m - left_m) / length_m));
    const bool has_ends = !terrain.is_endless(pad);
    const bool is_nearest_copy = !has_ends || std::abs(left_m + pad.width_m() / 2 - x_m) <= terrain.width_m() / 2;
    for (std::int64_t stretch = first; stretch <= last; ++stretch) {
        const glm::dvec3 center_m(left_m + (static_cast<double>(stretch) + 0.5) * length_m, pad.y_m, 0);
        const glm::dvec3 half_m(length_m / 2, 1, half_depth_m);
        // Round a globe, all the copies lie in one place.
        if (view.curvature.is_round() && std::abs(center_m.x - x_m) > terrain.width_m() / 2) continue;
        if (!view.sees_box(view.curvature.bent(Box3{center_m - half_m, center_m + half_m}))) continue;
        markings.push_back({.number = number,
                            .center_m = center_m,
                            .half_size_m = {half_m.x, half_m.z},
                            .has_left_end = has_ends && stretch == 0,
                            .has_right_end = has_ends && stretch == stretches - 1,
                            .color = is_nearest_copy ? pad_color(scene, number) : kAmber});
    }
}

}  // namespace

glm::vec3 pad_color(const Scene& scene, int pad) {
    if (scene.taken_pad == pad || scene.is_approach_too_fast(pad)) return kRed;
    return scene.target_pad == pad ? kGreen : kAmber;
}

std::vector<PadMarking> pad_markings(const Scene& scene, const Viewpoint& view) {
    const Terrain& terrain = *scene.scenario->terrain;
    const double x_m = scene.lander_m().x;
    const double reach_m = std::min(kPadReach_m, (view.curvature.is_round() ? 0.5 : kMostLaps) * terrain.width_m());
    // A pad across the seam starts before its lap does, hence the one more.
    const std::int64_t last_lap = floor_of((x_m + reach_m) / terrain.width_m()) + 1;
    std::vector<PadMarking> markings;
    for (std::int64_t lap = floor_of((x_m - reach_m) / terrain.width_m()); lap <= last_lap; ++lap) {
        for (int number = 0; number < std::ssize(terrain.pads()); ++number) {
            const double left_m = terrain.pad(number).left_m + static_cast<double>(lap) * terrain.width_m();
            add_pad_copy(markings, scene, view, number, left_m, reach_m);
        }
    }
    std::stable_sort(markings.begin(), markings.end(), [&](const PadMarking& a, const PadMarking& b) {
        return std::abs(a.center_m.x - x_m) < std::abs(b.center_m.x - x_m);
    });
    markings.resize(std::min(markings.size(), kMostMarkings));
    return markings;
}

}  // namespace lander

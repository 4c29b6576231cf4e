#include "render/ground/pad_markings.hpp"

#include <algorithm>
#include <cmath>

#include "render/land/landform.hpp"

namespace lander {
namespace {

constexpr double kReach_m = 2500;  // from the lander; further off, a pad is under a pixel or over the horizon
constexpr glm::vec3 kAmber(1, 0.8F, 0.35F);
constexpr double kMostLaps = 20;
constexpr std::size_t kMostMarkings = 80;

}  // namespace

glm::vec3 pad_color(const Scene& scene, int pad) {
    if (scene.taken_pad == pad || scene.is_approach_too_fast(pad)) return {1, 0.25F, 0.2F};
    return scene.target_pad == pad ? glm::vec3(0.35F, 1, 0.55F) : kAmber;
}

std::vector<PadMarking> pad_markings(const Scene& scene, const Viewpoint& view) {
    const Terrain& terrain = *scene.scenario->terrain;
    const double half_depth_m = pad_half_depth_m(scene.scenario->vehicle);
    const double x_m = scene.lander_m().x;
    const double reach_m = std::min(kReach_m, (view.curvature.is_round() ? 0.5 : kMostLaps) * terrain.width_m());
    const auto whole = [](double value) { return static_cast<std::int64_t>(std::floor(value)); };
    std::vector<PadMarking> markings;
    for (std::int64_t lap = whole((x_m - reach_m) / terrain.width_m());
         lap <= whole((x_m + reach_m) / terrain.width_m()) + 1; ++lap) {
        for (int number = 0; number < std::ssize(terrain.pads()); ++number) {
            const Pad& pad = terrain.pad(number);
            const double left_m = pad.left_m + static_cast<double>(lap) * terrain.width_m();
            const std::int64_t stretches =
                std::max<std::int64_t>(1, whole(pad.width_m() / std::max(7 * half_depth_m, 20.0)));
            const double length_m = pad.width_m() / static_cast<double>(stretches);
            const std::int64_t last = std::min(stretches - 1, whole((x_m + reach_m - left_m) / length_m));
            for (std::int64_t k = std::max<std::int64_t>(0, whole((x_m - reach_m - left_m) / length_m)); k <= last;
                 ++k) {
                const glm::dvec3 center_m(left_m + (static_cast<double>(k) + 0.5) * length_m, pad.y_m, 0);
                const glm::dvec3 half_m(length_m / 2, 1, half_depth_m);
                if (view.curvature.is_round() && std::abs(center_m.x - x_m) > terrain.width_m() / 2) continue;
                const Box3 box = view.curvature.bent(Box3{center_m - half_m, center_m + half_m});
                if (!view.sees_box(box.low_m - view.eye_m, box.high_m - view.eye_m)) continue;
                const bool ends = !terrain.is_endless(pad);
                const bool is_nearest_copy =
                    !ends || std::abs(left_m + pad.width_m() / 2 - x_m) <= terrain.width_m() / 2;
                markings.push_back({number,
                                    center_m,
                                    {half_m.x, half_m.z},
                                    ends && k == 0,
                                    ends && k == stretches - 1,
                                    is_nearest_copy ? pad_color(scene, number) : kAmber});
            }
        }
    }
    std::stable_sort(markings.begin(), markings.end(), [&](const PadMarking& a, const PadMarking& b) {
        return std::abs(a.center_m.x - x_m) < std::abs(b.center_m.x - x_m);
    });
    markings.resize(std::min(markings.size(), kMostMarkings));
    return markings;
}

}  // namespace lander

#include "render/effects/pad_lights.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "render/ground/pad_markings.hpp"
#include "render/math.hpp"

namespace lander {
namespace {

/// Too fast an approach makes the lamps flash as well as turn red, for those who cannot tell red from green.
bool is_between_flashes(const Stage& stage, const PadMarking& pad) {
    constexpr double kPeriod_s = 0.4;
    constexpr double kLit_s = 0.28;
    return stage.scene.is_approach_too_fast(pad.number) && std::fmod(stage.clock_s(), kPeriod_s) > kLit_s;
}

/// Far away a pad's lamps pile up on a few pixels, so each is dimmed.
double lamp_strength(const Viewpoint& view, const PadMarking& pad) {
    constexpr double kShortestBrightPad_px = 12;
    const double pixel_m = glm::distance(view.curvature.bent(pad.center_m), view.eye_m) * view.pixel_rad();
    return smooth_step(0.0, kShortestBrightPad_px, 2 * pad.half_size_m.x / pixel_m);
}

}  // namespace

void add_pad_lights(Strokes& strokes, const Stage& stage) {
    constexpr double kHalo_dots = 3.5;
    constexpr double kBulb_dots = 1.8;
    for (const PadMarking& pad : pad_markings(stage.scene, stage.view)) {
        const double lamp_m = 0.05 * pad.half_size_m.y;
        const double strength = lamp_strength(stage.view, pad);
        const bool is_dark = is_between_flashes(stage, pad);
        const glm::vec4 halo = as_light(pad.color, is_dark ? 0.1 : 0.45 * strength);
        const glm::vec4 bulb = as_paint(glm::mix(pad.color, glm::vec3(1), 0.35F), is_dark ? 0.2 : strength);
        const int gaps = 2 * static_cast<int>(std::clamp(pad.half_size_m.x / pad.half_size_m.y, 1.0, 4.0));
        // Where the pad goes on, its next stretch has the last lamp.
        const int lamps = gaps + (pad.has_right_end ? 1 : 0);
        for (int lamp = 0; lamp < lamps; ++lamp) {
            for (const double side : {-1, 1}) {
                const glm::dvec3 offset_m(pad.half_size_m.x * (2.0 * lamp / gaps - 1), 2 * lamp_m,
                                          side * pad.half_size_m.y);
                const glm::dvec3 at_m = stage.view.curvature.bent(pad.center_m + offset_m);
                strokes.push_back({at_m, at_m, 2 * lamp_m, kHalo_dots, halo});
                strokes.push_back({at_m, at_m, 0.7 * lamp_m, kBulb_dots, bulb});
            }
        }
    }
}

}  // namespace lander

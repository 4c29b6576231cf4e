#include "render/effects/map_signs.hpp"

#include "lander/sim/target.hpp"
#include "render/ground/pad_markings.hpp"
#include "render/land/scenery.hpp"
#include "render/view/orbit_map.hpp"

namespace lander {
namespace {

constexpr glm::vec3 kOrbitColor(0.43F, 0.78F, 1);
constexpr glm::vec3 kImpactColor(1, 0.42F, 0.3F);
constexpr glm::vec3 kTargetColor(1, 0.55F, 0.95F);
constexpr std::size_t kMostMapPads = 64;

/// Draws on dark lines, to show against sunlit ground. Sizes are in 720ths of the picture's height.
class SignPainter {
public:
    explicit SignPainter(const Viewpoint& view) : view_(view) {}

    double opacity = 1;

    /// Through places in the scene.
    void curve(const std::vector<glm::dvec3>& places_m, const glm::vec3& color, std::size_t stride = 1) {
        for (std::size_t i = 1; i < places_m.size(); i += stride) {
            line(view_.curvature.bent(places_m[i - 1]), view_.curvature.bent(places_m[i]), color, Stroke::Shape::Link);
        }
    }

    /// A regular figure round a place in the scene, with a corner `first_rad` counter-clockwise from the top.
    void figure(const glm::dvec3& place_m, int sides, double radius, double first_rad, const glm::vec3& color) {
        const glm::dvec3 middle_m = view_.curvature.bent(place_m);
        const double radius_m = radius * unit_m(middle_m);
        const auto corner_m = [&](int k) {
            const double angle_rad = first_rad + 2 * kPi * k / sides;
            return middle_m + (view_.up * std::cos(angle_rad) - view_.right * std::sin(angle_rad)) * radius_m;
        };
        for (int k = 0; k < sides; ++k) line(corner_m(k), corner_m(k + 1), color, Stroke::Shape::Capsule);
    }

    double unit_m(const glm::dvec3& straight_m) const {
        return glm::distance(straight_m, view_.eye_m) * 2 * view_.tan_half_field / 720;
    }

    std::vector<Stroke> strokes() {
        backing_.insert(backing_.end(), lines_.begin(), lines_.end());
        return std::move(backing_);
    }

private:
    void line(const glm::dvec3& from_m, const glm::dvec3& to_m, const glm::vec3& color, Stroke::Shape shape) {
        backing_.push_back({from_m, to_m, 0, 4, glm::vec4(0, 0, 0, 0.6 * opacity), shape});
        lines_.push_back({from_m, to_m, 0, 2, glm::vec4(color, 1) * static_cast<float>(opacity), shape});
    }

    const Viewpoint& view_;
    std::vector<Stroke> backing_;
    std::vector<Stroke> lines_;
};

void paint_target_orbit(SignPainter& painter, const Scene& scene) {
    constexpr int kSegments = 240;
    std::vector<glm::dvec3> circle_m;
    // From a fixed x, so that the dashes stay still.
    for (int i = 0; i <= kSegments; ++i) {
        circle_m.emplace_back(scene.scenario->terrain->width_m() * i / kSegments, scene.target_m().y, 0);
    }
    painter.curve(circle_m, kTargetColor, 2);
}

void paint_map(SignPainter& painter, const Scene& scene) {
    if (has_target(*scene.scenario)) paint_target_orbit(painter, scene);
    const std::size_t pads = std::min(scene.scenario->terrain->pads().size(), kMostMapPads);
    for (int pad = 0; pad < static_cast<int>(pads); ++pad) {
        painter.figure(scene.pad_m(pad), 4, 3.5, kPi / 4, pad_color(scene, pad));
    }
    const OrbitMap map = orbit_map(scene);
    painter.curve(map.path_m, kOrbitColor);
    if (map.periapsis_m) painter.figure(*map.periapsis_m, 3, 9, kPi, kOrbitColor);
    if (map.apoapsis_m) painter.figure(*map.apoapsis_m, 3, 9, 0, kOrbitColor);
    if (map.impact_m) {
        for (const double turn_rad : {kPi / 4, -kPi / 4}) painter.figure(*map.impact_m, 2, 10, turn_rad, kImpactColor);
    }
    painter.figure(scene.lander_m(), 24, 18, 0, glm::vec3(1));
}

}  // namespace

std::vector<Stroke> map_sign_strokes(const Stage& stage) {
    const Viewpoint& view = stage.view;
    SignPainter painter(view);
    painter.opacity = smooth_step(0.6, 1.0, view.map_share);
    if (painter.opacity > 0) paint_map(painter, stage.scene);
    if (has_target(*stage.scene.scenario) && view.sees(stage.scene.target_m())) {
        const glm::dvec3 target_m = stage.scene.target_m();
        const double length =
            kCommandModuleLength_m * target_magnification(stage) / painter.unit_m(view.curvature.bent(target_m));
        painter.opacity = 1 - smooth_step(14.0, 28.0, length);
        if (painter.opacity > 0) painter.figure(target_m, 4, 13 + length, 0, kTargetColor);
    }
    return painter.strokes();
}

}  // namespace lander

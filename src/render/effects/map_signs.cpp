#include "render/effects/map_signs.hpp"

#include <glm/geometric.hpp>

#include <array>

#include "lander/sim/target.hpp"
#include "render/ground/pad_markings.hpp"
#include "render/math.hpp"
#include "render/view/orbit_map.hpp"

namespace lander {
namespace {

constexpr glm::vec3 kOrbitColor(0.43F, 0.78F, 1);
constexpr glm::vec3 kImpactColor(1, 0.42F, 0.3F);
constexpr glm::vec3 kTargetColor(1, 0.55F, 0.95F);
constexpr std::size_t kMostMapPads = 64;  // more would only be a band round the globe

/// The outline of a regular polygon. One with two corners is a line.
struct Sign {
    int corners;
    double radius_dots;
    double first_corner_rad;  ///< Counter-clockwise from the top.
};

constexpr Sign kPadSquare{4, 3.5, kPi / 4};
constexpr Sign kPeriapsisTriangle{3, 9, kPi};
constexpr Sign kApoapsisTriangle{3, 9, 0};
constexpr std::array<Sign, 2> kImpactCross{{{2, 10, kPi / 4}, {2, 10, -kPi / 4}}};
constexpr Sign kLanderRing{24, 18, 0};

enum class Dashes { No, Yes };

/// Draws on dark lines, to show against sunlit ground. Places are in the scene.
class SignPainter {
public:
    explicit SignPainter(const Viewpoint& view) : view_(view) {}

    double opacity = 1;

    void curve(const std::vector<glm::dvec3>& places_m, const glm::vec3& color, Dashes dashes) {
        for (std::size_t i = 1; i < places_m.size(); i += dashes == Dashes::Yes ? 2 : 1) {
            line(view_.curvature.bent(places_m[i - 1]), view_.curvature.bent(places_m[i]), color, Stroke::Shape::Link);
        }
    }

    void sign(const glm::dvec3& place_m, const Sign& sign, const glm::vec3& color) {
        const glm::dvec3 middle_m = view_.curvature.bent(place_m);
        const double radius_m = sign.radius_dots * dot_m(place_m);
        const auto corner_m = [&](int k) {
            const double angle_rad = sign.first_corner_rad + 2 * kPi * k / sign.corners;
            return middle_m + (view_.up * std::cos(angle_rad) - view_.right * std::sin(angle_rad)) * radius_m;
        };
        for (int k = 0; k < sign.corners; ++k) line(corner_m(k), corner_m(k + 1), color, Stroke::Shape::Capsule);
    }

    /// With a dark edge, or it would be lost against the Moon.
    void point_of_light(const glm::dvec3& place_m) {
        const glm::dvec3 at_m = view_.curvature.bent(place_m);
        backing_.push_back({at_m, at_m, 0, 7, as_paint(glm::vec3(0), 0.6 * opacity)});
        lines_.push_back({at_m, at_m, 0, 3.5, as_light({1, 0.97F, 0.9F}, 2 * opacity)});
    }

    /// What a dot on the screen covers at a place.
    double dot_m(const glm::dvec3& place_m) const {
        return glm::distance(view_.curvature.bent(place_m), view_.eye_m) * 2 * view_.tan_half_field / kDotsInPicture;
    }

    /// The dark lines all come first, so that none crosses a bright one.
    Strokes finish() {
        backing_.insert(backing_.end(), lines_.begin(), lines_.end());
        return std::move(backing_);
    }

private:
    void line(const glm::dvec3& from_m, const glm::dvec3& to_m, const glm::vec3& color, Stroke::Shape shape) {
        constexpr double kRadius_dots = 2;
        backing_.push_back({from_m, to_m, 0, 2 * kRadius_dots, as_paint(glm::vec3(0), 0.6 * opacity), shape});
        lines_.push_back({from_m, to_m, 0, kRadius_dots, as_paint(color, opacity), shape});
    }

    const Viewpoint& view_;
    Strokes backing_;
    Strokes lines_;
};

void paint_target_orbit(SignPainter& painter, const Scene& scene) {
    constexpr int kSegments = 240;
    const double y_m = scene.target_m().y;
    std::vector<glm::dvec3> circle_m;
    // From a fixed x, so that the dashes stay still.
    for (int i = 0; i <= kSegments; ++i)
        circle_m.emplace_back(scene.scenario->terrain->width_m() * i / kSegments, y_m, 0);
    painter.curve(circle_m, kTargetColor, Dashes::Yes);
}

void paint_map(SignPainter& painter, const Stage& stage) {
    const Scene& scene = stage.scene;
    painter.opacity = stage.view.map_opacity();
    if (has_target(*scene.scenario)) paint_target_orbit(painter, scene);
    const std::size_t pads = std::min(scene.scenario->terrain->pads().size(), kMostMapPads);
    for (int pad = 0; pad < static_cast<int>(pads); ++pad) {
        painter.sign(scene.pad_m(pad), kPadSquare, pad_color(scene, pad));
    }
    const OrbitMap map = orbit_map(scene);
    painter.curve(map.path_m, kOrbitColor, Dashes::No);
    if (map.periapsis_m) painter.sign(*map.periapsis_m, kPeriapsisTriangle, kOrbitColor);
    if (map.apoapsis_m) painter.sign(*map.apoapsis_m, kApoapsisTriangle, kOrbitColor);
    if (map.impact_m) {
        for (const Sign& arm : kImpactCross) painter.sign(*map.impact_m, arm, kImpactColor);
    }
    painter.sign(scene.lander_m(), kLanderRing, glm::vec3(1));
}

/// A point of light with a diamond round it. Both fade as the ship grows large enough to see.
void paint_target_diamond(SignPainter& painter, const Stage& stage) {
    constexpr double kFadesFrom_dots = 14;
    constexpr double kGoneBy_dots = 28;
    constexpr double kClearance_dots = 13;
    constexpr double kPointUpTo_dots = 9;
    const glm::dvec3 target_m = stage.scene.target_m();
    if (!stage.view.sees(target_m)) return;
    const double length_dots = kCommandModuleLength_m / painter.dot_m(target_m);
    painter.opacity = 1 - smooth_step(kFadesFrom_dots, kGoneBy_dots, length_dots);
    if (painter.opacity > 0) painter.sign(target_m, {4, kClearance_dots + length_dots, 0}, kTargetColor);
    // Smaller than a pixel or two, the model would flicker or vanish. The real one shone like a bright star.
    painter.opacity = 1 - smooth_step(kPointUpTo_dots / 3, kPointUpTo_dots, length_dots);
    if (painter.opacity > 0) painter.point_of_light(target_m);
}

}  // namespace

Strokes map_sign_strokes(const Stage& stage) {
    SignPainter painter(stage.view);
    if (stage.view.shows_map()) paint_map(painter, stage);
    if (has_target(*stage.scene.scenario)) paint_target_diamond(painter, stage);
    return painter.finish();
}

}  // namespace lander

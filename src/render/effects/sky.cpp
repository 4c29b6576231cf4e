#include "render/effects/sky.hpp"

#include <glm/matrix.hpp>

#include <array>

#include "lander/sim/random.hpp"
#include "render/ground/ground.hpp"
#include "render/math.hpp"
#include "render/view/daylight.hpp"

namespace lander {
namespace {

// The upper stars come first, and are all that a flat world draws. From high up its sky reaches below the horizontal.
constexpr int kStars = 2300;
constexpr int kUpperStars = 1500;
constexpr double kLowestUpperStar = -0.3;  // the sine of its elevation; this shares the stars out evenly
/// A star is a soft dot of radius 1 on one triangle, which is cheaper than a square.
constexpr std::array<glm::vec2, 3> kStarCorners{{{-2, -1}, {2, -1}, {0, 2.4}}};
constexpr double kSmallestStar_px = 1.5;  // a smaller one would twinkle as it moved between pixels
constexpr double kStarsInPicture = 600;   // a tall picture is this many star radii high
constexpr double kSunGlareRadius_rad = radians(9);
constexpr double kEarthRadius_rad = radians(1.4);  // half as large again as life, to show its clouds

struct StarVertex {
    glm::vec3 direction;
    glm::vec2 corner;
    glm::vec3 color;
};

}  // namespace

Sky::Sky() {
    Random random(1969);
    std::vector<StarVertex> vertices;
    for (int star = 0; star < kStars; ++star) {
        const double y =
            star < kUpperStars ? random.uniform(kLowestUpperStar, 1) : random.uniform(-1, kLowestUpperStar);
        const double angle_rad = random.uniform(0, 2 * kPi);
        const glm::vec3 direction(std::sqrt(1 - y * y) * std::cos(angle_rad), y,
                                  std::sqrt(1 - y * y) * std::sin(angle_rad));
        const double brightness = 0.16 + 0.84 * std::pow(random.uniform(0, 1), 7);  // most are faint
        const double warmth = random.uniform(-0.15, 0.15);
        const glm::vec3 color = glm::dvec3(1 + warmth, 1, 1 - warmth) * brightness;
        for (const glm::vec2& corner : kStarCorners) {
            vertices.push_back({direction, corner, color});
        }
    }
    stars_.upload(vertices);
}

void Sky::draw(const Stage& stage) const {
    const Curvature& sky = stage.ground.landform().sky();
    const glm::mat4 from_sky(glm::transpose(sky.axes_at(stage.view.curvature.x_m)));
    const auto use = [&](const gl::Program& program, const Viewpoint& view) {
        program.use();
        program.set("view_projection", view.view_projection() * from_sky);
        program.set("sun", glm::vec3(sun_in(sky)));
    };
    // The map's long lens would show hardly any stars.
    Viewpoint wide = stage.view;
    wide.tan_half_field = kTanHalfFieldOfView;
    use(star_program_, wide);
    const double star_px = std::max(kSmallestStar_px, stage.view.size_px.y / kStarsInPicture);
    star_program_.set("star_size", glm::vec2(2 * star_px / stage.view.size_px));
    stars_.draw(0, kStarCorners.size() * (sky.is_round() ? kStars : kUpperStars));

    const auto draw_disc = [&](const gl::Program& program, const glm::dvec3& direction, double radius_rad) {
        use(program, stage.view);
        program.set("direction", glm::vec3(glm::normalize(direction)));
        program.set("radius", radius_rad);
        square_.draw();
    };
    draw_disc(sun_program_, sun_in(sky), kSunGlareRadius_rad);
    draw_disc(earth_program_, earth_in(sky), kEarthRadius_rad);
}

}  // namespace lander

#include "lander/render/sky.hpp"

#include "lander/render/scenery.hpp"
#include "lander/sim/math.hpp"

namespace lander {
namespace {

constexpr int kStars = 1500;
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
        const double y = random.uniform(-0.3, 1);  // from high up, the sky reaches below the horizontal
        const double angle_rad = random.uniform(0, 2 * kPi);
        const glm::vec3 direction(std::sqrt(1 - y * y) * std::cos(angle_rad), y,
                                  std::sqrt(1 - y * y) * std::sin(angle_rad));
        const double brightness = 0.16 + 0.84 * std::pow(random.uniform(0, 1), 7);
        const double warmth = random.uniform(-0.15, 0.15);
        const glm::vec3 color = glm::dvec3(1 + warmth, 1, 1 - warmth) * brightness;
        for (const glm::vec2& corner : {glm::vec2(-2, -1), glm::vec2(2, -1), glm::vec2(0, 2.4)}) {
            vertices.push_back({direction, corner, color});
        }
    }
    stars_.upload(vertices);
}

void Sky::draw(const Stage& stage) const {
    stage.use(star_program_);
    star_program_.set("star_size", glm::vec2(2 * std::max(1.5, stage.view.size_px.y / 600) / stage.view.size_px));
    stars_.draw();

    const auto draw_disc = [&](const gl::Program& program, const glm::dvec3& direction, double radius_rad) {
        stage.use(program);
        program.set("direction", glm::vec3(glm::normalize(direction)));
        program.set("radius", radius_rad);
        square_.draw();
    };
    draw_disc(sun_program_, toward_sun(), kSunGlareRadius_rad);
    draw_disc(earth_program_, {0.27, 0.105, -1}, kEarthRadius_rad);
}

}  // namespace lander

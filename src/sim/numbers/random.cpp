#include "lander/sim/random.hpp"

#include <cmath>

#include "lander/sim/math.hpp"
#include "sim/numbers/series.hpp"

namespace lander {

std::uint64_t Random::bits() {
    counter_ += 0x9e3779b97f4a7c15U;
    return scramble(counter_);
}

double Random::uniform(double low, double high) {
    return low + (high - low) * (static_cast<double>(bits() >> 11U) * 0x1p-53);
}

int Random::below(int count) {
    return static_cast<int>(bits() % static_cast<std::uint64_t>(count));
}

double Random::normal(double mean, double sigma) {
    // Box and Muller's transform.
    const double radius = std::sqrt(-2 * natural_log(1 - uniform(0, 1)));
    return mean + sigma * radius * sin_cos(uniform(-kPi, kPi)).cos;
}

/// The four series are summed side by side, and nothing branches on a random number.
[[gnu::flatten]] glm::dvec4 Random::normals(const glm::dvec4& sigmas) {
    glm::dvec4 exponent(0);
    glm::dvec4 mantissa(0);
    glm::dvec4 rest_rad(0);
    std::array<std::size_t, 4> quadrants{};
    for (int i = 0; i < 4; ++i) {
        const Octave octave(1 - uniform(0, 1));
        const Quadrant quadrant(uniform(-kPi, kPi));
        exponent[i] = octave.exponent;
        mantissa[i] = octave.mantissa;
        rest_rad[i] = quadrant.rest_rad;
        quadrants[static_cast<std::size_t>(i)] = static_cast<std::size_t>(quadrant.count & 3);
    }
    const glm::dvec4 radius_squared = -2.0 * log_of_octave(exponent, mantissa);
    const glm::dvec4 sin = rest_rad * polynomial(kSineSeries, rest_rad * rest_rad);
    const glm::dvec4 cos = polynomial(kCosineSeries, rest_rad * rest_rad);
    const std::array<glm::dvec4, 4> cosines{cos, -sin, -cos, sin};
    glm::dvec4 drawn(0);
    for (int i = 0; i < 4; ++i)
        drawn[i] = sigmas[i] * std::sqrt(radius_squared[i]) * cosines[quadrants[static_cast<std::size_t>(i)]][i];
    return drawn + 0.0;
}

}  // namespace lander

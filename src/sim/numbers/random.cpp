#include "lander/sim/random.hpp"

#include <cmath>

#include "lander/sim/math.hpp"

namespace lander {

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

}  // namespace lander

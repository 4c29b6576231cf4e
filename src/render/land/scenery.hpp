// What all the scenery agrees on: the Sun, the curve of the horizon, and seeded noise.
//
// The scene's x is not wrapped: it is the start's x plus the distance flown, so that nothing jumps at the seam.
#pragma once

#include <glm/geometric.hpp>
#include <glm/vec3.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "lander/sim/math.hpp"
#include "lander/sim/random.hpp"

namespace lander {

// For each metre towards the Sun along +Z, a ray goes this far along +X and this far up: 20° of elevation, from behind
// the side camera's right shoulder. Lower, or more along the flight line, and most pads would lie in shadow.
inline constexpr double kSunAcross = 0.9;
inline constexpr double kSunRise = 0.49;

inline glm::dvec3 toward_sun() {
    return glm::normalize(glm::dvec3(kSunAcross, kSunRise, 1));
}

// On a flat world, beyond this distance from the lander the ground is drawn curving away like the Moon's, so
// that it ends in a horizon and not in an edge.
inline constexpr double kFlatRange_m = 4000;
inline constexpr double kMoonRadius_m = 1738090;

inline double horizon_drop_m(double distance_m) {
    const double beyond_m = std::max(0.0, distance_m - kFlatRange_m);
    return beyond_m * beyond_m / (2 * kMoonRadius_m);
}

/// 0 below `from`, 1 above `to`, and an S between.
template <class Real>
Real smooth_step(Real from, Real to, Real value) {
    const Real t = std::clamp((value - from) / (to - from), Real(0), Real(1));
    return t * t * (3 - 2 * t);
}

inline std::uint64_t cell_hash(std::uint64_t seed, std::int64_t column, std::int64_t row) {
    return scramble(seed + static_cast<std::uint64_t>(column) * 0x9e3779b97f4a7c15U +
                    static_cast<std::uint64_t>(row) * 0xc2b2ae3d27d4eb4fU);
}

/// -1 to 1, unrelated from cell to cell.
inline float white_noise(std::uint64_t seed, std::int64_t column, std::int64_t row) {
    return static_cast<float>(cell_hash(seed, column, row) >> 40U) * 0x1p-23F - 1;
}

/// A column's number in a ring of so many. A ring of 0 is a line with no end.
inline std::int64_t in_ring(std::int64_t column, std::int64_t ring) {
    return ring == 0 || (column >= 0 && column < ring) ? column : (column % ring + ring) % ring;
}

/// -1 to 1, with hills about two units apart. With a `ring`, it repeats after so many units of x.
inline double smooth_noise(std::uint64_t seed, double x, double y, std::int64_t ring = 0) {
    const std::int64_t column = in_ring(static_cast<std::int64_t>(std::floor(x)), ring);
    const std::int64_t next = in_ring(column + 1, ring);
    const auto row = static_cast<std::int64_t>(std::floor(y));
    const double across = smooth_step(0.0, 1.0, x - std::floor(x));
    const auto along = [&](std::int64_t at) {
        return white_noise(seed, column, at) * (1 - across) + white_noise(seed, next, at) * across;
    };
    return std::lerp(along(row), along(row + 1), smooth_step(0.0, 1.0, y - std::floor(y)));
}

inline double smooth_noise(std::uint64_t seed, const glm::dvec3& place) {
    const auto layer = static_cast<std::uint64_t>(static_cast<std::int64_t>(std::floor(place.z)));
    const auto in_layer = [&](std::uint64_t at) { return smooth_noise(scramble(seed + at), place.x, place.y); };
    return std::lerp(in_layer(layer), in_layer(layer + 1), smooth_step(0.0, 1.0, place.z - std::floor(place.z)));
}

/// Smooth noise along the flight line, which meets itself round a round world.
struct LapNoise {
    std::uint64_t seed = 0;
    double wavelength_m = 1;
    std::int64_t ring = 0;

    /// `y` is in wavelengths, and `shift` moves it along x by as many.
    double operator()(double x_m, double y, double shift = 0) const {
        return smooth_noise(seed, x_m / wavelength_m + shift, y, ring);
    }
};

/// From the origin to the nearest point of [from, to].
inline double distance_to_span(double from, double to) {
    return std::max({from, -to, 0.0});
}

}  // namespace lander

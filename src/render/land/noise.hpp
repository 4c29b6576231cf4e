// Seeded noise. It depends only on the seed and the place, so tiles agree where they meet, in any order of making.
#pragma once

#include <glm/vec3.hpp>

#include <cstdint>

#include "lander/sim/random.hpp"
#include "render/math.hpp"

namespace lander {

/// The two factors are large odd numbers that keep the columns and the rows from cancelling each other.
inline std::uint64_t cell_hash(std::uint64_t seed, std::int64_t column, std::int64_t row) {
    return scramble(seed + static_cast<std::uint64_t>(column) * 0x9e3779b97f4a7c15U +
                    static_cast<std::uint64_t>(row) * 0xc2b2ae3d27d4eb4fU);
}

/// -1 to 1, unrelated from cell to cell.
inline float white_noise(std::uint64_t seed, std::int64_t column, std::int64_t row) {
    return static_cast<float>(cell_hash(seed, column, row) >> 40U) * 0x1p-23F - 1;  // the 24 bits that a float holds
}

/// Wraps a column's number into a ring of `ring` columns. A ring of 0 is a line with no end.
inline std::int64_t in_ring(std::int64_t column, std::int64_t ring) {
    return ring == 0 || (column >= 0 && column < ring) ? column : (column % ring + ring) % ring;
}

/// Value noise: white noise at whole numbers, eased between them. It runs from -1 to 1, with hills about two units
/// apart. With a `ring`, it repeats after that many units of x.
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

/// The same in three dimensions.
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

    /// `y` and `shift`, which is added to x, are in wavelengths.
    double operator()(double x_m, double y, double shift = 0) const {
        return smooth_noise(seed, x_m / wavelength_m + shift, y, ring);
    }
};

}  // namespace lander

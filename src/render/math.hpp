// Small functions that the whole renderer uses, on top of the simulation's.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "lander/sim/math.hpp"

// For a function whose loops work on many texels at once. It is compiled twice, and the processor picks one. Neither
// fuses a multiplication with an addition, so both give the same result.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) && !defined(__SANITIZE_ADDRESS__)
#define LANDER_WIDE_LOOPS [[gnu::target_clones("avx2", "default")]]
#else
#define LANDER_WIDE_LOOPS
#endif

namespace lander {

/// 0 below `from`, 1 above `to`, and an S between.
template <class Real>
Real smooth_step(Real from, Real to, Real value) {
    const Real t = std::min(std::max((value - from) * (1 / (to - from)), Real(0)), Real(1));
    return t * t * (3 - 2 * t);
}

/// std::floor is a call on the oldest x86-64, which is what the program is built for.
inline std::int64_t floor_of(double value) {
    const auto whole = static_cast<std::int64_t>(value);
    return whole - (value < static_cast<double>(whole) ? 1 : 0);
}

/// From the origin to the nearest point of [from, to].
inline double distance_to_span(double from, double to) {
    return std::max({from, -to, 0.0});
}

}  // namespace lander

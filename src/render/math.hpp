// Two small functions that the whole renderer uses, on top of the simulation's.
#pragma once

#include <algorithm>
#include <cmath>

#include "lander/sim/math.hpp"

namespace lander {

/// 0 below `from`, 1 above `to`, and an S between.
template <class Real>
Real smooth_step(Real from, Real to, Real value) {
    const Real t = std::clamp((value - from) / (to - from), Real(0), Real(1));
    return t * t * (3 - 2 * t);
}

/// From the origin to the nearest point of [from, to].
inline double distance_to_span(double from, double to) {
    return std::max({from, -to, 0.0});
}

}  // namespace lander

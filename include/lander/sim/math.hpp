// Elementary functions built from arithmetic and sqrt alone. The C library's give different bits on different CPUs,
// and a flight must be the same everywhere. All are good to a few units in the last place.
#pragma once

#include <cmath>
#include <numbers>

namespace lander {

inline constexpr double kPi = std::numbers::pi;

constexpr double radians(double angle_deg) {
    return angle_deg * (kPi / 180);
}
constexpr double degrees(double angle_rad) {
    return angle_rad * (180 / kPi);
}
constexpr double square(double value) {
    return value * value;
}

struct SinCos {
    double sin = 0;
    double cos = 1;
};

/// Accurate for |angle| up to about a million radians.
SinCos sin_cos(double angle_rad);

/// The angle of the point (x, y), in [-pi, pi]; 0 at the origin.
double arctan2(double y, double x);

/// For value > 0.
double natural_log(double value);

/// e to the power of `value`. It is 0 below -700, and stays finite above 700.
double exponential(double value);

/// The equivalent of `value` in [0, period).
double wrap_positive(double value, double period);

/// The equivalent of `value` in [-period/2, period/2]: the short way round.
inline double wrap_signed(double value, double period) {
    return std::abs(value) <= period / 2 ? value : std::remainder(value, period);  // which is exact
}

inline double wrap_angle(double angle_rad) {
    return wrap_signed(angle_rad, 2 * kPi);
}

}  // namespace lander

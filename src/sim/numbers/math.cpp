#include "lander/sim/math.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>

#include "sim/numbers/series.hpp"

namespace lander {
namespace {

/// 1, 1, 1/2, 1/6, ...: enough terms of the exponential's series for |x| <= 0.35.
constexpr std::array<double, 14> kExponentialSeries = [] {
    std::array<double, 14> series{1};
    for (std::size_t i = 1; i < series.size(); ++i) series[i] = series[i - 1] / static_cast<double>(i);
    return series;
}();

double tan_of_half_angle(double tangent) {
    return tangent / (1 + std::sqrt(1 + tangent * tangent));
}

}  // namespace

SinCos sin_cos(double angle_rad) {
    if (angle_rad == 0) return {};
    const auto [quadrant, rest_rad] = Quadrant<>(angle_rad);
    const double sin = rest_rad * polynomial(kSineSeries, rest_rad * rest_rad);
    const double cos = polynomial(kCosineSeries, rest_rad * rest_rad);
    switch (quadrant & 3) {
        case 0: return {sin, cos};
        case 1: return {cos, -sin};
        case 2: return {-sin, -cos};
        default: return {-cos, sin};
    }
}

double arctan2(double y, double x) {
    if (y == 0) return x < 0 ? kPi : 0;
    const double across = std::abs(x);
    const double up = std::abs(y);
    const double quarter = tan_of_half_angle(tan_of_half_angle(std::min(across, up) / std::max(across, up)));
    double angle_rad = 4 * quarter * polynomial(kOddSeries, -quarter * quarter);
    if (up > across) angle_rad = kPi / 2 - angle_rad;
    if (x < 0) angle_rad = kPi - angle_rad;
    return std::copysign(angle_rad, y);
}

double natural_log(double value) {
    if (value > 0 && value < std::numeric_limits<double>::min()) {
        const Octave raised(value * 0x1p64);
        return log_of_octave(raised.exponent - 64, raised.mantissa);
    }
    const Octave octave(value);
    return log_of_octave(octave.exponent, octave.mantissa);
}

double exponential(double value) {
    constexpr double kLargest = 700;
    // ln 2 in two parts. The first has 32 bits, so that its product with a count of doublings is exact.
    constexpr double kLn2High = 0x1.62e42feep-1;
    constexpr double kLn2Low = 0x1.a39ef35793c76p-33;
    if (!(value >= -kLargest)) return std::isnan(value) ? value : 0;
    value = std::min(value, kLargest);
    const auto doublings = static_cast<std::int64_t>(value * std::numbers::log2e + std::copysign(0.5, value));
    const auto count = static_cast<double>(doublings);
    const auto power_of_two = std::bit_cast<double>((doublings + 1023) << 52);
    return power_of_two * polynomial(kExponentialSeries, (value - count * kLn2High) - count * kLn2Low);
}

// fmod is exact, so it too is the same everywhere.
double wrap_positive(double value, double period) {
    if (value >= 0 && value < period) return value;
    double wrapped = std::fmod(value, period);
    if (wrapped < 0) wrapped += period;
    return wrapped < period ? wrapped : 0;  // a tiny negative value rounds up to the period
}

}  // namespace lander

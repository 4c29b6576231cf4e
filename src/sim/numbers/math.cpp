#include "lander/sim/math.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>

namespace lander {
namespace {

/// The coefficients 1/first!, -1/(first + 2)!, ... of the sine's or the cosine's series.
constexpr std::array<double, 9> alternating_factorials(int first) {
    std::array<double, 9> series{};
    double divisor = 1;
    int order = first;
    for (double& coefficient : series) {
        coefficient = 1 / divisor;
        divisor *= -(order + 1) * (order + 2);
        order += 2;
    }
    return series;
}

/// 1, 1/3, 1/5, ...: the series of atanh(t)/t in t², and of atan(t)/t in -t². Enough terms for |t| <= 0.2.
constexpr std::array<double, 12> odd_reciprocals() {
    std::array<double, 12> series{};
    for (std::size_t i = 0; i < series.size(); ++i) series[i] = 1 / static_cast<double>(2 * i + 1);
    return series;
}

constexpr auto kSineSeries = alternating_factorials(1);
constexpr auto kCosineSeries = alternating_factorials(0);
constexpr auto kOddSeries = odd_reciprocals();

// pi/2 in two parts. The first has 33 bits, so that its product with a quadrant count is exact.
constexpr double kHalfPiHigh = 0x1.921fb544p0;
constexpr double kHalfPiLow = 0x1.0b4611a626331p-34;

template <std::size_t N>
double polynomial(const std::array<double, N>& coefficients, double x) {
    double sum = coefficients[N - 1];
    for (std::size_t i = N - 1; i-- > 0;) sum = sum * x + coefficients[i];
    return sum;
}

double tan_of_half_angle(double tangent) {
    return tangent / (1 + std::sqrt(1 + tangent * tangent));
}

}  // namespace

SinCos sin_cos(double angle_rad) {
    if (angle_rad == 0) return {};
    const auto quadrant = static_cast<std::int64_t>(angle_rad * (2 / kPi) + std::copysign(0.5, angle_rad));
    const auto quarters = static_cast<double>(quadrant);
    const double rest_rad = (angle_rad - quarters * kHalfPiHigh) - quarters * kHalfPiLow;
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
    int exponent = 0;
    double mantissa = std::frexp(value, &exponent);
    if (mantissa < std::numbers::sqrt2 / 2) {
        mantissa *= 2;
        --exponent;
    }
    const double t = (mantissa - 1) / (mantissa + 1);
    return exponent * std::numbers::ln2 + 2 * t * polynomial(kOddSeries, t * t);
}

// fmod and remainder are exact, so they too are the same everywhere.
double wrap_positive(double value, double period) {
    if (value >= 0 && value < period) return value;
    double wrapped = std::fmod(value, period);
    if (wrapped < 0) wrapped += period;
    return wrapped < period ? wrapped : 0;  // a tiny negative value rounds up to the period
}

double wrap_signed(double value, double period) {
    return std::abs(value) <= period / 2 ? value : std::remainder(value, period);
}

}  // namespace lander

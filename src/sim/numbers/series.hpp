// The parts of the sine, the cosine and the logarithm, for those who work on several numbers at a time.
#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>

#include "lander/sim/math.hpp"

namespace lander {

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

inline constexpr auto kSineSeries = alternating_factorials(1);
inline constexpr auto kCosineSeries = alternating_factorials(0);
inline constexpr auto kOddSeries = odd_reciprocals();

/// Horner's rule, unrolled.
template <std::size_t N>
[[gnu::always_inline]] inline double polynomial(const std::array<double, N>& coefficients, double x) {
    double sum = coefficients[N - 1];
#pragma GCC unroll 16
    for (std::size_t i = 2; i <= N; ++i) sum = sum * x + coefficients[N - i];
    return sum;
}

/// An angle as a whole number of right angles, and a rest within ±45°. A compiler can find several at once only if
/// `Whole` has 32 bits.
template <class Whole = std::int64_t>
struct Quadrant {
    explicit Quadrant(double angle_rad)
        : count(static_cast<Whole>(angle_rad * (2 / kPi) + std::copysign(0.5, angle_rad))),
          rest_rad((angle_rad - static_cast<double>(count) * kHalfPiHigh) - static_cast<double>(count) * kHalfPiLow) {}

    Whole count;
    double rest_rad;

private:
    // pi/2 in two parts. The first has 33 bits, so that its product with the count is exact.
    static constexpr double kHalfPiHigh = 0x1.921fb544p0;
    static constexpr double kHalfPiLow = 0x1.0b4611a626331p-34;
};

/// A positive number that is not denormal, as a power of two and a mantissa from √½ up to √2.
struct Octave {
    explicit Octave(double value) {
        constexpr unsigned kMantissaBits = 52;
        constexpr std::uint32_t kBias = 1024;  // keeps the bits unsigned
        constexpr std::uint64_t kBiasBits = std::uint64_t{kBias} << kMantissaBits;
        constexpr auto kLeastMantissa = std::bit_cast<std::uint64_t>(std::numbers::sqrt2 / 2);
        const std::uint64_t biased = std::bit_cast<std::uint64_t>(value) + kBiasBits;
        const std::uint64_t doublings = (biased - kLeastMantissa) >> kMantissaBits;
        exponent = static_cast<double>(static_cast<std::int32_t>(doublings)) - kBias;
        mantissa = std::bit_cast<double>(biased - (doublings << kMantissaBits));
    }

    double exponent;
    double mantissa;
};

inline double log_of_octave(double exponent, double mantissa) {
    const double t = (mantissa - 1) / (mantissa + 1);
    return exponent * std::numbers::ln2 + 2 * t * polynomial(kOddSeries, t * t);
}

}  // namespace lander

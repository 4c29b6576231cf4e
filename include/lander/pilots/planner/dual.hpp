// A number that carries its derivatives by the inputs of one leg (forward automatic differentiation). With it, the same
// code gives a leg's motion and its gradients.
#pragma once

#include <array>
#include <cstddef>
#include <utility>

#include "lander/sim/math.hpp"

namespace lander::planner {

template <std::size_t N>
struct DualOf {
    static constexpr std::size_t kInputs = N;

    double value = 0;
    std::array<double, kInputs> by{};  ///< The derivative by each input.

    static DualOf input(double value, std::size_t index) {
        DualOf dual{value, {}};
        dual.by[index] = 1;
        return dual;
    }
};

/// For a whole leg, which starts from four numbers of motion and has seven LegInputs. One more makes an even number,
/// for the compiler to work on in pairs.
using Dual = DualOf<12>;

/// The number `value`, whose derivatives are those of a_scale·a + b_scale·b.
template <std::size_t N>
DualOf<N> chained(double value, double a_scale, const DualOf<N>& a, double b_scale, const DualOf<N>& b) {
    DualOf<N> result;
    result.value = value;
    for (std::size_t i = 0; i < N; ++i) result.by[i] = a_scale * a.by[i] + b_scale * b.by[i];
    return result;
}
template <std::size_t N>
DualOf<N> chained(double value, double scale, const DualOf<N>& a) {
    DualOf<N> result;
    result.value = value;
    for (std::size_t i = 0; i < N; ++i) result.by[i] = scale * a.by[i];
    return result;
}

template <std::size_t N>
DualOf<N> operator+(const DualOf<N>& a, const DualOf<N>& b) {
    return chained(a.value + b.value, 1, a, 1, b);
}
template <std::size_t N>
DualOf<N> operator-(const DualOf<N>& a, const DualOf<N>& b) {
    return chained(a.value - b.value, 1, a, -1, b);
}
template <std::size_t N>
DualOf<N> operator*(const DualOf<N>& a, const DualOf<N>& b) {
    return chained(a.value * b.value, b.value, a, a.value, b);
}
template <std::size_t N>
DualOf<N> operator*(const DualOf<N>& a, double b) {
    return chained(a.value * b, b, a);
}
template <std::size_t N>
DualOf<N> operator/(const DualOf<N>& a, double b) {
    return chained(a.value / b, 1 / b, a);
}
template <std::size_t N>
DualOf<N> operator/(double a, const DualOf<N>& b) {
    return chained(a / b.value, -a / square(b.value), b);
}
template <std::size_t N>
DualOf<N> operator+(DualOf<N> a, double b) {
    a.value += b;
    return a;
}

inline double value_of(double number) {
    return number;
}
template <std::size_t N>
double value_of(const DualOf<N>& number) {
    return number.value;
}

inline double reciprocal(double number) {
    return 1 / number;
}
template <std::size_t N>
DualOf<N> reciprocal(const DualOf<N>& number) {
    return chained(1 / number.value, -1 / square(number.value), number);
}

/// A function's value and slope at a number, carried on to that number's derivatives.
inline double through(double value, double /*slope*/, double /*number*/) {
    return value;
}
template <std::size_t N>
DualOf<N> through(double value, double slope, const DualOf<N>& number) {
    return chained(value, slope, number);
}

inline std::pair<double, double> sine_and_cosine(double angle_rad) {
    const SinCos angle = sin_cos(angle_rad);
    return {angle.sin, angle.cos};
}
template <std::size_t N>
std::pair<DualOf<N>, DualOf<N>> sine_and_cosine(const DualOf<N>& angle_rad) {
    const SinCos angle = sin_cos(angle_rad.value);
    return {chained(angle.sin, angle.cos, angle_rad), chained(angle.cos, -angle.sin, angle_rad)};
}

}  // namespace lander::planner

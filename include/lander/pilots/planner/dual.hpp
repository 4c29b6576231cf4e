// A number that carries its derivatives by the inputs of one leg (forward automatic differentiation). With it, the same
// code gives a leg's motion and its gradients.
#pragma once

#include <array>
#include <cstddef>
#include <utility>

#include "lander/sim/math.hpp"

namespace lander::planner {

struct Dual {
    /// A leg starts from four numbers of motion, and has six LegInputs.
    static constexpr std::size_t kInputs = 10;

    double value = 0;
    std::array<double, kInputs> by{};  ///< The derivative by each input.

    static Dual input(double value, std::size_t index) {
        Dual dual{value, {}};
        dual.by[index] = 1;
        return dual;
    }
};

/// The number `value`, whose derivatives are those of a_scale·a + b_scale·b.
inline Dual chained(double value, double a_scale, const Dual& a, double b_scale, const Dual& b) {
    Dual result;
    result.value = value;
    for (std::size_t i = 0; i < Dual::kInputs; ++i) result.by[i] = a_scale * a.by[i] + b_scale * b.by[i];
    return result;
}
inline Dual chained(double value, double scale, const Dual& a) {
    Dual result;
    result.value = value;
    for (std::size_t i = 0; i < Dual::kInputs; ++i) result.by[i] = scale * a.by[i];
    return result;
}

inline Dual operator+(const Dual& a, const Dual& b) {
    return chained(a.value + b.value, 1, a, 1, b);
}
inline Dual operator-(const Dual& a, const Dual& b) {
    return chained(a.value - b.value, 1, a, -1, b);
}
inline Dual operator*(const Dual& a, const Dual& b) {
    return chained(a.value * b.value, b.value, a, a.value, b);
}
inline Dual operator*(const Dual& a, double b) {
    return chained(a.value * b, b, a);
}
inline Dual operator/(const Dual& a, double b) {
    return chained(a.value / b, 1 / b, a);
}
inline Dual operator/(double a, const Dual& b) {
    return chained(a / b.value, -a / square(b.value), b);
}
inline Dual operator+(Dual a, double b) {
    a.value += b;
    return a;
}

inline double value_of(double number) {
    return number;
}
inline double value_of(const Dual& number) {
    return number.value;
}

inline double reciprocal(double number) {
    return 1 / number;
}
inline Dual reciprocal(const Dual& number) {
    return chained(1 / number.value, -1 / square(number.value), number);
}

inline std::pair<double, double> sine_and_cosine(double angle_rad) {
    const SinCos angle = sin_cos(angle_rad);
    return {angle.sin, angle.cos};
}
inline std::pair<Dual, Dual> sine_and_cosine(const Dual& angle_rad) {
    const SinCos angle = sin_cos(angle_rad.value);
    return {chained(angle.sin, angle.cos, angle_rad), chained(angle.cos, -angle.sin, angle_rad)};
}

}  // namespace lander::planner

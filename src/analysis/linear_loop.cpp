// Over one tick T, with the torque held and a damping c, the state becomes Φ·x + Γ·u:
//
//     Φ = | 1  p |     Γ = | q | / I     with d = exp(−c·T), p = (1 − d) / c and q = (T − p) / c.
//         | 0  d |         | p |
//
// With no damping p is T, and q is T²/2. The open loop is K·(z − Φ)⁻¹·Γ at z = exp(j·ω·T). Well under the Nyquist
// frequency that is the textbook's (Ki/s + Kp + Kd·s) / (I·s·(s + c)), delayed by half a tick.
#include "lander/analysis/linear_loop.hpp"

#include <cmath>
#include <functional>

#include "lander/sim/math.hpp"

namespace lander {
namespace {

constexpr double kLowestNyquistShare = 1e-12;
constexpr int kFrequencyHalvings = 100;

struct HeldTick {
    explicit HeldTick(const LinearLoop& loop) {
        constexpr double kSeriesBelow = 1e-4;  // where the quotients would lose their digits
        const double t = loop.step_s;
        const double x = loop.damping_ps * t;
        decay = -std::expm1(-x);
        p = t * (x < kSeriesBelow ? 1 - x / 2 + x * x / 6 : decay / x);
        q = t * t * (x < kSeriesBelow ? 0.5 - x / 6 + x * x / 24 : (1 - decay / x) / x);
    }

    double decay;  ///< 1 − d.
    double p;
    double q;
};

/// The frequency over `low_radps` at which `holds` stops being true, by bisection of its logarithm.
double last_frequency_radps(const LinearLoop& loop, double low_radps, const std::function<bool(double)>& holds) {
    double high_radps = loop.nyquist_radps();
    for (int i = 0; i < kFrequencyHalvings; ++i) {
        const double middle_radps = std::sqrt(low_radps * high_radps);
        (holds(middle_radps) ? low_radps : high_radps) = middle_radps;
    }
    return high_radps;
}

}  // namespace

std::optional<double> LinearLoop::integral_pole(double gain) const {
    if (ki == 0) return std::nullopt;
    // Of s³ + a·s² + b·s + c. If it dips under zero at its nearer turning point, the slowest root is before that.
    const double a = damping_ps + gain * kd / inertia_kgm2;
    const double b = gain * kp / inertia_kgm2;
    const double c = gain * ki / inertia_kgm2;
    const auto is_positive = [&](double s) { return ((s + a) * s + b) * s + c > 0; };
    const double turning = (std::sqrt(std::max(0.0, a * a - 3 * b)) - a) / 3;
    double low = is_positive(turning) ? -(1 + a + b + c) : turning;
    double high = 0;
    for (int i = 0; i < 2 * kFrequencyHalvings; ++i) {
        const double middle = (low + high) / 2;
        (is_positive(middle) ? high : low) = middle;
    }
    return low;
}

std::array<std::complex<double>, 2> LinearLoop::poles(double gain) const {
    const double third = integral_pole(gain).value_or(0);
    const double half_sum = (damping_ps + gain * kd / inertia_kgm2 + third) / 2;
    const double product = gain * kp / inertia_kgm2 + 2 * half_sum * third;
    const std::complex<double> fast = -half_sum - std::sqrt(std::complex<double>(square(half_sum) - product));
    if (fast.imag() != 0) return {std::conj(fast), fast};
    return {fast.real() < 0 ? product / fast.real() + 0.0 : 0, fast.real() + 0.0};
}

double LinearLoop::nyquist_radps() const {
    return kPi / step_s;
}

std::complex<double> LinearLoop::response(double frequency_radps) const {
    const HeldTick tick(*this);
    const double half_rad = frequency_radps * step_s / 2;
    const std::complex<double> z_less_one = std::complex<double>(0, 2 * std::sin(half_rad)) * std::polar(1.0, half_rad);
    const std::complex<double> rate = tick.p / (z_less_one + tick.decay);
    const std::complex<double> angle = (tick.q + tick.p * rate) / z_less_one;
    return ((kp + ki * step_s / z_less_one) * angle + kd * rate) / inertia_kgm2;
}

double LinearLoop::phase_deg(double frequency_radps) const {
    // It lies between −270° and 0°, so it is measured from the middle of that.
    constexpr double kMiddle_rad = radians(-135);
    return degrees(std::arg(response(frequency_radps) * std::polar(1.0, -kMiddle_rad)) + kMiddle_rad);
}

/// With w = z − 1 the closed loop is w³ + a·w² + b·w + c. Putting z = (1 + s)/(1 − s) turns the unit circle into the
/// left half-plane, where Routh's test applies. With no Ki, c is 0 and there is no third pole.
bool LinearLoop::is_stable() const {
    const HeldTick tick(*this);
    const double steady = square(tick.p) + tick.q * tick.decay;
    const double a = tick.decay + (kd * tick.p + kp * tick.q) / inertia_kgm2;
    const double b = (kp * steady + ki * step_s * tick.q) / inertia_kgm2;
    const double c = ki * step_s * steady / inertia_kgm2;
    const double of_cube = 8 - 4 * a + 2 * b - c;
    const double of_square = 4 * (a - b) + 3 * c;
    return of_cube > 0 && of_square > 0 && of_square * (2 * b - 3 * c) > of_cube * c;
}

Margins LinearLoop::margins() const {
    Margins margins;
    const auto is_over_one = [&](double radps) { return std::abs(response(radps)) > 1; };
    const double lowest_radps = kLowestNyquistShare * nyquist_radps();
    if (is_over_one(lowest_radps) && !is_over_one(nyquist_radps())) {
        const double crossover_radps = last_frequency_radps(*this, lowest_radps, is_over_one);
        margins.crossover_radps = crossover_radps;
        margins.phase_deg = 180 + phase_deg(crossover_radps);
    }
    if (is_stable()) {
        const double ringing_radps = last_frequency_radps(*this, margins.crossover_radps.value_or(lowest_radps),
                                                          [&](double radps) { return response(radps).imag() < 0; });
        margins.gain_at_radps = ringing_radps;
        margins.gain_db = -20 * std::log10(std::abs(response(ringing_radps)));
    }
    return margins;
}

LinearLoop linear_loop(const Scenario& scenario, const PdGains& gains, int axis) {
    const Vehicle& vehicle = scenario.vehicle;
    const bool is_yaw = axis == 1;
    return {is_yaw ? gains.kp_yaw : gains.kp,
            is_yaw ? gains.kd_yaw : gains.kd,
            vehicle.inertia_with_fuel_kgm2(scenario.start.fuel_fraction * vehicle.fuel_kg)[axis],
            scenario.attitude.damping_ps,
            scenario.world.step_s,
            gains.ki};
}

}  // namespace lander

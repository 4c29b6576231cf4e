// One axis of the attitude loop as a linear system, which it is until a thruster or the turn rate reaches its limit.
#pragma once

#include <array>
#include <complex>
#include <optional>

#include "lander/sim/scenario.hpp"

namespace lander {

struct Margins {
    std::optional<double> crossover_radps;  ///< Where the loop's gain is 1, if it is anywhere.
    std::optional<double> phase_deg;        ///< How far the phase there is from −180°.
    std::optional<double> gain_db;          ///< How far the gains may rise together. None if it is unstable as it is.
    std::optional<double> gain_at_radps;    ///< The frequency at which it would then ring.
};

/// The state x is the angle and the rate, and the input u the torque: x' = A·x + B·u, with u = −Kp·angle − Kd·rate.
struct LinearLoop {
    double kp = 0;
    double kd = 0;
    double inertia_kgm2 = 1;
    double damping_ps = 0;
    double step_s = 0.01;  ///< The torque is worked out this often, and held in between.
    double ki = 0;         ///< Adds −Ki·∫angle to u.

    std::array<std::array<double, 2>, 2> a() const { return {{{0, 1}, {0, -damping_ps}}}; }
    std::array<double, 2> b() const { return {0, 1 / inertia_kgm2}; }

    /// Of the closed loop with no sampling, with all the gains multiplied by `gain`. The slower comes first.
    std::array<std::complex<double>, 2> poles(double gain = 1) const;
    /// The third pole, which a loop has only with Ki. It is the slowest real one.
    std::optional<double> integral_pole(double gain = 1) const;

    /// The rest are exact for the sampled loop. This is the open one, cut at the torque, up to the Nyquist frequency.
    std::complex<double> response(double frequency_radps) const;
    /// Of that response, unwrapped: about −180° at low frequencies, 90° more with damping, and 90° less with Ki.
    double phase_deg(double frequency_radps) const;
    double nyquist_radps() const;
    bool is_stable() const;
    Margins margins() const;
};

/// About a body axis (0 pitch, 1 yaw, 2 roll), with the scenario's starting fuel.
LinearLoop linear_loop(const Scenario& scenario, const PdGains& gains, int axis);

}  // namespace lander

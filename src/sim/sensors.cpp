#include "lander/sim/sensors.hpp"

#include <span>
#include <utility>

#include "lander/sim/faults.hpp"
#include "lander/sim/math.hpp"
#include "lander/sim/random.hpp"
#include "sim/numbers/series.hpp"

namespace lander {
namespace {

bool is_noisy(const Errors& errors) {
    return errors.position_noise_m != 0 || errors.velocity_noise_mps != 0;
}

/// The noise on x, y, vx and vy, for each of several ticks. It is what Random::normal would draw, in steps that each
/// work on all of the numbers, and never branch on one.
template <std::size_t Count>
[[gnu::flatten]] void draw_noise(const Scenario& scenario, std::int64_t first_tick, std::array<double, Count>& noise) {
    std::array<double, Count> shares;
    std::array<double, Count> angles_rad;
    for (std::size_t tick = 0; tick < Count / 4; ++tick) {
        // Each tick has a stream of the seed to itself. Stream 0 is left out, because it makes the terrain.
        Random random(static_cast<std::uint64_t>(scenario.world.seed),
                      static_cast<std::uint64_t>(first_tick) + tick + 1);
        for (std::size_t i = 4 * tick; i < 4 * tick + 4; ++i) {
            shares[i] = random.uniform(0, 1);
            angles_rad[i] = random.uniform(-kPi, kPi);
        }
    }
    std::array<double, Count> radii;
    const std::array sigmas{scenario.errors.position_noise_m, scenario.errors.velocity_noise_mps};
    for (std::size_t i = 0; i < Count; ++i) {
        const Octave octave(1 - shares[i]);
        radii[i] = std::sqrt(-2 * log_of_octave(octave.exponent, octave.mantissa));
    }
    std::array<std::int32_t, Count> quadrants;
    std::array<std::array<double, Count>, 2> waves;  // the cosine and the sine of the rest
    for (std::size_t i = 0; i < Count; ++i) {
        const auto [count, rest_rad] = Quadrant<std::int32_t>(angles_rad[i]);
        quadrants[i] = count & 3;
        waves[0][i] = polynomial(kCosineSeries, square(rest_rad));
        waves[1][i] = rest_rad * polynomial(kSineSeries, square(rest_rad));
    }
    constexpr std::array kSigns{1.0, -1.0, -1.0, 1.0};
    for (std::size_t i = 0; i < Count; ++i) {
        const auto quadrant = static_cast<std::size_t>(quadrants[i]);
        noise[i] = sigmas[i / 2 % 2] * radii[i] * (kSigns[quadrant] * waves[quadrant % 2][i]);
    }
}

Measurement noiseless(const Scenario& scenario, const State& truth) {
    Measurement measurement{truth};
    hide_engine_and_faults(scenario, measurement.seen.actuation);
    return measurement;
}

void add_noise(const Scenario& scenario, std::span<const double> noise, State& seen) {
    seen.position_m = {wrap_positive(seen.position_m.x + noise[0], scenario.terrain->width_m()),
                       seen.position_m.y + noise[1]};
    seen.downrange_m += noise[0];
    seen.velocity_mps += glm::dvec2(noise[2], noise[3]);
}

}  // namespace

void hide_engine_and_faults(const Scenario& scenario, Actuation& actuation) {
    actuation.thrust_n = 0;
    actuation.flow_kgps = 0;
    if (actuation.stuck_level == 0) return;
    const Thruster stuck = scenario.faults.stuck_thruster;
    actuation.rcs_level[axis_of(stuck)] -= sign_of(stuck) * std::exchange(actuation.stuck_level, 0);
}

Measurement measure(const Scenario& scenario, const State& truth) {
    Measurement measurement = noiseless(scenario, truth);
    if (!is_noisy(scenario.errors)) return measurement;
    std::array<double, 4> noise{};
    draw_noise(scenario, truth.tick, noise);
    add_noise(scenario, noise, measurement.seen);
    return measurement;
}

Measurement Sensors::measure(const Scenario& scenario, const State& truth) {
    Measurement measurement = noiseless(scenario, truth);
    if (!is_noisy(scenario.errors)) return measurement;
    if (truth.tick < first_tick_ || truth.tick >= first_tick_ + kTicksDrawn) {
        first_tick_ = truth.tick;
        draw_noise(scenario, first_tick_, noise_);
    }
    add_noise(scenario, std::span(noise_).subspan(4 * static_cast<std::size_t>(truth.tick - first_tick_)),
              measurement.seen);
    return measurement;
}

}  // namespace lander

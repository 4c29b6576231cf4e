#include "lander/sim/sensors.hpp"

#include "lander/sim/math.hpp"
#include "lander/sim/random.hpp"

namespace lander {

Measurement measure(const Scenario& scenario, const State& truth) {
    Measurement measurement{truth};
    State& seen = measurement.seen;
    seen.actuation.thrust_n = 0;
    seen.actuation.flow_kgps = 0;
    const Errors& errors = scenario.errors;
    if (errors.position_noise_m == 0 && errors.velocity_noise_mps == 0) return measurement;

    // Each tick has a stream of the seed to itself. Stream 0 is left out, because it makes the terrain.
    Random random(static_cast<std::uint64_t>(scenario.world.seed), static_cast<std::uint64_t>(truth.tick) + 1);
    const double x_noise_m = random.normal(0, errors.position_noise_m);
    seen.position_m.x = wrap_positive(truth.position_m.x + x_noise_m, scenario.terrain->width_m());
    seen.downrange_m += x_noise_m;
    seen.position_m.y += random.normal(0, errors.position_noise_m);
    seen.velocity_mps.x += random.normal(0, errors.velocity_noise_mps);
    seen.velocity_mps.y += random.normal(0, errors.velocity_noise_mps);
    return measurement;
}

}  // namespace lander

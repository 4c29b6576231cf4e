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
    const glm::dvec4 noise = random.normals(
        {errors.position_noise_m, errors.position_noise_m, errors.velocity_noise_mps, errors.velocity_noise_mps});
    seen.position_m = {wrap_positive(truth.position_m.x + noise[0], scenario.terrain->width_m()),
                       truth.position_m.y + noise[1]};
    seen.downrange_m += noise[0];
    seen.velocity_mps += glm::dvec2(noise[2], noise[3]);
    return measurement;
}

}  // namespace lander

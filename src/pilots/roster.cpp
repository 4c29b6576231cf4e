#include "lander/pilots/roster.hpp"

#include <stdexcept>

#include "lander/pilots/autopilots.hpp"
#include "lander/pilots/handling.hpp"
#include "lander/pilots/manual_pilot.hpp"
#include "lander/sim/math.hpp"
#include "lander/sim/random.hpp"
#include "lander/sim/tick.hpp"

namespace lander {
namespace {

class NoPilot final : public Pilot {
public:
    NoPilot() { status_.phase = Phase::Off; }
    std::string_view name() const override { return "none"; }
    Command command(const State& /*seen*/) override { return {}; }
};

}  // namespace

std::unique_ptr<Pilot> make_pilot(std::string_view name, const Scenario& scenario) {
    Scenario briefing = scenario;
    briefing.errors = {};
    if (name == "manual") return std::make_unique<ManualPilot>(briefing, std::make_shared<Controls>(), Command{});
    if (name == "none") return std::make_unique<NoPilot>();
    if (name == "vertical") return make_vertical_pilot(briefing);
    if (name == "simplex") return make_simplex_pilot(briefing);
    if (name == "hold") return make_hold_pilot(briefing);
    if (name == "optimal") return make_optimal_pilot(briefing);
    if (name == "rendezvous") return make_rendezvous_pilot(briefing);
    throw std::invalid_argument("unknown pilot '" + std::string(name) + "'");
}

std::string unsuited_because(const Scenario& scenario) {
    const std::string& name = scenario.pilot.name;
    if (name != "vertical" && name != "simplex" && name != "hold") return {};
    if (!is_near_orbital_speed(scenario, initial_state(scenario))) return {};
    return "the " + name +
           " pilot takes the ground to be flat, and is not made for orbital speeds; try --pilot optimal";
}

State observe(const Scenario& scenario, const State& truth) {
    State seen = truth;
    seen.actuation.thrust_n = 0;
    seen.actuation.flow_kgps = 0;
    const Errors& errors = scenario.errors;
    if (errors.position_noise_m == 0 && errors.velocity_noise_mps == 0) return seen;

    // Stream 0 of the seed makes the terrain.
    Random random(static_cast<std::uint64_t>(scenario.world.seed), static_cast<std::uint64_t>(truth.tick) + 1);
    const double x_noise_m = random.normal(0, errors.position_noise_m);
    seen.position_m.x = wrap_positive(truth.position_m.x + x_noise_m, scenario.terrain->width_m());
    seen.downrange_m += x_noise_m;
    seen.position_m.y += random.normal(0, errors.position_noise_m);
    seen.velocity_mps.x += random.normal(0, errors.velocity_noise_mps);
    seen.velocity_mps.y += random.normal(0, errors.velocity_noise_mps);
    return seen;
}

}  // namespace lander

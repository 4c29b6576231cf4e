#include "lander/sim/phase_plane.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "lander/sim/math.hpp"

namespace lander {
namespace {

// Apollo's figures. Its guidance turned at up to 10°/s, and they are scaled from that to the vehicle's own turn rate.
constexpr double kApolloTurnRate_radps = 0.175;
constexpr double kApolloSlew_radps = radians(6.5);
constexpr double kApolloGentle_radps2 = radians(1.4);
constexpr double kCoastingStrip_rad = radians(0.8);
constexpr double kMostGentleShare = 0.5;  // of a jet, so that the two curves keep apart on weak ones

}  // namespace

int least_pulse_ticks(const Scenario& scenario) {
    constexpr double kRounding_ticks = 1e-6;
    if (scenario.attitude.thrusters != ThrusterKind::OnOff) return 1;
    return std::max(
        1, static_cast<int>(std::ceil(scenario.vehicle.rcs_min_pulse_s / scenario.world.step_s - kRounding_ticks)));
}

PhasePlane::PhasePlane(const Scenario& scenario, double deadband_deg, double fuel_kg, int axis, bool is_engine_on)
    : deadband_rad(radians(deadband_deg)),
      strip_rad(is_engine_on ? 0 : kCoastingStrip_rad),
      jet_radps2(scenario.vehicle.max_torque_nm()[axis] / scenario.vehicle.inertia_with_fuel_kgm2(fuel_kg)[axis]),
      gentle_radps2(std::min(kApolloGentle_radps2 * square(scenario.vehicle.turn_rate_radps / kApolloTurnRate_radps),
                             kMostGentleShare * jet_radps2)),
      slew_radps(kApolloSlew_radps * scenario.vehicle.turn_rate_radps / kApolloTurnRate_radps),
      pulse_radps(jet_radps2 * scenario.world.step_s * least_pulse_ticks(scenario)),
      tick_radps(jet_radps2 * scenario.world.step_s) {}

double PhasePlane::switching_error_rad(double rate_radps) const {
    constexpr double kAlways = std::numeric_limits<double>::infinity();
    if (rate_radps > slew_radps + pulse_radps) return -kAlways;
    if (rate_radps <= -slew_radps) return kAlways;
    // With the engine off it stays on the braking parabola through its apex, until it drifts back by one least pulse.
    const double braked_radps = strip_rad > 0 ? tick_radps / 2 - pulse_radps : 0;
    if (rate_radps > braked_radps) return deadband_rad - square(rate_radps) / (2 * jet_radps2);
    return deadband_rad + strip_rad + square(rate_radps) / (2 * gentle_radps2);
}

}  // namespace lander

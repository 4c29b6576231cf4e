#include "lander/flight/coast_thinner.hpp"

#include <glm/geometric.hpp>

#include <cmath>

#include "lander/sim/target.hpp"

namespace lander {
namespace {

constexpr double kLongCoast_s = 30;         // since the last burn or turn, so that the log shows how that settled
constexpr double kOrbitPerRow_rad = 0.003;  // a straight line between rows is then within 2 m of a lunar orbit
constexpr double kQuietRate_radps = 0.01;   // above the 0.001 rad/s of staying upright in a lunar orbit
constexpr double kLimitCycleRate_radps = 0.03;
constexpr double kNear_s = 30;  // from the highest peak, or from the target
constexpr double kLongestPeriod_s = kNear_s / 3;
constexpr double kEveryTick = 0.999;  // rows for each tick, less rounding
constexpr double kRounding_s = 1e-6;

}  // namespace

CoastThinner::CoastThinner(const Scenario& scenario, double rate_hz)
    : quiet_radps_(scenario.attitude.thrusters == ThrusterKind::OnOff ? kLimitCycleRate_radps : kQuietRate_radps) {
    const World& world = scenario.world;
    if (!world.is_round() || world.gravity_mps2 == 0 || rate_hz * world.step_s > kEveryTick) return;
    const double period_s = std::floor(kOrbitPerRow_rad * std::sqrt(world.radius_m / world.gravity_mps2));
    if (period_s * rate_hz > 1) period_s_ = std::min(period_s, kLongestPeriod_s);
}

void CoastThinner::note(const State& state, const Actuation& actuation) {
    if (period_s_ == 0) return;
    if (actuation.throttle > 0 || actuation.translate != glm::dvec2(0) ||
        glm::length(state.body_rate_radps) > quiet_radps_)
        busy_s_ = state.time_s;
}

bool CoastThinner::skips(const Scenario& scenario, const State& state) {
    const auto is_near_something = [&] {
        if (state.position_m.y - scenario.terrain->peak_m() < std::abs(state.velocity_mps.y) * kNear_s) return true;
        if (!has_target(scenario)) return false;
        const RelativeMotion target = target_from(scenario, state);
        return target.range_m() < kDockingRange_m + target.speed_mps() * kNear_s;
    };
    if (state.time_s > busy_s_ + kLongCoast_s && state.time_s < kept_s_ + period_s_ - kRounding_s &&
        !is_near_something())
        return true;
    kept_s_ = state.time_s;
    return false;
}

}  // namespace lander

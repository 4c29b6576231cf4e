// This is Lambert's problem: the orbit that joins two points in a given time. It is solved by shooting. A trial coast
// is flown with dual numbers, which give the miss and its derivatives by the first velocity, and Newton's method takes
// the miss out. A circular orbit is a good enough first guess, since a lander cannot afford one that is far from it.
#include "pilots/guidance/orbital_transfer.hpp"

#include <glm/geometric.hpp>
#include <glm/mat2x2.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <cmath>

#include "lander/pilots/planner/problem.hpp"
#include "lander/sim/orbit.hpp"
#include "lander/sim/target.hpp"

namespace lander {
namespace {

constexpr double kCoastPiece_rad = 0.15;  // the height is checked this often
constexpr int kMostShots = 10;
constexpr double kHitShare = 1e-7;            // of the radius: 0.2 m round the Moon
constexpr double kMostShotChangeShare = 0.1;  // of the orbital speed, beyond which the derivatives are a poor guide
constexpr double kGroundRoomShare = 0.1;      // of the lower ship's height over the peaks

constexpr double kMostLaps = 4;
constexpr double kScanStepsPerLap = 40;
constexpr double kLapSurchargeShare = 0.3;  // each lap of waiting counts as this much more fuel

struct Coast {
    planner::Motion<planner::DualOf<2>> end;  ///< With its derivatives by the first velocity.
    double lowest_m = 0;
};

Coast trial_coast(const Scenario& model, const glm::dvec2& from_m, const glm::dvec2& velocity_mps, double time_s) {
    using Number = planner::DualOf<2>;
    const planner::Dynamics dynamics = planner::dynamics_of(model);
    const int pieces = 1 + static_cast<int>(time_s * target_rate_radps(model) / kCoastPiece_rad);
    const planner::LegInputs<Number> piece{{model.vehicle.dry_mass_kg}, {}, {}, {}, {}, {time_s / pieces}};
    Coast coast{{{from_m.x}, {from_m.y}, Number::input(velocity_mps.x, 0), Number::input(velocity_mps.y, 1)}, from_m.y};
    for (int i = 0; i < pieces; ++i) {
        coast.end = planner::fly_leg(dynamics, coast.end, piece);
        coast.lowest_m = std::min(coast.lowest_m, coast.end.y_m.value);
    }
    return coast;
}

}  // namespace

double target_rate_radps(const Scenario& model) {
    const double y_m = model.target.y_m.value_or(0);
    return circular_speed_mps(model.world, y_m) / (model.world.radius_m + y_m);
}

std::optional<OrbitalTransfer> revise_transfer(const Scenario& model, const State& state,
                                               const OrbitalTransfer& earlier) {
    const double time_s = earlier.arrival_s - state.time_s;
    if (!(time_s > 0)) return std::nullopt;
    const double target_x_m = target_position_m(model, state.time_s).x;
    const glm::dvec2 from_m(target_x_m + model.terrain->offset_m(target_x_m, state.position_m.x), state.position_m.y);
    const glm::dvec2 to_m = target_position_m(model, earlier.arrival_s);
    const double target_mps = circular_speed_mps(model.world, to_m.y);
    const double peak_m = model.terrain->peak_m();

    glm::dvec2 velocity_mps = earlier.coast_mps;
    for (int shot = 0; shot < kMostShots; ++shot) {
        const auto [end, lowest_m] = trial_coast(model, from_m, velocity_mps, time_s);
        const glm::dvec2 miss_m = to_m - glm::dvec2(end.x_m.value, end.y_m.value);
        if (glm::length(miss_m) < kHitShare * model.world.radius_m) {
            if (lowest_m < peak_m + kGroundRoomShare * (std::min(from_m.y, to_m.y) - peak_m)) break;
            const glm::dvec2 arrival_mps(target_mps - end.vx_mps.value, -end.vy_mps.value);
            return OrbitalTransfer{earlier.arrival_s, velocity_mps, arrival_mps,
                                   glm::length(velocity_mps - state.velocity_mps) + glm::length(arrival_mps)};
        }
        const glm::dvec2 change_mps =
            glm::inverse(glm::dmat2(end.x_m.by[0], end.y_m.by[0], end.x_m.by[1], end.y_m.by[1])) * miss_m;
        if (!std::isfinite(glm::length(change_mps))) break;
        velocity_mps += change_mps * std::min(1.0, kMostShotChangeShare * target_mps / glm::length(change_mps));
    }
    return std::nullopt;
}

std::optional<OrbitalTransfer> best_transfer(const Scenario& model, const State& state, double latest_s) {
    const double lap_s = 2 * kPi / target_rate_radps(model);
    const double longest_s = std::min(latest_s - state.time_s, kMostLaps * lap_s);
    if (!(longest_s > 0) || !std::isfinite(lap_s)) return std::nullopt;
    const auto cost_mps = [&](const OrbitalTransfer& transfer) {
        return transfer.delta_v_mps * (1 + kLapSurchargeShare * (transfer.arrival_s - state.time_s) / lap_s);
    };
    const glm::dvec2 circular_mps(circular_speed_mps(model.world, state.position_m.y), 0);
    const int steps = 1 + static_cast<int>(kScanStepsPerLap * longest_s / lap_s);
    std::optional<OrbitalTransfer> best;
    for (int i = 1; i <= steps; ++i) {
        const std::optional<OrbitalTransfer> tried =
            revise_transfer(model, state, {state.time_s + longest_s * i / steps, circular_mps});
        if (tried && (!best || cost_mps(*tried) < cost_mps(*best))) best = tried;
    }
    return best;
}

}  // namespace lander

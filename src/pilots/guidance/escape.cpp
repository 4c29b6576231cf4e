#include "pilots/guidance/escape.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "lander/pilots/handling.hpp"
#include "lander/sim/contact.hpp"
#include "lander/sim/tick.hpp"
#include "pilots/guidance/shared_rules.hpp"

namespace lander {
namespace {

constexpr double kLongestEscape_s = 120;
constexpr double kStopped_mps = 0.3;
constexpr double kSideBerthRadii = 0.1;  // so that a wall counts before it is touched

// The first lean, against the drift or with it, and how long it is held.
constexpr std::array kEscapeLeans_deg{0.0, 15.0, 30.0, 45.0, 60.0, 75.0, 90.0, -20.0, -45.0};
constexpr std::array kEscapeHolds_s{3.0, 7.0, kLongestEscape_s};

/// The steepest lean at which the engine still bears the weight with some to spare.
double level_lean_rad(const Handling& handling) {
    constexpr double kLiftShare = 1.03;
    const double lift_mps2 = std::min(kLiftShare * handling.gravity_mps2, handling.thrust_mps2);
    return arctan2(std::sqrt(square(handling.thrust_mps2) - square(lift_mps2)), lift_mps2);
}

/// The least height of any corner over the ground, or a quick lower bound where that is ample.
double spare_height_m(const Terrain& terrain, const Outline& outline, const Pose& pose, double radius_m) {
    const double sure_m =
        pose.center_m.y - radius_m - terrain.highest_m(pose.center_m.x - radius_m, pose.center_m.x + radius_m);
    if (sure_m > radius_m) return sure_m;
    double least_m = sure_m + 2 * radius_m;
    for (const glm::dvec2& corner : outline) {
        const glm::dvec2 corner_m = pose.to_world(corner);
        least_m = std::min(least_m, corner_m.y - terrain.highest_m(corner_m.x - kSideBerthRadii * radius_m,
                                                                   corner_m.x + kSideBerthRadii * radius_m));
    }
    return least_m;
}

/// Fills in how it ends. It is flown over a world with no ground, so that a miss has a depth, until it is under
/// `to_beat_m`.
void fly_escape(const Scenario& trial, const Terrain& terrain, State state, Escape& escape, double to_beat_m) {
    const Outline outline = outline_of(trial.vehicle);
    const double radius_m = outline_radius_m(trial.vehicle);
    const double start_s = state.time_s;
    const double start_x_m = state.position_m.x - state.downrange_m;
    escape.spare_m = kAmpleSpareRadii * radius_m;
    for (double elapsed_s = 0; elapsed_s < kLongestEscape_s && escape.spare_m > to_beat_m;
         elapsed_s += trial.world.step_s) {
        state.time_s = start_s + elapsed_s;
        state = step(trial, state, escape.command(trial, state));
        const bool is_clear = state.position_m.y > terrain.peak_m() + (1 + kAmpleSpareRadii) * radius_m;
        if (!is_clear) {
            Pose pose = pose_of(state);
            pose.center_m.x = start_x_m + state.downrange_m;
            if (escape.spare_m >= 0) escape.runs_dry = !has_fuel(trial.vehicle, state);
            escape.spare_m = std::min(escape.spare_m, spare_height_m(terrain, outline, pose, radius_m));
        }
        const bool is_held_up = state.actuation.thrust_n * thrust_axis(state.attitude).y >
                                trial.world.gravity_mps2 * trial.vehicle.mass_kg(state.fuel_kg);
        if (is_held_up && state.velocity_mps.y >= 0 && (is_clear || std::abs(state.velocity_mps.x) < kStopped_mps))
            break;
    }
}

}  // namespace

Command Escape::command(const Scenario& model, const State& state) const {
    constexpr double kUsefulCosine = 0.2;
    const Handling handling(model, state);
    const double vx_mps = state.velocity_mps.x;
    // The lean comes off in time to be upright as the drift stops.
    const double straightening_rad = std::sqrt(std::abs(vx_mps) * handling.turn_rate_radps / handling.thrust_mps2);
    const bool is_first = state.time_s < until_s;
    double wanted_rad = is_first ? lean_rad : std::copysign(later_lean_rad, vx_mps);
    if (wanted_rad * vx_mps > 0) wanted_rad = std::clamp(wanted_rad, -straightening_rad, straightening_rad);
    Command command;
    command.desired.angle_rad = wanted_rad;
    const SinCos wanted = sin_cos(wanted_rad);
    const glm::dvec3 axis = thrust_axis(state.attitude);
    command.throttle = axis.y * wanted.cos - axis.x * wanted.sin > kUsefulCosine || axis.y > kUsefulCosine ? 1 : 0;
    return command;
}

Escape best_escape(const Scenario& model, const State& state, const std::optional<Escape>& under_way) {
    Scenario trial = with_long_ticks(model);
    trial.target = {};
    const double bottomless_m = model.world.is_round() ? -model.world.radius_m / 2 : -1e7;
    trial.terrain =
        std::make_shared<const Terrain>(std::vector<TerrainPoint>{{0, bottomless_m}}, model.terrain->width_m());

    Escape best{0, 0, 0, -std::numeric_limits<double>::infinity()};
    const auto try_escape = [&](Escape escape) {
        fly_escape(trial, *model.terrain, state, escape, best.spare_m);
        if (escape.spare_m > best.spare_m) best = escape;
    };
    if (under_way) try_escape(*under_way);
    const double level_rad = level_lean_rad(Handling(model, state));
    try_escape({0, 0, level_rad});
    for (const double lean_deg : kEscapeLeans_deg) {
        const double lean_rad = radians(lean_deg) * std::copysign(1.0, state.velocity_mps.x);
        for (const double hold_s : kEscapeHolds_s) {
            try_escape({lean_rad, state.time_s + hold_s, level_rad});
            if (hold_s < kLongestEscape_s) try_escape({lean_rad, state.time_s + hold_s, 0});
        }
    }
    return best;
}

}  // namespace lander

#include "lander/pilots/planner/goals.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <set>

#include "lander/pilots/handling.hpp"
#include "lander/pilots/planner/first_guess.hpp"
#include "lander/pilots/planner/orbital_guess.hpp"
#include "lander/sim/contact.hpp"
#include "lander/sim/verdict.hpp"
#include "pilots/planner/rules_of_thumb.hpp"

namespace lander::planner {
namespace {

// Each pad takes a few rough landings to rank, so on a terrain with many, only this number are.
constexpr std::size_t kMostPadsRanked = 12;
// Over this angle round a world, the ground has curved too far for a guess that takes it as flat.
constexpr double kShortWay_rad = 1;
// Kept between a foot and the edge of a wide pad, for errors. Less would save a little fuel.
constexpr double kEdgeRoomRadii = 0.9;
// With no gravity the lander would drift for ever, so the drift takes at least this share of the thrust as its gravity.
constexpr double kLeastDriftGravityShare = 0.01;
// A flat world that is all pad is one goal. Its edges are this many widths and stopping distances away.
constexpr double kEndlessGoalReach = 1e3;

// The marks against a score. They express a preference, and are not measured chances.
//
// Each lap of a round world counts as this share more fuel: nobody wants to go round again to save a few kilograms.
constexpr double kLapSurcharge = 0.04;
// With less room than this beside the feet, the score falls in proportion. It is about the error of one position fix.
constexpr double kAmpleRoom_m = 0.5;
// With less than this share of the flight's fuel to spare the score falls too, down to the last number at none.
constexpr double kAmpleSpareShare = 0.03;
constexpr double kChanceWithNoSpare = 0.3;

/// Roughly where the lander would come down if it did nothing but brake at the end: the end of a free fall.
double drifted_x_m(const Problem& problem, double y_m) {
    const PathPoint& start = problem.start;
    const double gravity_mps2 =
        std::max(problem.dynamics.gravity_mps2, kLeastDriftGravityShare * problem.thrust_mps2());
    const double impact_mps =
        std::sqrt(square(start.velocity_mps.y) + 2 * gravity_mps2 * std::max(0.0, start.position_m.y - y_m));
    return start.position_m.x + start.velocity_mps.x * (start.velocity_mps.y + impact_mps) / gravity_mps2;
}

/// For a pad that goes all the way round the world.
std::vector<Goal> goals_on_endless_pad(const Scenario& model, const Problem& problem, int number) {
    const double width_m = model.terrain->width_m();
    const double y_m = model.terrain->pad(number).y_m + model.vehicle.center_height_m;
    const double stop_m = problem.start.position_m.x + problem.stopping_distance_m();
    const double room_m = kEdgeRoomRadii * outline_radius_m(model.vehicle);
    if (!model.world.is_round()) {
        const double far_m = kEndlessGoalReach * width_m + kEndlessGoalReach * std::abs(problem.stopping_distance_m());
        return {{number, stop_m - far_m, stop_m + far_m, y_m, room_m}};
    }
    // From orbit it pays to coast, and a search will not find that for itself. So there are three goals, each a quarter
    // of a lap wide: round where the lander could stop, a quarter of a lap on, and half a lap on.
    std::vector<Goal> goals;
    const double quarter_m = width_m / 4;
    for (const double quarters : {0.0, 1.0, 2.0}) {
        const double x_m = stop_m + std::copysign(quarters * quarter_m, problem.start.velocity_mps.x);
        goals.push_back({number, x_m - quarter_m / 2, x_m + quarter_m / 2, y_m, room_m});
    }
    return goals;
}

/// The world repeats, and so does a pad. These are its copies on each side of where the lander could stop, and on each
/// side of where it would drift to.
std::vector<Goal> goals_on(const Scenario& model, const Problem& problem, int number) {
    const Pad& pad = model.terrain->pad(number);
    if (model.terrain->is_endless(pad)) return goals_on_endless_pad(model, problem, number);
    const double room_m = (pad.width_m() - model.vehicle.foot_span_m) / 2;
    if (room_m <= 0) return {};
    const double free_m = std::max(0.0, room_m - kEdgeRoomRadii * outline_radius_m(model.vehicle));
    const double width_m = model.terrain->width_m();
    const double y_m = pad.y_m + model.vehicle.center_height_m;
    const double stop_m = problem.start.position_m.x + problem.stopping_distance_m();
    // In orbit it drifts for ever, and a pad just ahead may be too near to come down on before the next lap.
    const double drift_m = model.world.is_round() ? stop_m + std::copysign(width_m / 2, problem.start.velocity_mps.x)
                                                  : drifted_x_m(problem, y_m);
    std::set<double> laps;
    for (const double x_m : {stop_m, drift_m}) {
        const double lap = std::floor((x_m - pad.center_m()) / width_m);
        laps.insert({lap, lap + 1});
    }
    std::vector<Goal> goals;
    for (const double lap : laps) {
        const double x_m = pad.center_m() + lap * width_m;
        goals.push_back({number, x_m - free_m, x_m + free_m, y_m, room_m - free_m});
    }
    return goals;
}

/// Infinite if no guess suits the goal.
double rough_delta_v_mps(const Problem& problem) {
    const double direct_mps =
        is_short_way(problem) ? rough_landing(problem).delta_v_mps : std::numeric_limits<double>::infinity();
    const std::optional<Transfer> transfer = cheapest_transfer(problem);
    return transfer ? std::min(direct_mps, transfer->delta_v_mps()) : direct_mps;
}

}  // namespace

std::vector<int> likely_pads(const Scenario& model, const State& state) {
    const Terrain& terrain = *model.terrain;
    const double stop_m =
        state.position_m.x + Problem(model, state, {model.pilot.thrust_margin, 0}).stopping_distance_m();
    std::vector<std::pair<double, int>> by_distance;
    for (int number = 0; number < std::ssize(terrain.pads()); ++number) {
        const Pad& pad = terrain.pad(number);
        if (pad.width_m() <= model.vehicle.foot_span_m) continue;
        const double distance_m = std::max(0.0, std::abs(terrain.offset_m(stop_m, pad.center_m())) - pad.width_m() / 2);
        // A multiplier raises the whole score, and distance takes only a little off it. So a 2x pad counts as 16 times
        // nearer than it is.
        by_distance.emplace_back(distance_m / square(square(pad.multiplier)), number);
    }
    std::ranges::sort(by_distance);
    by_distance.resize(std::min(by_distance.size(), kMostPadsRanked));
    std::vector<int> pads;
    pads.reserve(by_distance.size());
    for (const auto& [distance_m, number] : by_distance) pads.push_back(number);
    return pads;
}

std::vector<Candidate> ranked_goals(const Scenario& model, const State& state, Problem problem,
                                    const std::vector<int>& pads) {
    const double exhaust_mps = problem.dynamics.thrust_n / problem.dynamics.flow_kgps;
    std::vector<Candidate> candidates;
    for (const int pad : pads) {
        for (const Goal& goal : goals_on(model, problem, pad)) {
            problem.goal = goal;
            const double ratio = rough_delta_v_mps(problem) / exhaust_mps;
            const double fuel_kg = problem.start.mass_kg * ratio / lightening_gain(ratio);
            if (std::isfinite(fuel_kg)) candidates.push_back({goal, expected_score(model, state, goal, fuel_kg)});
        }
    }
    std::ranges::stable_sort(candidates, std::greater(), &Candidate::best_score);
    return candidates;
}

double expected_score(const Scenario& model, const State& state, const Goal& goal, double fuel_kg) {
    const double left_kg = spare_kg(model, state, fuel_kg);
    if (left_kg < 0) return left_kg;
    const double way_m = std::abs(nearest_x_m(goal, state.position_m.x) - state.position_m.x);
    const double waiting_kg = model.world.is_round() ? kLapSurcharge * fuel_kg * way_m / model.terrain->width_m() : 0;
    const ScoreParts parts =
        score_parts(model.limits, {0, touchdown_goal_mps(model)}, (left_kg - waiting_kg) / model.vehicle.fuel_kg);
    const double room_chance = std::min(1.0, goal.room_m / kAmpleRoom_m);
    const double fuel_chance =
        model.vehicle.unlimited_fuel
            ? 1
            : std::min(kChanceWithNoSpare + (1 - kChanceWithNoSpare) * left_kg / (kAmpleSpareShare * fuel_kg), 1.0);
    // Less fuel breaks the ties that unlimited fuel, or the least score of 1, would leave.
    const double points = std::max(1.0, parts.fuel + parts.vertical + parts.horizontal) +
                          1 / (1 + (fuel_kg + waiting_kg) / model.vehicle.fuel_kg);
    return room_chance * fuel_chance * model.terrain->pad(goal.pad).multiplier * points;
}

double spare_kg(const Scenario& model, const State& state, double fuel_kg) {
    return model.vehicle.unlimited_fuel ? state.fuel_kg : state.fuel_kg - fuel_kg;
}

bool is_short_way(const Problem& problem) {
    const double x_m = problem.start.position_m.x;
    return std::abs(nearest_x_m(problem.goal, x_m) - x_m) * problem.dynamics.curvature_pm < kShortWay_rad;
}

}  // namespace lander::planner

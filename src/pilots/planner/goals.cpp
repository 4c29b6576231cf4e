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

namespace lander::planner {
namespace {

constexpr std::size_t kMostPadsRanked = 12;
constexpr double kShortWay_rad = 1;
constexpr double kLapSurcharge = 0.04;
constexpr double kEdgeRoomRadii = 0.9;  // kept between a foot and the edge of a wide pad

/// Roughly where the lander would come down if it did nothing but brake at the end.
double drifted_x_m(const Problem& problem, double y_m) {
    const PathPoint& start = problem.start;
    const double gravity_mps2 = std::max(problem.dynamics.gravity_mps2, 0.01 * problem.thrust_mps2());
    const double impact_mps =
        std::sqrt(square(start.velocity_mps.y) + 2 * gravity_mps2 * std::max(0.0, start.position_m.y - y_m));
    return start.position_m.x + start.velocity_mps.x * (start.velocity_mps.y + impact_mps) / gravity_mps2;
}

/// The world repeats, and so does a pad: these are the copies on each side of where the lander could stop, and of where
/// it would drift to.
std::vector<Goal> goals_on(const Scenario& model, const Problem& problem, int number) {
    const Terrain& terrain = *model.terrain;
    const Pad& pad = terrain.pad(number);
    const double y_m = pad.y_m + model.vehicle.center_height_m;
    const double stop_m = problem.start.position_m.x + problem.stopping_distance_m();
    const double edge_room_m = kEdgeRoomRadii * outline_radius_m(model.vehicle);
    if (terrain.is_endless(pad) && model.world.is_round()) {
        // From orbit it pays to coast, and a search will not find that for itself.
        std::vector<Goal> goals;
        const double span_m = terrain.width_m() / 8;
        for (const double spans : {0.0, 2.0, 4.0}) {
            const double x_m = stop_m + std::copysign(spans * span_m, problem.start.velocity_mps.x);
            goals.push_back({number, x_m - span_m, x_m + span_m, y_m, edge_room_m});
        }
        return goals;
    }
    if (terrain.is_endless(pad)) {
        const double far_m = 1e3 * terrain.width_m() + 1e3 * std::abs(problem.stopping_distance_m());
        return {{number, stop_m - far_m, stop_m + far_m, y_m, edge_room_m}};
    }
    const double room_m = (pad.width_m() - model.vehicle.foot_span_m) / 2;
    if (room_m <= 0) return {};
    const double free_m = std::max(0.0, room_m - edge_room_m);
    const double width_m = terrain.width_m();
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
            double delta_v_mps =
                is_short_way(problem) ? rough_landing(problem).delta_v_mps : std::numeric_limits<double>::infinity();
            if (const std::optional<Transfer> transfer = cheapest_transfer(problem))
                delta_v_mps = std::min(delta_v_mps, transfer->delta_v_mps());
            const double ratio = delta_v_mps / exhaust_mps;
            // The rocket equation, with a Padé fraction for its exponential.
            const double fuel_kg = problem.start.mass_kg * ratio / (1 + ratio / 2);
            if (std::isfinite(fuel_kg)) candidates.push_back({goal, expected_score(model, state, goal, fuel_kg)});
        }
    }
    std::ranges::stable_sort(candidates, std::greater(), &Candidate::best_score);
    return candidates;
}

double expected_score(const Scenario& model, const State& state, const Goal& goal, double fuel_kg) {
    constexpr double kAmpleRoom_m = 0.5;
    constexpr double kAmpleSpare = 0.03;
    const double left_kg = spare_kg(model, state, fuel_kg);
    if (left_kg < 0) return left_kg;
    // Nobody wants to go round the Moon again to save a few kilograms.
    const double way_m = std::abs(std::clamp(state.position_m.x, goal.left_m, goal.right_m) - state.position_m.x);
    const double waiting_kg = model.world.is_round() ? kLapSurcharge * fuel_kg * way_m / model.terrain->width_m() : 0;
    const ScoreParts parts =
        score_parts(model.limits, {0, touchdown_goal_mps(model)}, (left_kg - waiting_kg) / model.vehicle.fuel_kg);
    const double chance =
        std::min(1.0, goal.room_m / kAmpleRoom_m) *
        (model.vehicle.unlimited_fuel ? 1 : std::min(0.3 + 0.7 * left_kg / (kAmpleSpare * fuel_kg), 1.0));
    // Less fuel breaks the ties that unlimited fuel, or the least score of 1, would leave.
    const double points = std::max(1.0, parts.fuel + parts.vertical + parts.horizontal) +
                          1 / (1 + (fuel_kg + waiting_kg) / model.vehicle.fuel_kg);
    return chance * model.terrain->pad(goal.pad).multiplier * points;
}

double spare_kg(const Scenario& model, const State& state, double fuel_kg) {
    return model.vehicle.unlimited_fuel ? state.fuel_kg : state.fuel_kg - fuel_kg;
}

bool is_short_way(const Problem& problem) {
    const double x_m = problem.start.position_m.x;
    return std::abs(std::clamp(x_m, problem.goal.left_m, problem.goal.right_m) - x_m) * problem.dynamics.curvature_pm <
           kShortWay_rad;
}

}  // namespace lander::planner

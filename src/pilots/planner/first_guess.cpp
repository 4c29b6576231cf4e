// The least-fuel thrust points along the primer vector, which is linear in time (Lawden). Reweighted least squares
// finds it: each round solves for the least Σ|a|²/w, and takes the last round's |a| as w.
#include "lander/pilots/planner/first_guess.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

namespace lander::planner {
namespace {

constexpr int kRounds = 8;
constexpr std::size_t kRoughCells = 10;
constexpr double kExcessSurcharge = 6;
constexpr double kDepthSurcharge = 3;
constexpr double kLegGrowth = 2.2;
constexpr double kLongestLegShare = 0.11;

struct Cell {
    double duration_s = 0;
    double to_go_s = 0;  ///< From its middle.
    double weight = 1;
    double most_mps2 = 0;
    glm::dvec2 thrust_mps2{0};
    glm::dvec2 free_mps2{0};  ///< Gravity, and what a round world adds.
    glm::dvec2 end_m{0};
};

/// Flies the cells, and notes in each the gravity and the most thrust that it meets.
void fly_cells(const Problem& problem, std::span<Cell> cells) {
    const Dynamics& dynamics = problem.dynamics;
    glm::dvec2 position_m = problem.start.position_m;
    glm::dvec2 velocity_mps = problem.start.velocity_mps;
    double mass_kg = problem.start.mass_kg;
    for (Cell& cell : cells) {
        const glm::dvec2 gain_mps = (cell.thrust_mps2 + cell.free_mps2) * cell.duration_s;
        const glm::dvec2 mean_mps = velocity_mps + gain_mps * 0.5;
        position_m += mean_mps * cell.duration_s;
        velocity_mps += gain_mps;
        cell.end_m = position_m;
        if (dynamics.curvature_pm > 0) {
            const auto rates =
                rates_of<double>(dynamics, {0, std::max(position_m.y, problem.goal.y_m), mean_mps.x, mean_mps.y}, 0, 0);
            cell.free_mps2 = (cell.free_mps2 + glm::dvec2(rates.vx_mps, rates.vy_mps)) * 0.5;
        }
        const double throttle = std::min(1.0, glm::length(cell.thrust_mps2) / cell.most_mps2);
        const double half_burnt_kg = throttle * dynamics.mass_flow_kgps * cell.duration_s / 2;
        cell.most_mps2 =
            problem.full_throttle * dynamics.thrust_n / std::max(mass_kg - half_burnt_kg, dynamics.least_mass_kg);
        mass_kg -= 2 * half_burnt_kg;
    }
}

void fit_thrust(const Problem& problem, std::span<Cell> cells) {
    const PathPoint& start = problem.start;
    double total_s = 0;
    for (std::size_t k = cells.size(); k-- > 0;) {
        Cell& cell = cells[k];
        cell.to_go_s = total_s + cell.duration_s / 2;
        total_s += cell.duration_s;
        cell.most_mps2 = problem.full_throttle * problem.thrust_mps2();
        cell.weight = cell.most_mps2 / 2;
        const auto rates =
            rates_of<double>(problem.dynamics, {0, start.position_m.y, start.velocity_mps.x * 0.8, 0}, 0, 0);
        cell.free_mps2 = {0, rates.vy_mps};
    }
    const double natural_x_m = start.position_m.x + 0.8 * start.velocity_mps.x * total_s;
    const glm::dvec2 goal_m(std::clamp(natural_x_m, problem.goal.left_m, problem.goal.right_m), problem.goal.y_m);
    for (int round = 0; round < kRounds; ++round) {
        glm::dvec2 speed_mps = glm::dvec2(0, -problem.touchdown_mps) - start.velocity_mps;
        glm::dvec2 travel_m = goal_m - start.position_m - start.velocity_mps * total_s;
        std::array<double, 3> moments{};
        for (const Cell& cell : cells) {
            speed_mps -= cell.free_mps2 * cell.duration_s;
            travel_m -= cell.free_mps2 * (cell.duration_s * cell.to_go_s);
            const double mass = cell.weight * cell.duration_s;
            moments = {moments[0] + mass, moments[1] + mass * cell.to_go_s, moments[2] + mass * square(cell.to_go_s)};
        }
        const double determinant = moments[0] * moments[2] - square(moments[1]);
        const glm::dvec2 last_primer = (speed_mps * moments[2] - travel_m * moments[1]) / determinant;
        const glm::dvec2 primer_ps = (travel_m * moments[0] - speed_mps * moments[1]) / determinant;
        for (Cell& cell : cells) {
            const glm::dvec2 primer = last_primer + primer_ps * cell.to_go_s;
            const double length = glm::length(primer) + 1e-9;
            cell.thrust_mps2 = primer * cell.weight;
            const double least_mps2 = cell.most_mps2 * std::max(problem.idle_throttle, 1e-3) / problem.full_throttle;
            cell.weight = std::clamp(cell.weight * length, std::min(least_mps2, cell.most_mps2) / std::max(length, 1.0),
                                     cell.most_mps2 / std::max(length, 0.5));
        }
        if (problem.dynamics.curvature_pm > 0 || round % 3 == 1) fly_cells(problem, cells);
    }
}

double cost_mps(const Problem& problem, double duration_s) {
    std::array<Cell, kRoughCells> cells;
    for (Cell& cell : cells) cell.duration_s = duration_s / kRoughCells;
    fit_thrust(problem, cells);
    double cost_mps = 0;
    double depth_m = 0;
    for (const Cell& cell : cells) {
        const double push_mps2 = glm::length(cell.thrust_mps2);
        cost_mps += cell.duration_s * (std::max(push_mps2, problem.idle_throttle * cell.most_mps2) +
                                       kExcessSurcharge * std::max(0.0, push_mps2 - cell.most_mps2));
        if (problem.floor) depth_m = std::max(depth_m, problem.floor->at(cell.end_m.x).height_m - cell.end_m.y);
    }
    return cost_mps + kDepthSurcharge * depth_m / duration_s;
}

/// Short legs at both ends, where the lander turns quickly, and long ones between.
std::vector<Cell> graded_cells(const Problem& problem, double duration_s) {
    const double spin_up_s =
        std::max(0.8 * problem.turn_rate_radps / problem.turn_acceleration_radps2, 0.15 / problem.turn_rate_radps);
    std::vector<Cell> cells;
    double middle_s = duration_s;
    for (double leg_s = std::clamp(spin_up_s, duration_s / 1000, duration_s / 30);
         leg_s < 0.9 * kLongestLegShare * duration_s; leg_s *= kLegGrowth) {
        cells.push_back({leg_s});
        middle_s -= 2 * leg_s;
    }
    const std::vector<Cell> ending(cells.rbegin(), cells.rend());
    const double count = std::ceil(middle_s / (kLongestLegShare * duration_s));
    cells.insert(cells.end(), static_cast<std::size_t>(count), Cell{middle_s / count});
    cells.insert(cells.end(), ending.begin(), ending.end());
    return cells;
}

}  // namespace

RoughLanding rough_landing(const Problem& problem) {
    const PathPoint& start = problem.start;
    const glm::dvec2 goal_m(std::clamp(start.position_m.x, problem.goal.left_m, problem.goal.right_m),
                            problem.goal.y_m);
    const double distance_m = glm::length(goal_m - start.position_m) + 1e-6;
    const double sink_mps2 = std::max(problem.dynamics.gravity_mps2 - problem.idle_throttle * problem.thrust_mps2(),
                                      0.1 * problem.dynamics.gravity_mps2 + 0.01 * problem.thrust_mps2());
    const double usual_s = glm::length(start.velocity_mps) / problem.thrust_mps2() +
                           std::sqrt(2 * distance_m * (1 / sink_mps2 + 1 / problem.climb_mps2()));

    RoughLanding best{usual_s, cost_mps(problem, usual_s)};
    const auto improves = [&](double duration_s) {
        const double cost = cost_mps(problem, duration_s);
        if (!(cost < best.delta_v_mps)) return false;
        best = {duration_s, cost};
        return true;
    };
    for (const double factor : {0.15, 0.25, 0.4, 0.55, 0.75, 1.35, 1.9, 2.8}) improves(usual_s * factor);
    for (const double factor : {1.18, 1.09, 1.04}) {
        if (!improves(best.duration_s * factor)) improves(best.duration_s / factor);
    }
    return best;
}

Trajectory first_guess(const Problem& problem, double duration_s) {
    std::vector<Cell> cells = graded_cells(problem, duration_s);
    fit_thrust(problem, cells);

    Trajectory guess{problem.dynamics, problem.start_s, {}, {}, false, problem.idle_throttle};
    for (const Cell& cell : cells) {
        const double throttle = glm::length(cell.thrust_mps2) / cell.most_mps2 * problem.full_throttle;
        guess.legs.push_back({cell.duration_s, std::clamp(throttle, problem.idle_throttle, problem.full_throttle),
                              arctan2(-cell.thrust_mps2.x, cell.thrust_mps2.y), guess.legs.empty()});
    }
    // Each angle is pulled in to what the turn rate can reach from the start, and then from the upright end.
    std::vector<Leg>& legs = guess.legs;
    const auto follow = [&](Leg& leg, const Leg& other) {
        const double most_rad = 0.8 * problem.turn_rate_radps * (leg.duration_s + other.duration_s) / 2;
        leg.control_rad = std::clamp(leg.control_rad, other.control_rad - most_rad, other.control_rad + most_rad);
    };
    legs.front().control_rad = problem.start.angle_rad + problem.start.rate_radps * legs.front().duration_s / 2;
    for (std::size_t k = 1; k < legs.size(); ++k) follow(legs[k], legs[k - 1]);
    legs.back().control_rad = 0;
    for (std::size_t k = legs.size() - 2; k > 0; --k) follow(legs[k], legs[k + 1]);
    for (std::size_t k = 0; k < legs.size(); ++k) {
        const SinCos angle = sin_cos(legs[k].control_rad);
        const double useful = glm::dot(glm::dvec2(-angle.sin, angle.cos), cells[k].thrust_mps2) /
                              (glm::length(cells[k].thrust_mps2) + 1e-12);
        legs[k].throttle = std::max(problem.idle_throttle, legs[k].throttle * useful);
    }
    return guess;
}

std::optional<Problem> problem_at_mouth(const Problem& problem) {
    const Goal& goal = problem.goal;
    const double beside_m = goal.room_m + 4 * problem.half_span_m;
    const double depth_m = std::max(problem.floor->at(goal.left_m - beside_m).height_m,
                                    problem.floor->at(goal.right_m + beside_m).height_m) -
                           goal.y_m;
    if (depth_m < beside_m) return std::nullopt;
    Problem mouth = problem;
    mouth.goal.y_m += depth_m + problem.clearance_m;
    const double fall_m = std::max(problem.start.position_m.y - mouth.goal.y_m, beside_m);
    mouth.touchdown_mps =
        0.6 * std::sqrt(2 * std::min(problem.climb_mps2() * depth_m, problem.dynamics.gravity_mps2 * fall_m));
    return mouth;
}

Trajectory continued_down(const Problem& problem, Trajectory to_mouth) {
    const PathPoint& mouth = to_mouth.knots.back();
    const double sink_mps = -mouth.velocity_mps.y;
    const double fall_mps2 = std::max(problem.dynamics.gravity_mps2 - problem.idle_throttle * problem.thrust_mps2(),
                                      0.01 * problem.climb_mps2());
    const double depth_m = mouth.position_m.y - problem.goal.y_m;
    double fastest_mps = 0;
    double burn_s = 0;
    // The burn's length and the lander's mean mass during it depend on each other.
    for (int round = 0; round < 3; ++round) {
        const double mass_kg = mouth.mass_kg - problem.full_throttle * problem.dynamics.mass_flow_kgps * burn_s / 2;
        const double climb_mps2 =
            std::max(problem.climb_mps2(),
                     problem.full_throttle * problem.dynamics.thrust_n / mass_kg - problem.dynamics.gravity_mps2);
        fastest_mps = std::sqrt((2 * depth_m + square(sink_mps) / fall_mps2) / (1 / fall_mps2 + 1 / climb_mps2));
        burn_s = std::max(fastest_mps - problem.touchdown_mps, 0.1 * fastest_mps) / climb_mps2;
    }
    const double fall_s = std::max((fastest_mps - sink_mps) / fall_mps2, 0.1);
    for (const bool is_first : {true, false}) to_mouth.legs.push_back({fall_s / 2, problem.idle_throttle, 0, is_first});
    for (const double share : {0.4, 0.35, 0.18, 0.07})
        to_mouth.legs.push_back({share * burn_s, problem.full_throttle, 0, false});
    to_mouth.knots.clear();
    return to_mouth;
}

}  // namespace lander::planner

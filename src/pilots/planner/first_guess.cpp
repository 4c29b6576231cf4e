// The landing of a point mass that turns at once, with its flight cut into cells of constant thrust.
//
// The fuel is Σ|a|·dt, where a is a cell's thrust acceleration. Arriving takes two sums, in which t is the time to go:
//
//     Σ a·dt = the change of velocity that is needed        Σ a·t·dt = the change of position that is needed
//
// The least Σ|a|²·dt/w under those is easy, for any weights w. Lagrange's multipliers give a = w·(p + q·t), and putting
// that into the sums leaves two linear equations for p and q. With w = |a| that cost would be the fuel, so each round
// takes the last round's |a| as its weights. This is reweighted least squares, and p + q·t is Lawden's primer vector:
// the weights grow where it is longer than 1 and fade elsewhere, which gives burns and coasts.
#include "lander/pilots/planner/first_guess.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "pilots/planner/rules_of_thumb.hpp"

namespace lander::planner {
namespace {

// More rounds and more cells give a sharper guess. But one is made for every duration of every goal, and the search
// that follows does the sharpening anyway.
constexpr int kFitRounds = 8;
constexpr std::size_t kRoughCells = 10;
// On a flat world, flying the cells only updates the mass, which changes little between rounds. So it is done in every
// third round, counting back from the last.
constexpr int kRoundsPerFlatFlight = 3;
// The lander keeps its speed until the last burn, so its mean speed is taken as this share of its first.
constexpr double kMeanSpeedShare = 0.8;
// A weight of zero could never grow again, so a cell keeps at least this throttle.
constexpr double kLeastFitThrottle = 1e-3;
// A weight is at most the thrust limit over the primer's length. Taking that length as at least this keeps it finite.
constexpr double kShortestLimitingPrimer = 0.5;
// These are added to lengths that are divided by, or that must not give a flight of no time.
constexpr double kTinyPrimer = 1e-9;
constexpr double kTinyThrust_mps2 = 1e-12;
constexpr double kTinyDistance_m = 1e-6;

// The fit keeps only loosely to the thrust limit, and knows nothing of the terrain. So that a duration which needs
// either broken is not chosen, its cost has these multiples of the excess thrust, and of the speed that would climb the
// depth in that time. Higher surcharges choose slower, safer guesses.
constexpr double kExcessSurcharge = 6;
constexpr double kDepthSurcharge = 3;

// The durations that are tried, as multiples of the usual one. The best is then refined by each factor in turn, up or
// down: each is about the square root of the one before, as in a bisection.
constexpr std::array kShorterFactors{0.75, 0.55, 0.4, 0.25, 0.15};
constexpr std::array kLongerFactors{1.35, 1.9, 2.8};
constexpr std::array kRefiningFactors{1.18, 1.09, 1.04};

// An engine that idles high, or a world with no gravity, would never let the lander sink. So that times stay finite,
// it is taken to sink with at least these shares of an acceleration.
constexpr double kLeastSinkGravityShare = 0.1;
constexpr double kLeastSinkThrustShare = 0.01;
constexpr double kLeastFallClimbShare = 0.01;

// Legs start at the time that a turn takes to spin up, but within these parts of the flight, and grow by this factor up
// to the longest. More legs would come nearer the optimum, but a step's work grows with the cube of their number.
constexpr double kMostEndLegsPerFlight = 1000;
constexpr double kFewestEndLegsPerFlight = 30;
constexpr double kLegGrowth = 2.2;
constexpr double kLongestLegShare = 0.11;
constexpr double kLongestGrowingLegShare = 0.9 * kLongestLegShare;  // a longer one might as well be a middle leg

// A goal is down a shaft if the floor, this many half spans beyond its room, is higher than it is distant.
constexpr double kShaftWallHalfSpans = 4;
// The lander enters the shaft at this share of the greatest speed that it could, so that it has thrust left to steer.
constexpr double kMouthSpeedShare = 0.6;
constexpr double kGateSpeedShare = 0.95;  // a vertical descent in the open has no steering to do
// The last burn's length and the lander's mean mass during it depend on each other. This many rounds settle both.
constexpr int kBurnMassRounds = 3;
// A fall that is short beside the burn is left out. The burn must have some length, for the search to stretch.
constexpr double kShortestFallShare = 0.15;
constexpr double kLeastBrakingShare = 0.1;  // of the fastest speed
// The burn's legs get shorter towards touchdown, where the path must be most exact.
constexpr std::array kShaftBurnLegShares{0.4, 0.35, 0.18, 0.07};

struct Cell {
    double duration_s = 0;
    double to_go_s = 0;  ///< From its middle.
    double weight = 1;
    double most_mps2 = 0;  ///< The limit on its thrust.
    glm::dvec2 thrust_mps2{0};
    glm::dvec2 free_mps2{0};  ///< Gravity, and what a round world adds.
    glm::dvec2 end_m{0};
};

/// The downward acceleration with the engine idling. It may be negative.
double idle_sink_mps2(const Problem& problem) {
    return problem.dynamics.gravity_mps2 - problem.idle_throttle * problem.thrust_mps2();
}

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
            // Only half way to the new value, so that the rounds do not swing to and fro.
            cell.free_mps2 = (cell.free_mps2 + glm::dvec2(rates.vx_mps, rates.vy_mps)) * 0.5;
        }
        const double throttle = std::min(1.0, glm::length(cell.thrust_mps2) / cell.most_mps2);
        const double half_burnt_kg = throttle * dynamics.mass_flow_kgps * cell.duration_s / 2;
        cell.most_mps2 =
            problem.full_throttle * dynamics.thrust_n / std::max(mass_kg - half_burnt_kg, dynamics.least_mass_kg);
        mass_kg -= 2 * half_burnt_kg;
    }
}

/// The primer vector, p + q·t.
struct Primer {
    glm::dvec2 at_end{0};
    glm::dvec2 per_second_to_go{0};
};

/// Solves the two linear equations, for the cells' present weights.
Primer primer_for(const Problem& problem, std::span<const Cell> cells, const glm::dvec2& goal_m, double total_s) {
    const PathPoint& start = problem.start;
    glm::dvec2 speed_mps = glm::dvec2(0, -problem.touchdown_mps) - start.velocity_mps;
    glm::dvec2 travel_m = goal_m - start.position_m - start.velocity_mps * total_s;
    std::array<double, 3> moments{};  // Σ w·tⁿ·dt
    for (const Cell& cell : cells) {
        speed_mps -= cell.free_mps2 * cell.duration_s;
        travel_m -= cell.free_mps2 * (cell.duration_s * cell.to_go_s);
        const double weight = cell.weight * cell.duration_s;
        moments = {moments[0] + weight, moments[1] + weight * cell.to_go_s, moments[2] + weight * square(cell.to_go_s)};
    }
    const double determinant = moments[0] * moments[2] - square(moments[1]);
    return {(speed_mps * moments[2] - travel_m * moments[1]) / determinant,
            (travel_m * moments[0] - speed_mps * moments[1]) / determinant};
}

/// Sets a cell's thrust, and takes its size as the next weight, within what the engine can give.
void reweigh(const Problem& problem, const Primer& line, Cell& cell) {
    const glm::dvec2 primer = line.at_end + line.per_second_to_go * cell.to_go_s;
    const double length = glm::length(primer) + kTinyPrimer;
    cell.thrust_mps2 = primer * cell.weight;
    const double least_mps2 =
        cell.most_mps2 * std::max(problem.idle_throttle, kLeastFitThrottle) / problem.full_throttle;
    cell.weight = std::clamp(cell.weight * length, std::min(least_mps2, cell.most_mps2) / std::max(length, 1.0),
                             cell.most_mps2 / std::max(length, kShortestLimitingPrimer));
}

/// Fills in cells that have only their durations.
void fit_thrust(const Problem& problem, std::span<Cell> cells) {
    const PathPoint& start = problem.start;
    const double mean_vx_mps = kMeanSpeedShare * start.velocity_mps.x;
    const double free_mps2 = rates_of<double>(problem.dynamics, {0, start.position_m.y, mean_vx_mps, 0}, 0, 0).vy_mps;
    double total_s = 0;
    for (std::size_t k = cells.size(); k-- > 0;) {
        Cell& cell = cells[k];
        cell.to_go_s = total_s + cell.duration_s / 2;
        total_s += cell.duration_s;
        cell.most_mps2 = problem.full_throttle * problem.thrust_mps2();
        cell.weight = cell.most_mps2 / 2;
        cell.free_mps2 = {0, free_mps2};
    }
    const glm::dvec2 goal_m(nearest_x_m(problem.goal, start.position_m.x + mean_vx_mps * total_s), problem.goal.y_m);
    for (int rounds_left = kFitRounds; rounds_left-- > 0;) {
        const Primer primer = primer_for(problem, cells, goal_m, total_s);
        for (Cell& cell : cells) reweigh(problem, primer, cell);
        if (problem.dynamics.curvature_pm > 0 || rounds_left % kRoundsPerFlatFlight == 0) fly_cells(problem, cells);
    }
}

double rough_cost_mps(const Problem& problem, double duration_s) {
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
    const double spin_up_s = std::max(kGuessTurnShare * problem.turn_rate_radps / problem.turn_acceleration_radps2,
                                      shortest_spin_up_s(problem));
    std::vector<Cell> cells;
    double middle_s = duration_s;
    const double first_s =
        std::clamp(spin_up_s, duration_s / kMostEndLegsPerFlight, duration_s / kFewestEndLegsPerFlight);
    for (double leg_s = first_s; leg_s < kLongestGrowingLegShare * duration_s; leg_s *= kLegGrowth) {
        cells.push_back({leg_s});
        middle_s -= 2 * leg_s;
    }
    const std::vector<Cell> ending(cells.rbegin(), cells.rend());
    const double count = std::ceil(middle_s / (kLongestLegShare * duration_s));
    cells.insert(cells.end(), static_cast<std::size_t>(count), Cell{middle_s / count});
    cells.insert(cells.end(), ending.begin(), ending.end());
    return cells;
}

/// Pulls each angle in to what the turn rate can reach from the start, and then to what can reach the upright end.
void limit_turns(const Problem& problem, std::vector<Leg>& legs) {
    const auto pull_towards = [&](const Leg& other, Leg& leg) {
        const double most_rad = kGuessTurnShare * problem.turn_rate_radps * (leg.duration_s + other.duration_s) / 2;
        leg.control_rad = std::clamp(leg.control_rad, other.control_rad - most_rad, other.control_rad + most_rad);
    };
    legs.front().control_rad = first_control_rad(problem.start, legs.front());
    for (std::size_t k = 1; k < legs.size(); ++k) pull_towards(legs[k - 1], legs[k]);
    legs.back().control_rad = 0;
    for (std::size_t k = legs.size() - 2; k > 0; --k) pull_towards(legs[k + 1], legs[k]);
}

/// An engine with a lag acts much like a prompt one that late, so each leg is given the throttle of one lag later.
void lead_the_lag(const Problem& problem, Trajectory& guess) {
    const double lag_s = problem.dynamics.lag_s;
    if (lag_s == 0) return;
    const Trajectory prompt = guess;
    double time_s = guess.start_s + lag_s;
    for (Leg& leg : guess.legs) {
        leg.throttle = prompt.mean_throttle(time_s, time_s + leg.duration_s, problem.full_throttle);
        time_s += leg.duration_s;
    }
    mark_tail(guess, problem.tail_s());
}

/// The time to stop, and then to cover the distance d to the goal by sinking and braking. With accelerations a and b,
/// the top speed v has d = v²/2 · (1/a + 1/b), and the time is v · (1/a + 1/b).
double usual_duration_s(const Problem& problem) {
    const PathPoint& start = problem.start;
    const glm::dvec2 goal_m(nearest_x_m(problem.goal, start.position_m.x), problem.goal.y_m);
    const double distance_m = glm::length(goal_m - start.position_m) + kTinyDistance_m;
    const double sink_mps2 = std::max(idle_sink_mps2(problem), kLeastSinkGravityShare * problem.dynamics.gravity_mps2 +
                                                                   kLeastSinkThrustShare * problem.thrust_mps2());
    return glm::length(start.velocity_mps) / problem.thrust_mps2() +
           std::sqrt(2 * distance_m * (1 / sink_mps2 + 1 / problem.climb_mps2()));
}

}  // namespace

RoughLanding rough_landing(const Problem& problem) {
    const double usual_s = usual_duration_s(problem);
    RoughLanding best{usual_s, rough_cost_mps(problem, usual_s)};
    const auto improves = [&](double duration_s) {
        const double cost_mps = rough_cost_mps(problem, duration_s);
        if (!(cost_mps < best.delta_v_mps)) return false;
        best = {duration_s, cost_mps};
        return true;
    };
    // Ground in the way can give the cost several dips. With no floor it has one, so the scan stops once it rises.
    const auto scan = [&](const auto& factors) {
        for (const double factor : factors) {
            if (!improves(usual_s * factor) && !problem.floor) return;
        }
    };
    scan(kShorterFactors);
    if (best.duration_s == usual_s || problem.floor) scan(kLongerFactors);
    for (const double factor : kRefiningFactors) {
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
                              angle_along_rad(cell.thrust_mps2), guess.legs.empty()});
    }
    limit_turns(problem, guess.legs);
    // A leg that cannot point where its cell does is throttled back, by the cosine of the angle between them.
    for (std::size_t k = 0; k < cells.size(); ++k) {
        Leg& leg = guess.legs[k];
        const SinCos angle = sin_cos(leg.control_rad);
        const double cosine = glm::dot(glm::dvec2(-angle.sin, angle.cos), cells[k].thrust_mps2) /
                              (glm::length(cells[k].thrust_mps2) + kTinyThrust_mps2);
        leg.throttle = std::max(problem.idle_throttle, leg.throttle * cosine);
    }
    lead_the_lag(problem, guess);
    return guess;
}

std::optional<Problem> problem_at_mouth(const Problem& problem) {
    const Goal& goal = problem.goal;
    const double beside_m = goal.room_m + kShaftWallHalfSpans * problem.half_span_m;
    const double depth_m = std::max(problem.floor->at(goal.left_m - beside_m).height_m,
                                    problem.floor->at(goal.right_m + beside_m).height_m) -
                           goal.y_m;
    const double gate_m = problem.path_limits.vertical_from_m;
    if (depth_m < beside_m && gate_m == 0) return std::nullopt;
    const bool is_shaft = depth_m >= std::max(beside_m, gate_m);
    Problem mouth = problem;
    mouth.path_limits.vertical_from_m = 0;
    mouth.most_end_throttle = 1;
    mouth.goal.y_m += is_shaft ? depth_m + problem.clearance_m : gate_m;
    const double fall_m = std::max(problem.start.position_m.y - mouth.goal.y_m, beside_m);
    // Its speed there is limited by what it can brake from below, and by what the fall to the mouth gives.
    const double braking_mps = std::sqrt(2 * problem.climb_mps2() * (is_shaft ? depth_m : gate_m));
    mouth.touchdown_mps = std::min((is_shaft ? kMouthSpeedShare : kGateSpeedShare) * braking_mps,
                                   kMouthSpeedShare * std::sqrt(2 * problem.dynamics.gravity_mps2 * fall_m));
    return mouth;
}

Trajectory continued_down(const Problem& problem, Trajectory to_mouth) {
    const PathPoint& mouth = to_mouth.knots.back();
    const double sink_mps = -mouth.velocity_mps.y;
    const double fall_mps2 = std::max(idle_sink_mps2(problem), kLeastFallClimbShare * problem.climb_mps2());
    const double depth_m = mouth.position_m.y - problem.goal.y_m;
    double fastest_mps = 0;
    double burn_s = 0;
    for (int round = 0; round < kBurnMassRounds; ++round) {
        const double mass_kg = mouth.mass_kg - problem.full_throttle * problem.dynamics.mass_flow_kgps * burn_s / 2;
        const double climb_mps2 =
            std::max(problem.climb_mps2(),
                     problem.full_throttle * problem.dynamics.thrust_n / mass_kg - problem.dynamics.gravity_mps2);
        // The fall and the burn together cover the depth: (v² − sink²) / (2·fall) + v² / (2·climb).
        fastest_mps = std::sqrt((2 * depth_m + square(sink_mps) / fall_mps2) / (1 / fall_mps2 + 1 / climb_mps2));
        burn_s = std::max(fastest_mps - problem.touchdown_mps, kLeastBrakingShare * fastest_mps) / climb_mps2;
    }
    const double fall_s = (fastest_mps - sink_mps) / fall_mps2;
    const std::size_t first = to_mouth.legs.size();
    if (fall_s > kShortestFallShare * burn_s) to_mouth.legs.resize(first + 2, {fall_s / 2, problem.idle_throttle});
    const std::size_t first_lit = to_mouth.legs.size();
    for (const double share : kShaftBurnLegShares) to_mouth.legs.push_back({share * burn_s, problem.full_throttle});
    to_mouth.legs[first_lit].starts_arc = to_mouth.is_bang_bang;
    to_mouth.legs[first].starts_arc = true;
    for (std::size_t k = first; k < to_mouth.legs.size(); ++k)
        to_mouth.legs[k].is_upright = problem.path_limits.vertical_from_m > 0;
    to_mouth.knots.clear();
    mark_tail(to_mouth, problem.tail_s());
    return to_mouth;
}

}  // namespace lander::planner

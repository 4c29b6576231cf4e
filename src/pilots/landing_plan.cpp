#include "lander/pilots/landing_plan.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <set>

#include "lander/pilots/aim.hpp"
#include "lander/pilots/handling.hpp"
#include "lander/pilots/planner/first_guess.hpp"
#include "lander/pilots/planner/optimiser.hpp"
#include "lander/pilots/planner/orbital_guess.hpp"
#include "lander/sim/contact.hpp"
#include "lander/sim/tick.hpp"
#include "lander/sim/verdict.hpp"

namespace lander {
namespace {

using namespace planner;

constexpr Effort kSmoothEffort{40, 1e-3, 30};
constexpr Effort kTransferEffort{80, 2e-4, 30};
constexpr Effort kSharpEffort{20, 2e-4, 100};
constexpr Effort kRevisionEffort{10, 2e-3, 100};
constexpr std::size_t kMostPadsRanked = 12;
// For one choice among pads, about 15 ms. It is not a time, so that a pilot decides the same on every machine.
constexpr int kIterationBudget = 200;
constexpr double kShortWay_rad = 1;
constexpr double kLapSurcharge = 0.04;
constexpr double kEdgeRoomRadii = 0.9;  // kept between a foot and the edge of a wide pad

struct Candidate {
    Goal goal;
    double best_score = 0;  ///< If it took no more fuel than the rough landing.
};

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

double spare_kg(const Scenario& model, const State& state, double fuel_kg) {
    return model.vehicle.unlimited_fuel ? state.fuel_kg : state.fuel_kg - fuel_kg;
}

/// The score, marked down for a pad that barely fits and for a tank that barely lasts. Out of range, it is the
/// shortfall.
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

/// The floor only guides the search. This is the real outline against the real terrain.
bool clears_terrain(const Scenario& model, const Problem& problem, const Trajectory& path) {
    constexpr int kSamplesPerLeg = 6;
    const double radius_m = outline_radius_m(model.vehicle);
    // The search stops a hair from the goal, perhaps under it, and that is no collision.
    const glm::dvec2 lift_m(0, 0.01 * radius_m + std::max(0.0, problem.goal.y_m - path.knots.back().position_m.y));
    const auto pose = [&](const PathPoint& point) { return Pose{point.position_m + lift_m, sin_cos(point.angle_rad)}; };
    for (std::size_t leg = 0; leg + 1 < path.legs.size(); ++leg) {
        const PathPoint& first = path.knots[leg];
        const PathPoint& last = path.knots[leg + 1];
        const double sag_m = std::abs(last.velocity_mps.y - first.velocity_mps.y) * path.legs[leg].duration_s / 4;
        if (std::min(first.position_m.y, last.position_m.y) - sag_m - radius_m > model.terrain->peak_m()) continue;
        Pose from = pose(first);
        for (int i = 1; i <= kSamplesPerLeg; ++i) {
            const Pose to = pose(path.point_in(leg, static_cast<double>(i) / kSamplesPerLeg));
            if (sweep(*model.terrain, model.vehicle, from, to) != Contact::None) return false;
            from = to;
        }
    }
    return true;
}

bool is_flyable(const Scenario& model, const Problem& problem, const Optimised& result) {
    return result.arrives && result.crowding_m < problem.clearance_m &&
           clears_terrain(model, problem, result.trajectory);
}

LandingPlan plan_of(const Scenario& model, const State& state, const Problem& problem, Optimised result) {
    const double lag_kg = state.actuation.throttle * problem.dynamics.flow_kgps * model.vehicle.throttle_lag_s;
    const double fuel_kg = result.fuel_kg + lag_kg;
    return {problem, std::move(result.trajectory), fuel_kg, spare_kg(model, state, fuel_kg)};
}

/// Whether the way is short enough for a guess that takes the ground to be nearly flat.
bool is_short_way(const Problem& problem) {
    const double x_m = problem.start.position_m.x;
    return std::abs(std::clamp(x_m, problem.goal.left_m, problem.goal.right_m) - x_m) * problem.dynamics.curvature_pm <
           kShortWay_rad;
}

/// First with a throttle for each leg, which finds how many burns there are.
std::optional<Optimised> direct_landing(const Scenario& model, const Problem& problem, int& iterations_left) {
    const auto solved = [&](const Problem& task, const Trajectory& guess) {
        Optimised result = optimise(task, guess, kSmoothEffort);
        iterations_left -= result.iterations;
        return result;
    };
    const auto guess = [](const Problem& task, double stretch) {
        return first_guess(task, stretch * (rough_landing(task).duration_s + 0.3 / task.turn_rate_radps));
    };
    Optimised result = solved(problem, guess(problem, 1));
    if (is_flyable(model, problem, result)) return result;
    if (const std::optional<Problem> mouth = problem_at_mouth(problem)) {
        result = solved(*mouth, guess(*mouth, 1));
        if (result.arrives) result = solved(problem, continued_down(problem, std::move(result.trajectory)));
        if (is_flyable(model, problem, result)) return result;
    }
    result = solved(problem, guess(problem, 1.5));
    return is_flyable(model, problem, result) ? std::optional(std::move(result)) : std::nullopt;
}

/// On a round world, a burn, a coast along a conic and another burn may be better.
std::optional<Optimised> first_landing(const Scenario& model, const Problem& problem, int& iterations_left) {
    std::optional<Optimised> best;
    if (const std::optional<Transfer> transfer = cheapest_transfer(problem)) {
        Optimised result = optimise(problem, transfer_guess(problem, *transfer), kTransferEffort);
        iterations_left -= result.iterations;
        if (is_flyable(model, problem, result)) best = std::move(result);
    }
    if (best && !is_short_way(problem)) return best;
    std::optional<Optimised> direct = direct_landing(model, problem, iterations_left);
    const auto price_kg = [](const Optimised& result) { return result.fuel_kg * (1 + 5 * result.trajectory.boost); };
    return direct && (!best || price_kg(*direct) < price_kg(*best)) ? direct : best;
}

/// Then as sharp burns, unless skimming the terrain really does need part throttle.
Optimised sharp_landing(const Scenario& model, const Problem& problem, Optimised smooth) {
    constexpr double kNoLoss = 1.003;
    constexpr double kWorthSharpness = 1.015;
    const double throttle = problem.full_throttle * (1 + smooth.trajectory.boost);
    if (throttle <= problem.idle_throttle || smooth.trajectory.is_bang_bang) return smooth;
    std::optional<Optimised> best;
    // A coast of one leg is usually the grid's doing, but not always.
    for (const double shortest_coast : {0.13, 0.02}) {
        if (best && best->fuel_kg < kNoLoss * smooth.fuel_kg) break;
        Optimised sharp = optimise(problem, sharpened(smooth.trajectory, throttle, shortest_coast), kSharpEffort);
        const bool is_as_good = sharp.fuel_kg < (best ? best->fuel_kg / kNoLoss : kWorthSharpness * smooth.fuel_kg) &&
                                sharp.trajectory.boost < smooth.trajectory.boost + 1e-3 &&
                                sharp.crowding_m < smooth.crowding_m + 0.1 * problem.clearance_m;
        if (is_as_good && is_flyable(model, problem, sharp)) best = std::move(sharp);
    }
    return std::move(best).value_or(std::move(smooth));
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

std::string kilograms(double mass_kg) {
    const auto tenths = std::llround(10 * std::min(mass_kg, 1e15));
    return std::to_string(tenths / 10) + (tenths < 1000 ? "." + std::to_string(tenths % 10) : "") + " kg";
}

/// Solves for the most promising goals in turn, until none of the rest could do better.
Planning plan_among(const Scenario& model, const State& state, const std::vector<int>& pads, const Caution& caution) {
    Problem problem(model, state, caution);
    std::optional<std::pair<Problem, Optimised>> best;
    double best_score = 0;
    int iterations_left = kIterationBudget;
    for (const Candidate& candidate : ranked_goals(model, state, problem, pads)) {
        if ((best && candidate.best_score <= best_score) || iterations_left <= 0) break;
        problem.aim_at(model, candidate.goal);
        std::optional<Optimised> result = first_landing(model, problem, iterations_left);
        if (!result) continue;
        // A plan that has had to use up its margins is worth less than its score, and one that ends too late, little.
        double comfort = result->trajectory.boost > 1e-3 || result->crowding_m > 0.3 * problem.clearance_m ? 0.4 : 1;
        if (model.limits.time_s && result->trajectory.end_s() > 0.99 * *model.limits.time_s) comfort *= 0.01;
        double score = expected_score(model, state, candidate.goal, result->fuel_kg);
        if (score > 0) score *= comfort;
        if (!best || score > best_score) {
            best.emplace(problem, std::move(*result));
            best_score = score;
        }
    }
    const std::string where = pads.size() == 1 ? "pad " + std::to_string(pads[0]) : "any pad";
    if (!best) return {std::nullopt, "found no way to " + where + " that clears the terrain"};
    LandingPlan plan = plan_of(model, state, best->first, sharp_landing(model, best->first, std::move(best->second)));
    if (plan.spare_kg >= 0) return {std::move(plan), {}};
    return {std::nullopt,
            "too little fuel: pad " + std::to_string(plan.pad()) + " takes " + kilograms(plan.fuel_kg) +
                ", and there is " + kilograms(state.fuel_kg),
            true};
}

Caution usual_caution(const Scenario& model) {
    return {model.pilot.thrust_margin, touchdown_goal_mps(model)};
}

Caution last_resort_caution(const Scenario& model) {
    return {model.pilot.thrust_margin / 4, std::max(touchdown_goal_mps(model), 0.8 * model.limits.vertical_mps)};
}

/// The pads that the lander fits on: of each multiplier the nearest, if there are many.
std::vector<int> likely_pads(const Scenario& model, const State& state) {
    const Terrain& terrain = *model.terrain;
    const double stop_m = state.position_m.x + Problem(model, state, usual_caution(model)).stopping_distance_m();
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

/// Why no search is worth making.
std::string hopeless_because(const Scenario& model, const State& state) {
    if (model.attitude.model == AttitudeModel::Free) return "the thrusters are off, so it cannot steer";
    if (state.fuel_kg <= 0 && !model.vehicle.unlimited_fuel) return "the tank is empty";
    return {};
}

/// The state from which a plan can start, and the plan with the fuel to get there.
template <class Plan>
Planning after_lift_off(const Scenario& model, const State& state, const Plan& plan) {
    constexpr int kLongestLiftTicks = 10'000;
    State aloft = state;
    if (state.on_start_pad) {
        for (int tick = 0; tick < kLongestLiftTicks && is_lifting_off(model, aloft); ++tick)
            aloft = step(model, aloft, {1, {}, false, {}});
    }
    if (std::string trouble = hopeless_because(model, aloft); !trouble.empty()) return {std::nullopt, trouble};
    Planning planning = aloft.on_start_pad ? Planning{} : plan(aloft);
    if (planning.plan) {
        planning.plan->fuel_kg += aloft.fuel_used_kg - state.fuel_used_kg;
    } else if (std::string trouble = physical_trouble(model, aloft); !trouble.empty()) {
        planning.trouble = trouble;
    }
    return planning;
}

}  // namespace

bool is_lifting_off(const Scenario& model, const State& state) {
    return state.on_start_pad ||
           (state.velocity_mps.y > 0 && height_over_ground_m(model, state) < 0.25 * outline_radius_m(model.vehicle));
}

Planning plan_landing(const Scenario& model, const State& state, int pad) {
    if (model.terrain->pad(pad).width_m() <= model.vehicle.foot_span_m) {
        return {std::nullopt, "pad " + std::to_string(pad) + " is narrower than the lander's feet"};
    }
    return after_lift_off(model, state,
                          [&](const State& aloft) { return plan_among(model, aloft, {pad}, usual_caution(model)); });
}

Planning plan_best_landing(const Scenario& model, const State& state, std::optional<int> wanted) {
    if (wanted) {
        if (Planning planning = plan_landing(model, state, *wanted); planning.plan) return planning;
    }
    std::vector<int> pads = likely_pads(model, state);
    if (pads.empty()) return {std::nullopt, no_aim_trouble(model)};
    return after_lift_off(model, state, [&](const State& aloft) {
        Planning planning;
        // To come straight back down on the pad that it started from is no flight, so that one is tried last.
        std::vector<int> others = pads;
        if (state.on_start_pad) std::erase(others, model.terrain->pad_under(state.position_m.x, state.position_m.x));
        if (!others.empty()) planning = plan_among(model, aloft, others, usual_caution(model));
        if (!planning.plan && others != pads) planning = plan_among(model, aloft, pads, usual_caution(model));
        // With fuel and height in hand, the pilot's fallback is a better way out than a hard landing.
        const Handling handling(model, aloft);
        const double needed_mps2 =
            handling.needed_deceleration_mps2(height_over_ground_m(model, aloft), -glm::length(aloft.velocity_mps), 0);
        if (planning.plan || !(planning.lacks_fuel || needed_mps2 > 0.7 * handling.climb_mps2())) return planning;
        Planning last = plan_among(model, aloft, pads, last_resort_caution(model));
        if (last.plan) last.plan->is_last_resort = true;
        return last;
    });
}

std::optional<LandingPlan> revise_plan(const Scenario& model, const State& state, const LandingPlan& plan) {
    Problem problem(model, state, plan.is_last_resort ? last_resort_caution(model) : usual_caution(model));
    problem.goal = plan.problem.goal;
    problem.floor = plan.problem.floor;
    // The start is put on the plan's own lap of the world and turn of the angle. It goes on turning as planned.
    PathPoint& start = problem.start;
    const double planned_x_m = plan.path.point_at(problem.start_s).position_m.x;
    start.position_m.x = planned_x_m + model.terrain->offset_m(planned_x_m, start.position_m.x);
    const Turning now = plan.path.turning_at(state.time_s);
    const Turning then = plan.path.turning_at(problem.start_s);
    start.angle_rad = then.angle_rad + wrap_angle(roll_angle_rad(state.attitude) - now.angle_rad);
    start.rate_radps = std::clamp(start.rate_radps + then.rate_radps - now.rate_radps, -problem.turn_rate_radps,
                                  problem.turn_rate_radps);

    // A lag that has only now come to light has delayed the burns, and not used them up.
    Trajectory rest = remainder_of(plan.path, state.time_s + plan.problem.lag_s);
    rest.start_s = problem.start_s;
    Optimised result = optimise(problem, rest, kRevisionEffort);
    if (!is_flyable(model, problem, result)) return std::nullopt;
    LandingPlan revised = plan_of(model, state, problem, std::move(result));
    revised.is_last_resort = plan.is_last_resort;
    return revised;
}

Planning first_plan(Scenario scenario, std::optional<int> pad) {
    scenario.errors = {};
    const State start = initial_state(scenario);
    return pad ? plan_landing(scenario, start, *pad) : plan_best_landing(scenario, start, std::nullopt);
}

}  // namespace lander

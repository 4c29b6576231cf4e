#include "lander/pilots/planner/goal_search.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "lander/pilots/planner/first_guess.hpp"
#include "lander/pilots/planner/goals.hpp"
#include "lander/pilots/planner/orbital_guess.hpp"
#include "lander/sim/contact.hpp"
#include "pilots/planner/clearance.hpp"

namespace lander::planner {
namespace {

// A smooth plan only has to show where the burns are, so its tolerance is loose. The other two are flown as they come
// out. A transfer starts from the roughest guess, and gets the most iterations. A sharpened plan starts from a good
// one, and a high price keeps it to the constraints.
constexpr Effort kSmoothEffort{.most_iterations = 40, .tolerance = 2e-3, .price = 30};
constexpr Effort kTransferEffort{.most_iterations = 80, .tolerance = 2e-4, .price = 30};
constexpr Effort kSharpEffort{.most_iterations = 20, .tolerance = 2e-4, .price = 100};

// The rough landing turns at once, so a guess is made longer by the time to turn this far.
constexpr double kGuessedTurn_rad = 0.3;
// If the search fails from the best guess, it tries one this much slower, which flies higher over what is in the way.
constexpr double kSlowGuessStretch = 1.5;
// In choosing between two plans, each 1% of thrust taken from the margin counts as this many percent more fuel.
constexpr double kFuelPerBoost = 5;

// Coasts under these shares of the flight are closed up, in turn. The first is just over the longest leg of a guess,
// since a coast of one leg is usually only the search making up for coarse legs. The second keeps such a coast.
constexpr std::array kShortestCoastShares{0.13, 0.02};
// Plans whose fuel is within this ratio are equally good, and the one with fewer burns is kept.
constexpr double kSameFuelRatio = 1.003;
// Sharp burns are worth up to this ratio of the fuel, but next to no boost, and little of the clearance.
constexpr double kSharpFuelRatio = 1.015;
constexpr double kSharpExtraBoost = 1e-3;
constexpr double kSharpExtraCrowdingShare = 0.1;

// The outline is swept in straight lines between this many poses. More follow a curve better, and take longer.
constexpr int kPosesPerLeg = 6;
// The search stops a hair from the goal, perhaps under it, and that is no collision. So the path is lifted by what it
// ends under the goal, and by this many radii.
constexpr double kGrazeRadii = 0.01;
// A flight is never quite on its plan, so the outline is swept this much lower. That berth opens from the start, in the
// time for a small turn, and closes with the headroom towards touchdown.
constexpr double kBerthRadii = 0.08;
constexpr double kBerthGrowth_rad = 0.1;
constexpr double kBerthTaperShare = 0.3;

/// The floor only guides the search. This is the real outline against the real terrain, until just before contact.
bool clears_terrain(const Scenario& model, const Problem& problem, const Trajectory& path) {
    const double radius_m = outline_radius_m(model.vehicle);
    const double lift_m = kGrazeRadii * radius_m + std::max(0.0, problem.goal.y_m - path.knots.back().position_m.y);
    const double total_s = path.duration_s();
    const auto pose = [&](const PathPoint& point, double elapsed_s) {
        const double berth_m =
            std::min({kBerthRadii * radius_m, kBerthTaperShare * taper_height_m(problem, total_s - elapsed_s),
                      kBerthRadii * radius_m * elapsed_s * problem.turn_rate_radps / kBerthGrowth_rad});
        return Pose{point.position_m + glm::dvec2(0, lift_m - berth_m), sin_cos(point.angle_rad)};
    };
    double next_s = 0;
    for (std::size_t leg = 0; leg < path.legs.size(); ++leg) {
        const PathPoint& first = path.knots[leg];
        const PathPoint& last = path.knots[leg + 1];
        const double duration_s = path.legs[leg].duration_s;
        const double start_s = std::exchange(next_s, next_s + duration_s);
        // A parabola sags under its chord by Δv·t/8. Twice that allows for an acceleration that is not constant.
        const double sag_m = std::abs(last.velocity_mps.y - first.velocity_mps.y) * duration_s / 4;
        if (std::min(first.position_m.y, last.position_m.y) - sag_m - 2 * radius_m > model.terrain->peak_m()) continue;
        Pose from = pose(first, start_s);
        for (int i = 1; i <= (leg + 1 < path.legs.size() ? kPosesPerLeg : kPosesPerLeg / 2); ++i) {
            const double share = static_cast<double>(i) / kPosesPerLeg;
            const Pose to = pose(path.point_in(leg, share), start_s + share * duration_s);
            if (sweep(*model.terrain, model.vehicle, from, to) != Contact::None) return false;
            from = to;
        }
    }
    return true;
}

Optimised optimise_on_budget(const Problem& problem, const Trajectory& guess, const Effort& effort,
                             int& iterations_left) {
    Optimised result = optimise(problem, guess, effort);
    iterations_left -= result.iterations;
    return result;
}

/// Straight for the goal, with a throttle for each leg, so that the search finds how many burns there are.
std::optional<Optimised> direct_landing(const Scenario& model, const Problem& problem, int& iterations_left) {
    const auto search_from_guess = [&](const Problem& task, double stretch) {
        const double duration_s = stretch * (rough_landing(task).duration_s + kGuessedTurn_rad / task.turn_rate_radps +
                                             task.dynamics.lag_s / 2);
        return optimise_on_budget(task, first_guess(task, duration_s), kSmoothEffort, iterations_left);
    };
    Optimised result = search_from_guess(problem, 1);
    if (is_flyable(model, problem, result)) return result;
    if (const std::optional<Problem> mouth = problem_at_mouth(problem)) {
        result = search_from_guess(*mouth, 1);
        if (result.arrives) {
            result = optimise_on_budget(problem, continued_down(problem, std::move(result.trajectory)), kSmoothEffort,
                                        iterations_left);
        }
        if (is_flyable(model, problem, result)) return result;
    }
    result = search_from_guess(problem, kSlowGuessStretch);
    return is_flyable(model, problem, result) ? std::optional(std::move(result)) : std::nullopt;
}

/// On a round world: a burn, a coast along a conic, and another burn.
std::optional<Optimised> transfer_landing(const Scenario& model, const Problem& problem, int& iterations_left) {
    const std::optional<Transfer> transfer = cheapest_transfer(problem);
    if (!transfer) return std::nullopt;
    return landing_from(model, problem, transfer_guess(problem, *transfer), iterations_left);
}

}  // namespace

std::optional<Optimised> first_landing(const Scenario& model, const Problem& problem, int& iterations_left) {
    if (problem.path_limits.vertical_from_m > 0) {
        const std::optional<Optimised> to_gate =
            first_landing(model, problem_at_mouth(problem).value(), iterations_left);
        if (!to_gate) return std::nullopt;
        return landing_from(model, problem, continued_down(problem, to_gate->trajectory), iterations_left);
    }
    std::optional<Optimised> transfer = transfer_landing(model, problem, iterations_left);
    if (transfer && !is_short_way(problem)) return transfer;
    std::optional<Optimised> direct = direct_landing(model, problem, iterations_left);
    if (direct && (!transfer || fuel_with_boost_kg(*direct) < fuel_with_boost_kg(*transfer))) return direct;
    return transfer;
}

std::optional<Optimised> landing_from(const Scenario& model, const Problem& problem, const Trajectory& guess,
                                      int& iterations_left) {
    Optimised result =
        optimise_on_budget(problem, guess, guess.is_bang_bang ? kTransferEffort : kSmoothEffort, iterations_left);
    return is_flyable(model, problem, result) ? std::optional(std::move(result)) : std::nullopt;
}

Optimised sharp_landing(const Scenario& model, const Problem& problem, Optimised smooth) {
    const double throttle = problem.full_throttle * (1 + smooth.trajectory.boost);
    if (throttle <= problem.idle_throttle || smooth.trajectory.is_bang_bang) return smooth;
    std::optional<Optimised> best;
    for (const double shortest_coast : kShortestCoastShares) {
        if (best && best->fuel_kg < kSameFuelRatio * smooth.fuel_kg) break;
        Optimised sharp = optimise(problem, sharpened(smooth.trajectory, throttle, shortest_coast), kSharpEffort);
        const double most_kg = best ? best->fuel_kg / kSameFuelRatio : kSharpFuelRatio * smooth.fuel_kg;
        const bool is_as_good = sharp.fuel_kg < most_kg &&
                                sharp.trajectory.boost < smooth.trajectory.boost + kSharpExtraBoost &&
                                sharp.crowding_m < smooth.crowding_m + kSharpExtraCrowdingShare * problem.clearance_m;
        if (is_as_good && is_flyable(model, problem, sharp)) best = std::move(sharp);
    }
    return std::move(best).value_or(std::move(smooth));
}

double fuel_with_boost_kg(const Optimised& result) {
    return result.fuel_kg * (1 + kFuelPerBoost * result.trajectory.boost);
}

bool is_flyable(const Scenario& model, const Problem& problem, const Optimised& result) {
    return result.arrives && result.crowding_m < problem.clearance_m &&
           clears_terrain(model, problem, result.trajectory);
}

}  // namespace lander::planner

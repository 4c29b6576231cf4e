#include "lander/pilots/planner/goal_search.hpp"

#include <algorithm>
#include <cmath>

#include "lander/pilots/planner/first_guess.hpp"
#include "lander/pilots/planner/goals.hpp"
#include "lander/pilots/planner/orbital_guess.hpp"
#include "lander/sim/contact.hpp"

namespace lander::planner {
namespace {

constexpr Effort kSmoothEffort{40, 1e-3, 30};
constexpr Effort kTransferEffort{80, 2e-4, 30};
constexpr Effort kSharpEffort{20, 2e-4, 100};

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

/// With a throttle for each leg, which finds how many burns there are.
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

}  // namespace

std::optional<Optimised> first_landing(const Scenario& model, const Problem& problem, int& iterations_left) {
    std::optional<Optimised> best;
    // On a round world, a burn, a coast along a conic and another burn may be better than the direct way.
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

bool is_flyable(const Scenario& model, const Problem& problem, const Optimised& result) {
    return result.arrives && result.crowding_m < problem.clearance_m &&
           clears_terrain(model, problem, result.trajectory);
}

}  // namespace lander::planner

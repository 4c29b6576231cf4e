#include "lander/pilots/two_leg_plan.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <optional>

#include "lander/sim/math.hpp"

namespace lander {
namespace {

constexpr double kArrivedShare = 1e-12;  // of the distance: what rounding leaves when braking alone arrives
constexpr int kMostBisections = 64;      // more than a double has bits
// A time that rounding has put just out of reach is stretched by ever larger shares, starting at the size of rounding.
constexpr double kFirstStretch = 1e-12;
constexpr double kStretchGrowth = 8;
constexpr double kLastStretch = 1e3;

/// The plan that takes exactly this long, if its second leg is within the limit. A steady `matching` acceleration makes
/// the velocities equal, and leaves a distance. The acceleration that is spare then closes that distance: the first leg
/// pushes towards it, and the second takes the same speed off again.
std::optional<TwoLegPlan> two_legs_in(const glm::dvec3& position_m, const glm::dvec3& velocity_mps, double most_mps2,
                                      double total_s) {
    const glm::dvec3 matching_mps2 = velocity_mps / total_s;
    const glm::dvec3 left_m = position_m + velocity_mps * (total_s / 2);
    const double distance_m = glm::length(left_m);
    if (distance_m == 0) return TwoLegPlan{matching_mps2, total_s};
    const glm::dvec3 towards = left_m / distance_m;
    const double along_mps2 = glm::dot(matching_mps2, towards);
    const double spare_squared = std::max(0.0, square(most_mps2) - glm::dot(matching_mps2, matching_mps2));
    const double spare_mps2 = std::sqrt(square(along_mps2) + spare_squared) - along_mps2;
    const double first_s = 2 * distance_m / (total_s * spare_mps2);
    const double second_s = total_s - first_s;
    if (!(first_s > 0 && second_s > 0)) return std::nullopt;
    const glm::dvec3 second_mps2 = matching_mps2 - towards * (spare_mps2 * first_s / second_s);
    if (!(glm::dot(second_mps2, second_mps2) <= square(most_mps2))) return std::nullopt;
    return TwoLegPlan{matching_mps2 + towards * spare_mps2, first_s, second_mps2, second_s};
}

}  // namespace

TwoLegPlan plan_two_legs(const glm::dvec3& position_m, const glm::dvec3& velocity_mps, double most_mps2,
                         double tolerance) {
    const double braking_s = glm::length(velocity_mps) / most_mps2;
    const double left_m = glm::length(position_m + velocity_mps * (braking_s / 2));
    if (left_m <= kArrivedShare * glm::length(position_m)) {
        return braking_s > 0 ? TwoLegPlan{velocity_mps / braking_s, braking_s} : TwoLegPlan{};
    }
    // No plan is quicker than braking alone, nor slower than stopping and then going the rest of the way.
    double short_s = braking_s;
    double long_s = braking_s + 2 * std::sqrt(left_m / most_mps2);
    std::optional<TwoLegPlan> plan = two_legs_in(position_m, velocity_mps, most_mps2, long_s);
    for (double stretch = kFirstStretch; !plan && stretch < kLastStretch; stretch *= kStretchGrowth) {
        long_s *= 1 + stretch;
        plan = two_legs_in(position_m, velocity_mps, most_mps2, long_s);
    }
    TwoLegPlan best = plan.value_or(TwoLegPlan{});
    int bisections = 0;
    while (glm::length(best.second_mps2) < (1 - tolerance) * most_mps2 && bisections < kMostBisections) {
        ++bisections;
        const double middle_s = (short_s + long_s) / 2;
        plan = two_legs_in(position_m, velocity_mps, most_mps2, middle_s);
        (plan ? long_s : short_s) = middle_s;
        if (plan) best = *plan;
    }
    best.bisections = bisections;
    return best;
}

}  // namespace lander

#include "lander/analysis/fuel_comparison.hpp"

#include <algorithm>
#include <cmath>

#include "lander/pilots/landing_plan.hpp"
#include "lander/sim/target.hpp"

namespace lander {

std::optional<FuelComparison> compare_with_plan(const Scenario& scenario, const Summary& summary) {
    const Terrain& terrain = *scenario.terrain;
    const std::vector<Pad>& pads = terrain.pads();
    if (pads.empty() || goal_of(scenario) != Outcome::Landed || summary.outcome == Outcome::InOrbit)
        return std::nullopt;
    const auto nearest = std::ranges::min_element(pads, {}, [&](const Pad& pad) {
        return std::abs(terrain.offset_m(summary.x_m, pad.center_m())) - pad.width_m() / 2;
    });
    const int pad = summary.pad.value_or(static_cast<int>(nearest - pads.begin()));
    if (pad >= std::ssize(pads)) return std::nullopt;
    const Planning planning = first_plan(scenario, pad);
    if (!planning.plan) return std::nullopt;
    const double planned_kg = planning.plan->fuel_kg;
    return FuelComparison{
        pad, planned_kg,
        summary.outcome == Outcome::Landed ? std::optional(summary.fuel_used_kg / planned_kg - 1) : std::nullopt};
}

}  // namespace lander

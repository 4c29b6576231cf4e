#include "analysis/plan_remarks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "io/base/json.hpp"
#include "lander/pilots/trouble.hpp"

namespace lander {
namespace {

struct PathKey {
    const char* key;
    double PilotSettings::*value;
};

constexpr std::array kPathKeys{PathKey{"pilot.glide_slope_deg", &PilotSettings::glide_slope_deg},
                               PathKey{"pilot.vertical_from_m", &PilotSettings::vertical_from_m},
                               PathKey{"pilot.clearance_m", &PilotSettings::clearance_m}};

/// Of the feet over the ground, before the final approach.
double least_clearance_m(const Scenario& scenario, const planner::Trajectory& path) {
    constexpr int kSamples = 1000;
    double least_m = scenario.pilot.clearance_m;
    for (int i = 0; i < kSamples; ++i) {
        const glm::dvec2 at_m = path.point_at(path.start_s + path.duration_s() * i / kSamples).position_m;
        if (std::abs(at_m.x - path.knots.back().position_m.x) < scenario.pilot.clearance_m) continue;
        least_m = std::min(least_m, at_m.y - scenario.vehicle.center_height_m - scenario.terrain->height_m(at_m.x));
    }
    return least_m;
}

}  // namespace

std::vector<std::string> remarks_on(const Scenario& scenario, const LandingPlan& plan) {
    std::vector<std::string> remarks;
    const double limit_s = scenario.limits.time_s.value_or(0);
    if (plan.time_fit == TimeFit::Shaped)
        remarks.push_back(
            fmt::format("The time limit of {:g} s has shaped the plan: a better one would take longer.", limit_s));
    if (plan.time_fit == TimeFit::Late)
        remarks.push_back(
            fmt::format("The plan ends after the time limit of {:g} s; no quicker one was found.", limit_s));
    if (!plan.keeps_path_limits) {
        remarks.emplace_back("No landing was found that keeps the constraints on the path, so the plan ignores them.");
        return remarks;
    }
    const planner::PathLimits& limits = plan.problem.path_limits;
    if (limits.glide_slope_rad > 0 && std::isfinite(limits.slope_range_m)) {
        remarks.push_back(
            fmt::format("The glide slope cannot be kept from this start, so it holds for the last {:.0f} m.",
                        limits.slope_range_m));
    }
    if (const double least_m = least_clearance_m(scenario, plan.path);
        limits.clearance_m > 0 && least_m < limits.clearance_m) {
        remarks.push_back(fmt::format("The clearance cannot be kept from this start, and is {:.0f} m at its least.",
                                      std::max(least_m, 0.0)));
    }
    return remarks;
}

std::vector<ConstraintCost> constraint_costs(const Scenario& scenario, const LandingPlan& plan) {
    const auto cost_kg = [&](const Scenario& without) -> std::optional<double> {
        const std::optional<LandingPlan> other = first_plan(without, plan.pad()).plan;
        // A constraint cannot save fuel. It seems to only by as much as two searches differ.
        return other ? std::optional(std::max(0.0, plan.fuel_kg - other->fuel_kg)) : std::nullopt;
    };
    std::vector<ConstraintCost> costs;
    Scenario without_any = scenario;
    for (const auto& [key, value] : kPathKeys) {
        if (scenario.pilot.*value == 0 || !plan.keeps_path_limits) continue;
        Scenario without = scenario;
        without.pilot.*value = without_any.pilot.*value = 0;
        costs.push_back({key, scenario.pilot.*value, cost_kg(without)});
    }
    if (costs.size() > 1) costs.push_back({"all", 0, cost_kg(without_any)});
    return costs;
}

std::string plan_json(const Scenario& scenario, const Planning& planning, double solve_ms) {
    Json json{{"feasible", planning.plan.has_value()},
              {"pad", nullptr},
              {"fuel_kg", nullptr},
              {"time_s", nullptr},
              {"solve_ms", json_number(solve_ms, 3)}};
    if (!planning.plan) {
        json["reason"] = planning.trouble;
        json["trouble_code"] = trouble_code(planning.trouble);
        return json_text(json);
    }
    const LandingPlan& plan = *planning.plan;
    json["pad"] = plan.pad();
    json["fuel_kg"] = json_number(plan.fuel_kg);
    json["time_s"] = json_number(plan.path.end_s());
    json["spare_kg"] = json_number(plan.spare_kg);
    json["last_resort"] = plan.is_last_resort;
    json["burns"] = Json::array();
    for (const planner::Burn& burn : plan.path.burns()) {
        json["burns"].push_back({{"start_s", json_number(burn.start_s)}, {"end_s", json_number(burn.end_s)}});
    }
    json["time_limit"] = std::array{"free", "shaped", "late"}[static_cast<std::size_t>(plan.time_fit)];
    json["keeps_constraints"] = plan.keeps_path_limits;
    json["constraint_costs_kg"] = Json::object();
    for (const ConstraintCost& cost : constraint_costs(scenario, plan))
        json["constraint_costs_kg"][cost.key] = cost.fuel_kg ? json_number(*cost.fuel_kg) : Json();
    json["remarks"] = remarks_on(scenario, plan);
    return json_text(json);
}

}  // namespace lander

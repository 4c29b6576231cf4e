// lander plan: the optimal pilot's first plan, not flown.
#include <fmt/core.h>

#include <chrono>

#include "analysis/plan_remarks.hpp"
#include "cli/commands/commands.hpp"
#include "lander/io/scenario_loader.hpp"
#include "lander/pilots/landing_plan.hpp"

namespace lander {
namespace {

void print_costs(const Scenario& scenario, const LandingPlan& plan) {
    for (const auto& [key, value, fuel_kg] : constraint_costs(scenario, plan)) {
        if (!fuel_kg) continue;
        const std::string what = key == "all" ? "Together they cost" : fmt::format("{} = {:g} costs", key, value);
        fmt::print("{} {:.1f} kg, or {:.1f}%.\n", what, *fuel_kg, 100 * *fuel_kg / (plan.fuel_kg - *fuel_kg));
    }
}

void print_plan(const Scenario& scenario, const Planning& planning, double solve_ms) {
    if (!planning.plan) {
        fmt::print("No landing: {}.\n", planning.trouble);
        return;
    }
    const LandingPlan& plan = *planning.plan;
    const planner::Trajectory& path = plan.path;
    fmt::print("Pad {} ({}x) in {:.2f} s on {:.1f} kg, with {:.1f} kg to spare. Solved in {:.1f} ms.\n", plan.pad(),
               scenario.terrain->pad(plan.pad()).multiplier, path.end_s(), plan.fuel_kg, plan.spare_kg, solve_ms);
    if (plan.is_last_resort) fmt::print("It is a last resort: little thrust in hand, and a hard touchdown.\n");
    for (const std::string& remark : remarks_on(scenario, plan)) fmt::print("{}\n", remark);
    print_costs(scenario, plan);
    fmt::print("\n             time s         x m       y m    vx m/s    vy m/s   angle °\n");
    const auto print_event = [&](const char* event, double time_s) {
        const planner::PathPoint at = path.point_at(time_s);
        const auto tidy = [](double value) { return std::abs(value) < 0.005 ? 0 : value; };  // no "-0.00"
        fmt::print("{:<10}{:9.2f}{:12.1f}{:10.1f}{:10.2f}{:10.2f}{:10.2f}\n", event, time_s,
                   wrap_positive(at.position_m.x, scenario.terrain->width_m()), at.position_m.y,
                   tidy(at.velocity_mps.x), tidy(at.velocity_mps.y), tidy(degrees(wrap_angle(at.angle_rad))));
    };
    const std::vector<planner::Burn> burns = path.burns();
    if (burns.empty()) print_event("start", path.start_s);  // of an engine with only one thrust, which is never off
    for (const planner::Burn& burn : burns) {
        print_event("ignition", burn.start_s);
        if (&burn != &burns.back()) print_event(path.idle_throttle > 0 ? "idle" : "cutoff", burn.end_s);
    }
    print_event("touchdown", path.end_s());
}

int plan_command(const FlightOptions& options, bool json) {
    if (options.make_own_pilot)
        throw InputError("--pilot-cmd", "plan shows the optimal pilot's plan, and flies no pilot");
    const Scenario scenario = load_scenario(options.settings(), print_warning);
    const auto start = std::chrono::steady_clock::now();
    const Planning planning = first_plan(scenario, scenario.pilot.pad);
    const std::chrono::duration<double, std::milli> solve = std::chrono::steady_clock::now() - start;
    if (json) {
        std::puts(plan_json(scenario, planning, solve.count()).c_str());
    } else {
        print_plan(scenario, planning, solve.count());
    }
    return planning.plan ? kExitSuccess : kExitFailure;
}

}  // namespace

CommandAction define_plan(Options& options, CommonOptions& common) {
    add_flight_options(options, common.flight);
    options.flag("--json", "Print the plan as JSON", common.json);
    return [&common] { return plan_command(common.flight, common.json); };
}

}  // namespace lander

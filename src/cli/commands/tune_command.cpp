// lander tune: searches for PD gains, and shows what they change.
#include <fmt/core.h>

#include "cli/commands/commands.hpp"
#include "lander/analysis/tuning.hpp"
#include "lander/io/scenario_loader.hpp"
#include "lander/io/text.hpp"

namespace lander {
namespace {

constexpr std::array<std::pair<const char*, int>, 3> kAxes{{{"roll", 2}, {"pitch", 0}, {"yaw", 1}}};

std::string number_or(const std::optional<double>& value, const char* otherwise) {
    return value ? fmt::format("{:.3f}", *value) : otherwise;
}

/// The members of a JSON object.
std::string json_members(const Scenario& scenario, const PdGains& gains, const TuningGoal& goal) {
    std::vector<std::string> axes;
    double cost = 0;
    for (const auto& [name, axis] : kAxes) {
        const AxisTrial trial = try_gains(scenario, gains, axis, goal);
        cost += trial.cost / kAxes.size();
        axes.push_back(fmt::format(
            R"("{}":{{"frequency_radps":{:.4f},"damping_ratio":{:.4f},"rise_s":{},"overshoot_percent":{:.3f},"settling_s":{},"fuel_kg":{:.6g},"cost":{:.4f}}})",
            name, trial.shape.frequency_radps, trial.shape.damping_ratio, number_or(trial.metrics.rise_s, "null"),
            100 * trial.metrics.overshoot, number_or(trial.metrics.settling_s, "null"), trial.fuel_kg, trial.cost));
    }
    return fmt::format(R"("kp":{},"kd":{},"kp_yaw":{},"kd_yaw":{},"cost":{:.4f},{})", gains.kp, gains.kd, gains.kp_yaw,
                       gains.kd_yaw, cost, joined(axes, ","));
}

void print_table(const Scenario& scenario, const PdGains& tuned, const TuningGoal& goal) {
    fmt::print(
        "Cost of a {:g}° step = settling time (s) + {:g} × overshoot (%) + {:g} × thruster use (s at full level)\n\n",
        goal.step_deg, goal.overshoot_weight, goal.fuel_weight);
    fmt::print("               rad/s  damping   rise s  overshoot %  settling s   fuel kg     cost\n");
    for (const auto& [name, axis] : kAxes) {
        for (const bool after : {false, true}) {
            const AxisTrial trial = try_gains(scenario, after ? tuned : scenario.attitude.gains, axis, goal);
            fmt::print("{:<6}{:<7}{:7.2f}{:9.2f}{:>9}{:13.1f}{:>12}{:10.4g}{:9.3f}\n", name, after ? "tuned" : "given",
                       trial.shape.frequency_radps, trial.shape.damping_ratio, number_or(trial.metrics.rise_s, "never"),
                       100 * trial.metrics.overshoot, number_or(trial.metrics.settling_s, "never"), trial.fuel_kg,
                       trial.cost);
        }
    }
    fmt::print("\n[attitude]\nkp = {}\nkd = {}\nkp_yaw = {}\nkd_yaw = {}\n", tuned.kp, tuned.kd, tuned.kp_yaw,
               tuned.kd_yaw);
}

int tune_command(const FlightOptions& options, const TuningGoal& goal, bool json) {
    if (options.make_own_pilot) throw InputError("--pilot-cmd", "tune tries attitude steps, and flies no pilot");
    const Settings settings = options.settings();
    const Scenario scenario = load_scenario(settings, print_warning);
    if (scenario.attitude.model != AttitudeModel::Rcs) {
        throw InputError(find_setting(settings, "attitude.model")->origin,
                         "only the rcs attitude model has gains to tune");
    }
    const PdGains tuned = tune_gains(scenario, goal);
    if (json) {
        fmt::print("{{{},\"given\":{{{}}},\"step_deg\":{},\"overshoot_weight\":{},\"fuel_weight\":{}}}\n",
                   json_members(scenario, tuned, goal), json_members(scenario, scenario.attitude.gains, goal),
                   goal.step_deg, goal.overshoot_weight, goal.fuel_weight);
    } else {
        print_table(scenario, tuned, goal);
    }
    return kExitSuccess;
}

}  // namespace

CommandAction define_tune(Options& options, CommonOptions& common) {
    const auto goal = std::make_shared<TuningGoal>();
    add_flight_options(options, common.flight);
    options.number("--step-deg", "The size of the step", goal->step_deg, 0.01, 170);
    options.number("--overshoot-weight", "Seconds of settling that 1% of overshoot is worth", goal->overshoot_weight, 0,
                   1e3);
    options.number("--fuel-weight", "Seconds of settling that a second of full thruster is worth", goal->fuel_weight, 0,
                   1e3);
    options.flag("--json", "Print the gains and their figures as JSON", common.json);
    return [goal, &common] { return tune_command(common.flight, *goal, common.json); };
}

}  // namespace lander

// lander tune: searches for PD gains, and shows what they change.
#include <fmt/core.h>

#include "cli/commands/commands.hpp"
#include "io/base/json.hpp"
#include "lander/analysis/tuning.hpp"
#include "lander/io/scenario_loader.hpp"

namespace lander {
namespace {

constexpr std::array<std::pair<const char*, int>, 3> kAxes{{{"roll", 2}, {"pitch", 0}, {"yaw", 1}}};

std::string time_or_never(const std::optional<double>& time_s) {
    return time_s ? fmt::format("{:.3f}", *time_s) : "never";
}

Json gains_json(const Scenario& scenario, const PdGains& gains, const TuningGoal& goal) {
    const auto time_or_null = [](const std::optional<double>& time_s) {
        return time_s ? json_number(*time_s, 3) : Json();
    };
    Json axes;
    double cost = 0;
    for (const auto& [name, axis] : kAxes) {
        const AxisTrial trial = try_gains(scenario, gains, axis, goal);
        cost += trial.cost / kAxes.size();
        axes[name] = {{"frequency_radps", json_number(trial.shape.frequency_radps, 4)},
                      {"damping_ratio", json_number(trial.shape.damping_ratio, 4)},
                      {"rise_s", time_or_null(trial.metrics.rise_s)},
                      {"overshoot_percent", json_number(100 * trial.metrics.overshoot, 3)},
                      {"settling_s", time_or_null(trial.metrics.settling_s)},
                      {"fuel_kg", json_digits(trial.fuel_kg, 6)},
                      {"cost", json_number(trial.cost, 4)}};
    }
    Json json{{"kp", json_number(gains.kp)},
              {"kd", json_number(gains.kd)},
              {"kp_yaw", json_number(gains.kp_yaw)},
              {"kd_yaw", json_number(gains.kd_yaw)},
              {"cost", json_number(cost, 4)}};
    json.update(axes);
    return json;
}

Json tuning_json(const Scenario& scenario, const PdGains& tuned, const TuningGoal& goal) {
    Json json = gains_json(scenario, tuned, goal);
    json["given"] = gains_json(scenario, scenario.attitude.gains, goal);
    json["step_deg"] = json_number(goal.step_deg);
    json["overshoot_weight"] = json_number(goal.overshoot_weight);
    json["fuel_weight"] = json_number(goal.fuel_weight);
    return json;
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
                       trial.shape.frequency_radps, trial.shape.damping_ratio, time_or_never(trial.metrics.rise_s),
                       100 * trial.metrics.overshoot, time_or_never(trial.metrics.settling_s), trial.fuel_kg,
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
        std::puts(json_text(tuning_json(scenario, tuned, goal)).c_str());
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

// lander tune: searches for PD gains, and shows what they change.
#include <fmt/core.h>

#include <algorithm>

#include "cli/commands/commands.hpp"
#include "io/base/json.hpp"
#include "lander/analysis/linear_loop.hpp"
#include "lander/analysis/tuning.hpp"
#include "lander/analysis/tuning_report.hpp"
#include "lander/io/scenario_loader.hpp"
#include "lander/io/text.hpp"

namespace lander {
namespace {

std::string time_or_never(const std::optional<double>& time_s) {
    return time_s ? fmt::format("{:.3f}", *time_s) : "never";
}

Json loop_json(const LinearLoop& loop) {
    const auto number_or_null = [](const std::optional<double>& figure) {
        return figure ? json_number(*figure) : Json();
    };
    const Margins margins = loop.margins();
    Json poles;
    for (const std::complex<double>& pole : loop.poles())
        poles.push_back({json_number(pole.real() + 0.0), json_number(pole.imag() + 0.0)});
    if (const std::optional<double> third = loop.integral_pole()) poles.push_back({json_number(*third), 0});
    return {{"a", {{0, 1}, {0, json_number(loop.a()[1][1] + 0.0)}}},
            {"b", {0, json_number(loop.b()[1])}},
            {"poles", poles},
            {"stable", loop.is_stable()},
            {"crossover_radps", number_or_null(margins.crossover_radps)},
            {"phase_margin_deg", number_or_null(margins.phase_deg)},
            {"gain_margin_db", number_or_null(margins.gain_db)}};
}

/// In columns, each as wide as its widest cell.
void print_columns(const TextTable& table) {
    const auto width_of = [](const std::string& cell) {
        return static_cast<std::size_t>(std::ranges::count_if(cell, [](char byte) { return (byte & 0xc0) != 0x80; }));
    };
    std::vector<std::size_t> widths(table[0].size());
    for (const std::vector<std::string>& row : table) {
        for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], width_of(row[i]));
    }
    for (const std::vector<std::string>& row : table) {
        std::string line;
        for (std::size_t i = 0; i < row.size(); ++i)
            line += row[i] + std::string(widths[i] + 2 - width_of(row[i]), ' ');
        fmt::print("{}\n", trimmed(line));
    }
}

Json gains_json(const Scenario& scenario, const PdGains& gains, const TuningGoal& goal) {
    const auto time_or_null = [](const std::optional<double>& time_s) {
        return time_s ? json_number(*time_s, 3) : Json();
    };
    Json axes;
    double cost = 0;
    for (const auto& [name, axis] : kTunedAxes) {
        const AxisTrial trial = try_gains(scenario, gains, axis, goal);
        cost += trial.cost / kTunedAxes.size();
        axes[name] = {{"frequency_radps", json_number(trial.shape.frequency_radps, 4)},
                      {"damping_ratio", json_number(trial.shape.damping_ratio, 4)},
                      {"rise_s", time_or_null(trial.metrics.rise_s)},
                      {"overshoot_percent", json_number(100 * trial.metrics.overshoot, 3)},
                      {"settling_s", time_or_null(trial.metrics.settling_s)},
                      {"fuel_kg", json_digits(trial.fuel_kg, 6)},
                      {"cost", json_number(trial.cost, 4)}};
        axes[name].update(loop_json(linear_loop(scenario, gains, axis)));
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
    for (const auto& [name, axis] : kTunedAxes) {
        for (const bool after : {false, true}) {
            const AxisTrial trial = try_gains(scenario, after ? tuned : scenario.attitude.gains, axis, goal);
            fmt::print("{:<6}{:<7}{:7.2f}{:9.2f}{:>9}{:13.1f}{:>12}{:10.4g}{:9.3f}\n", name, after ? "tuned" : "given",
                       trial.shape.frequency_radps, trial.shape.damping_ratio, time_or_never(trial.metrics.rise_s),
                       100 * trial.metrics.overshoot, time_or_never(trial.metrics.settling_s), trial.fuel_kg,
                       trial.cost);
        }
    }
    fmt::print("\nThe linear loop, with x = [angle; rate] and u the torque: x' = A·x + B·u\n\n");
    print_columns(plant_table(scenario));
    fmt::print("\n");
    print_columns(loop_table(scenario, tuned));
    fmt::print("The poles leave out the sampling, and the margins include it.{}\n",
               tuned.ki > 0 ? " With Ki, too little gain is unstable too." : "");
    fmt::print("\n[attitude]\nkp = {}\nkd = {}\nkp_yaw = {}\nkd_yaw = {}\n", tuned.kp, tuned.kd, tuned.kp_yaw,
               tuned.kd_yaw);
}

int tune_command(const FlightOptions& options, const TuningGoal& goal, const std::string& folder, bool json) {
    if (options.make_own_pilot) throw InputError("--pilot-cmd", "tune tries attitude steps, and flies no pilot");
    const Settings settings = options.settings();
    const Scenario scenario = load_scenario(settings, print_warning);
    if (scenario.attitude.model != AttitudeModel::Rcs) {
        throw InputError(find_setting(settings, "attitude.model")->origin,
                         "only the rcs attitude model has gains to tune");
    }
    if (scenario.attitude.law != AttitudeLaw::Pd)
        throw InputError(find_setting(settings, "attitude.law")->origin, "only the pd attitude law has gains to tune");
    const auto hidden = std::ranges::find_if(settings, [](const Setting& setting) {
        return setting.key.starts_with("errors.") || setting.key.starts_with("faults.");
    });
    if (hidden != settings.end())
        print_warning(
            fmt::format("{}: tune leaves out {}, and every other error and fault", hidden->origin, hidden->key));
    const PdGains tuned = tune_gains(scenario, goal);
    const Path page = folder.empty() ? Path() : write_tuning_report(scenario, tuned, folder);
    if (json) {
        std::puts(json_text(tuning_json(scenario, tuned, goal)).c_str());
        return kExitSuccess;
    }
    print_table(scenario, tuned, goal);
    // A comment, so that the last paragraph can still be pasted into a scenario whole.
    fmt::print("# Bode and root-locus plots: {}\n", page.empty() ? "add -o DIR" : one_line(page.string()));
    return kExitSuccess;
}

}  // namespace

CommandAction define_tune(Options& options, CommonOptions& common) {
    const auto goal = std::make_shared<TuningGoal>();
    const auto folder = std::make_shared<std::string>();
    add_flight_options(options, common.flight);
    options.word("-o,--output", "DIR", "A folder for a page of Bode and root-locus plots", *folder);
    options.number("--step-deg", "The size of the step", goal->step_deg, 0.01, 170);
    options.number("--overshoot-weight", "Seconds of settling that 1% of overshoot is worth", goal->overshoot_weight, 0,
                   1e3);
    options.number("--fuel-weight", "Seconds of settling that a second of full thruster is worth", goal->fuel_weight, 0,
                   1e3);
    options.flag("--json", "Print the gains and their figures as JSON", common.json);
    return [goal, folder, &common] { return tune_command(common.flight, *goal, *folder, common.json); };
}

}  // namespace lander

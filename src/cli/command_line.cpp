#include "lander/cli/command_line.hpp"

#include <CLI/CLI.hpp>
#include <fmt/core.h>

#include <algorithm>

#include "lander/cli/commands.hpp"
#include "lander/io/text.hpp"
#include "lander/pilots/roster.hpp"
#include "lander/sim/math.hpp"

namespace lander {
namespace {

using Arguments = std::vector<std::string>;
using Text = const std::string&;

constexpr const char* kFallbackFlag = "--window-if-possible";

/// CLI11 has no one-dash long options, so the course game's get a second dash.
Arguments respelt(Arguments arguments) {
    for (std::string& argument : arguments) {
        const std::string name = argument.substr(0, argument.find('='));
        if (name == "-terrain" || name == "-vx" || name == "-turbo" || name == "-auto") argument.insert(0, 1, '-');
        if (name == "--h" || name == "-help") argument = "--help";
    }
    return arguments;
}

double number_in(Text text, double low, double high, Text option) {
    const std::optional<double> number = parse_number(text);
    if (number && *number >= low && *number <= high) return *number;
    throw InputError(option, fmt::format("needs a number from {:g} to {:g}, not {}", low, high, quote(text)));
}

std::size_t choice_among(Text text, const Arguments& choices, Text option) {
    const auto found = std::find(choices.begin(), choices.end(), lower_case(text));
    if (found == choices.end()) {
        throw InputError(option, "needs one of " + joined(choices, ", ") + ", not " + quote(text));
    }
    return static_cast<std::size_t>(found - choices.begin());
}

/// Options act as they are read, so that of two that set one key, the later wins.
void add_option(CLI::App& app, Text name, Text value_name, Text help, const std::function<void(Text)>& act) {
    app.add_option_function<std::string>(name, act, help)->type_name(value_name)->trigger_on_parse();
}

std::optional<LogTarget> log_target(Text path) {
    if (path == "none") return std::nullopt;
    std::error_code ignored;
    if (!Path(path).has_filename() || std::filesystem::is_directory(path, ignored)) {
        throw InputError("--telemetry", quote(path) + " is not a file name");
    }
    if (record_path(path) == path) {
        throw InputError("--telemetry", "the log cannot end in .json: its flight record has that name");
    }
    return LogTarget{path, false};
}

void add_number(CLI::App& app, Text name, Text help, double& place, double low, double high) {
    add_option(app, name, "N", fmt::format("{} ({:g})", help, place),
               [=, &place](Text text) { place = number_in(text, low, high, name); });
}

void add_pace_and_log_options(CLI::App& app, FlightOptions& flight) {
    add_number(app, "--turbo", "Simulated seconds per second in the window", flight.turbo, 0.01, 1e4);
    add_option(app, "--telemetry", "FILE|none", "Where to log (telemetry/telemetry.csv)",
               [&](Text text) { flight.telemetry = log_target(text); });
    add_number(app, "--log-hz", "Rows per simulated second", flight.log_hz, 0.001, kHighestLogRate_hz);
}

void add_flight_options(CLI::App& app, FlightOptions& flight) {
    const auto named = [&flight](const char* key, const char* option) {
        return [&flight, key, option](Text text) { flight.overrides.push_back({key, text, option}); };
    };
    const auto valued = [&flight](const char* key, const char* option) {
        return [&flight, key, option](Text text) { flight.overrides.push_back({key, parse_value(text), option}); };
    };
    const auto shipped = [](const ShippedKind& kind) { return joined(shipped_names(kind), ", ") + ", or a file"; };
    add_option(app, "--terrain", "NAME", "flat, random, " + shipped(kTerrains), named("world.terrain", "-terrain"));
    add_option(app, "--vx", "N", "Starting horizontal speed in m/s (10)", valued("start.vx_mps", "-vx"));

    add_option(app, "--auto", "on|off", "on is --pilot simplex", [=](Text text) {
        named("pilot.name", "-auto")(choice_among(text, {"on", "off"}, "-auto") == 0 ? "simplex" : "manual");
    });
    add_option(app, "--pilot", "NAME", joined({kPilotNames.begin(), kPilotNames.end()}, ", "),
               named("pilot.name", "--pilot"));
    add_option(app, "--pad", "N", "The pad to land on, from 0, left to right", valued("pilot.pad", "--pad"));
    add_option(app, "--seed", "N", "Of the random terrain and the sensor noise", valued("world.seed", "--seed"));
    add_option(app, "--vehicle", "NAME", shipped(kVehicles), named("vehicle.base", "--vehicle"));
    add_option(app, "--scenario", "NAME", shipped(kScenarios), [&](Text text) { flight.scenario = text; });
    add_option(app, "--set", "KEY=VALUE", "Any scenario key, such as start.altitude_m=200; repeatable",
               [&](Text text) { flight.overrides.push_back(parse_assignment(text)); });
    add_pace_and_log_options(app, flight);
}

void add_view_options(CLI::App& app, ViewOptions& view) {
    add_option(app, "--camera", "NAME", "orbit, overhead or chase", [&](Text text) {
        view.camera =
            static_cast<CameraMode>(choice_among(text, {kCameraNames.begin(), kCameraNames.end()}, "--camera"));
    });
    add_option(app, "--quality", "low|high", "Low by default on a software renderer", [&](Text text) {
        view.quality = choice_among(text, {"low", "high"}, "--quality") == 0 ? Quality::Low : Quality::High;
    });
    add_option(app, "--size", "WxH", "In pixels (1280x720)", [&](Text text) {
        const std::string lower = lower_case(text);
        const std::vector<std::string_view> sides = split(lower, 'x');
        if (sides.size() != 2) throw InputError("--size", "needs WIDTHxHEIGHT, such as 1280x720, not " + quote(text));
        const auto pixels = [](std::string_view side) {
            return static_cast<int>(number_in(std::string(side), 64, 8192, "--size"));
        };
        view.size_px = {pixels(sides[0]), pixels(sides[1])};
    });
}

void add_shot_options(CLI::App& app, ShotOptions& shot, ViewOptions& view) {
    add_option(app, "--at", "T", "The time in seconds (0), or end, or end+T for the aftermath", [&](Text text) {
        shot.from_end = text == "end" || text.starts_with("end+");
        shot.time_s = text == "end" ? 0 : number_in(text.substr(shot.from_end ? 4 : 0), 0, 1e8, "--at");
    });
    app.add_option("-o,--output", shot.output, "The PNG file to write")->type_name("FILE");
    add_number(app, "--zoom", "Steps closer, as with the + key", shot.zoom_steps, -100, 100);
    add_option(app, "--swing", "DEG", "Round to the right, as with the mouse",
               [&](Text text) { shot.swing_rad.x = radians(number_in(text, -360, 360, "--swing")); });
    add_option(app, "--raise", "DEG", "Upwards, as with the mouse",
               [&](Text text) { shot.swing_rad.y = radians(number_in(text, -90, 90, "--raise")); });
    app.add_flag_callback(
        "--no-hud", [&] { view.hud = false; }, "Leave out the instruments");
}

/// CLI11 would list every word that it could not place; the first is the cause.
void refuse_leftovers(const CLI::App& app) {
    const Arguments leftovers = app.remaining(true);
    if (leftovers.empty()) return;
    const CLI::App& command = app.get_subcommands().empty() ? app : *app.get_subcommands().front();
    const std::string& word = leftovers.front();
    Arguments known;
    if (word.starts_with('-')) {
        for (const CLI::Option* option : command.get_options()) known.push_back(option->get_name());
        throw InputError(word, "unknown option; did you mean " + nearest_word(word, known) + "?");
    }
    if (&command != &app) throw InputError(word, "unexpected here; see lander " + command.get_name() + " --help");
    for (const CLI::App* other : app.get_subcommands({})) known.push_back(other->get_name());
    throw InputError(word, "unknown command; the commands are " + joined(known, ", "));
}

int parse_and_run(const Arguments& arguments) {
    FlightOptions flight;
    WindowOptions window;
    bool json = false;
    bool may_fall_back = false;

    CLI::App app("Lunar Lander: with no command, flies in a window.", "lander");
    app.allow_extras()->require_subcommand(0, 1);
    app.get_formatter()->column_width(28);
    app.set_version_flag("--version", "lander " LANDER_VERSION);
    add_flight_options(app, flight);
    add_view_options(app, window.view);
    app.add_flag("--exit-on-end", window.exit_on_end, "Close when the flight ends");
    app.add_flag(kFallbackFlag, may_fall_back, "With no display, land on autopilot without a window");

    CLI::App& run = *app.add_subcommand("run", "Fly with no window and no waiting");
    add_flight_options(run, flight);
    run.add_flag("--json", json, "Print the summary as JSON");

    ShotOptions shot_options;
    CLI::App& shot = *app.add_subcommand("shot", "Draw one moment of a flight to a PNG file, with no display");
    add_flight_options(shot, flight);
    add_view_options(shot, window.view);
    add_shot_options(shot, shot_options, window.view);

    Arguments logs;
    std::string report_folder = "telemetry/report";
    CLI::App& report = *app.add_subcommand("report", "Plot and compare stored flights, as a web page and SVG files");
    report.add_option("logs", logs, "Telemetry files (the last flight's)")->type_name("FILE.csv");
    report.add_option("-o,--output", report_folder, "The folder to write to (telemetry/report)")->type_name("DIR");

    std::string log = LogTarget().path.string();
    bool verify = false;
    CLI::App& replay = *app.add_subcommand("replay", "Watch a stored flight, or check it");
    replay.add_option("log", log, "A telemetry file (the last flight's)")->type_name("FILE.csv");
    replay.add_flag("--verify", verify, "Fly its commands again with no window, and report the first difference");
    replay.add_flag("--exit-on-end", window.exit_on_end, "Close when the flight ends");
    add_view_options(replay, window.view);
    add_pace_and_log_options(replay, flight);

    TuningGoal goal;
    CLI::App& tune = *app.add_subcommand("tune", "Search for the PD gains that make an attitude step cost least");
    add_flight_options(tune, flight);
    add_number(tune, "--step-deg", "The size of the step", goal.step_deg, 0.01, 170);
    add_number(tune, "--overshoot-weight", "Seconds of settling that 1% of overshoot is worth", goal.overshoot_weight,
               0, 1e3);
    add_number(tune, "--fuel-weight", "Seconds of settling that a second of full thruster is worth", goal.fuel_weight,
               0, 1e3);
    tune.add_flag("--json", json, "Print the gains and their figures as JSON");

    CLI::App& bench = *app.add_subcommand("bench", "Time the simulation and the renderer");
    add_view_options(bench, window.view);
    bench.add_flag("--json", json, "Print the figures as JSON");

    app.footer(
        "-terrain, -vx, -turbo and -auto work with one dash too. F1 in the window lists the keys.\n"
        "Exit status: 0 landed or closed, 1 crashed or out of time, 2 bad input.");
    try {
        Arguments reversed = respelt({arguments.rbegin(), arguments.rend()});
        app.parse(reversed);
    } catch (const CLI::Success& request) {
        return app.exit(request);
    }
    refuse_leftovers(app);

    if (run.parsed()) return run_command(flight, json);
    if (shot.parsed()) return shot_command(flight, window.view, shot_options);
    if (report.parsed()) return report_command(logs, report_folder);
    if (replay.parsed()) return verify ? verify_command(log) : replay_command(log, flight, window);
    if (tune.parsed()) return tune_command(flight, goal, json);
    if (bench.parsed()) return bench_command(window.view, json);
    window.start_with_help =
        std::all_of(arguments.begin(), arguments.end(), [](Text word) { return word == kFallbackFlag; });
    return window_command(flight, window, may_fall_back);
}

}  // namespace

int run_command_line(const std::vector<std::string>& arguments) {
    try {
        const int status = parse_and_run(arguments);
        if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
            throw InputError("standard output", "cannot write to it");
        }
        return status;
    } catch (const std::exception& error) {
        print_problem(error.what());
        return kExitBadInput;
    }
}

}  // namespace lander

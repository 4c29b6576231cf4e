#include "cli/options.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "cli/commands/commands.hpp"
#include "lander/flight/external_pilot.hpp"
#include "lander/io/dispersions.hpp"
#include "lander/io/text.hpp"
#include "lander/pilots/roster.hpp"

namespace lander {
namespace {

using Text = const std::string&;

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

std::string pilots_help() {
    std::string help = "Who flies:";
    for (const BuiltInPilot& pilot : built_in_pilots()) help += fmt::format("\n  {:<12}{}", pilot.name, pilot.summary);
    return help;
}

/// Of these three, the last one given chooses the pilot.
void add_pilot_options(Options& options, FlightOptions& flight) {
    const auto choose = [&flight](Text name, const char* option) {
        flight.overrides.push_back({"pilot.name", name, option});
        flight.pilot_command.clear();
        flight.make_own_pilot = nullptr;
    };
    options.value("--auto", "on|off", "on is --pilot simplex", [=](Text text) {
        choose(choice_among(text, {"on", "off"}, "-auto") == 0 ? "simplex" : "manual", "-auto");
    });
    options.value("--pilot", "NAME", pilots_help(), [=](Text text) { choose(text, "--pilot"); });
    options.value("--pilot-cmd", "'PROGRAM ARGS'", "Your own pilot: see docs/own-pilots.md", [&flight](Text text) {
        if (trimmed(text).empty()) throw InputError("--pilot-cmd", "needs a program to run");
        flight.pilot_command = text;
        flight.make_own_pilot = [&flight](const Scenario& scenario) {
            return make_external_pilot(flight.program(flight.pilot_command, true), scenario);
        };
    });
}

/// Adds options that are remembered, so that the flight can be typed again.
struct FlightShaping {
    Options& options;
    FlightOptions& flight;

    void add(Text name, Text value_name, Text help, const std::function<void(Text)>& act) const {
        options.value(name, value_name, help, [&typed = flight.arguments, name, act](Text text) {
            act(text);
            typed.insert(typed.end(), {name, text});
        });
    }
    void add_named(Text name, Text help, const char* key, const char* origin) const {
        add(name, "NAME", help, [&set = flight.overrides, key, origin](Text text) {
            set.push_back({key, text, origin});
        });
    }
    void add_valued(Text name, Text help, const char* key, const char* origin) const {
        add(name, "N", help, [&set = flight.overrides, key, origin](Text text) {
            set.push_back({key, parse_value(text), origin});
        });
    }
};

std::string shipped_or_file(const ShippedKind& kind) {
    return joined(shipped_names(kind), ", ") + ", or a file";
}

}  // namespace

std::int64_t whole_number_in(Text text, std::int64_t low, std::int64_t high, Text option) {
    const std::optional<double> number = parse_number(text);
    if (number && *number == std::floor(*number) && *number >= static_cast<double>(low) &&
        *number <= static_cast<double>(high)) {
        return static_cast<std::int64_t>(*number);
    }
    throw InputError(option, fmt::format("needs a whole number from {} to {}, not {}", low, high, quote(text)));
}

double number_in(Text text, double low, double high, Text option) {
    const std::optional<double> number = parse_number(text);
    if (number && *number >= low && *number <= high) return *number;
    throw InputError(option, fmt::format("needs a number from {:g} to {:g}, not {}", low, high, quote(text)));
}

std::size_t choice_among(Text text, const std::vector<std::string>& choices, Text option) {
    const auto found = std::find(choices.begin(), choices.end(), lower_case(text));
    if (found == choices.end()) {
        throw InputError(option, "needs one of " + joined(choices, ", ") + ", not " + quote(text));
    }
    return static_cast<std::size_t>(found - choices.begin());
}

void Options::number(Text name, Text help, double& place, double low, double high) {
    value(name, "N", fmt::format("{} ({:g})", help, place),
          [=, &place](Text text) { place = number_in(text, low, high, name); });
}

void Options::flag(Text name, Text help, bool& place) {
    action(name, help, [&place] { place = true; });
}

void add_pace_and_log_options(Options& options, FlightOptions& flight) {
    options.number("--turbo", "Simulated seconds per second in the window", flight.turbo, 0.01, 1e4);
    options.value("--telemetry", "FILE|none", "Where to log (telemetry/telemetry.csv)",
                  [&](Text text) { flight.telemetry = log_target(text); });
    options.number("--log-hz", "Rows per simulated second", flight.log_hz, 0.001, kHighestLogRate_hz);
}

void add_world_options(Options& options, FlightOptions& flight) {
    const FlightShaping shaping{options, flight};
    shaping.add_valued("--seed", "Of the random terrain, the sensor noise and the dispersions", "world.seed", "--seed");
    shaping.add("--scenario", "NAME", shipped_or_file(kScenarios), [&](Text text) { flight.scenario = text; });
    shaping.add("--set", "KEY=VALUE", "Any scenario key, such as start.altitude_m=200; repeatable",
                [&](Text text) { flight.overrides.push_back(parse_assignment(text)); });
}

void add_flight_options(Options& options, FlightOptions& flight) {
    const FlightShaping shaping{options, flight};
    shaping.add_named("--terrain", "flat, random, " + shipped_or_file(kTerrains), "world.terrain", "-terrain");
    shaping.add_valued("--vx", "Starting horizontal speed in m/s (10)", "start.vx_mps", "-vx");
    add_pilot_options(options, flight);
    shaping.add("--pilot-timeout", "S",
                fmt::format("Seconds that it may take over a command ({:g})", flight.pilot_timeout_s),
                [&](Text text) { flight.pilot_timeout_s = number_in(text, 0.01, 1e6, "--pilot-timeout"); });
    shaping.add("--pilot-budget", "S", "Seconds that it may take over all of a flight's commands",
                [&](Text text) { flight.pilot_budget_s = number_in(text, 0.01, 1e6, "--pilot-budget"); });
    options.flag("--pilot-debug", "Give it the terminal and all the time it wants, for a debugger",
                 flight.debugs_pilot);
    shaping.add_valued("--pad", "The pad to land on, from 0, left to right", "pilot.pad", "--pad");
    shaping.add_named("--vehicle", shipped_or_file(kVehicles), "vehicle.base", "--vehicle");
    add_world_options(options, flight);
    options.value("--run", "K", "Fly run K of the campaign that the other options describe",
                  [&](Text text) { flight.run = whole_number_in(text, 0, kMostRuns - 1, "--run"); });
    add_pace_and_log_options(options, flight);
}

void add_view_options(Options& options, ViewOptions& view) {
    options.value("--camera", "NAME", "orbit, overhead, chase, or on a round world, map", [&](Text text) {
        view.camera =
            static_cast<CameraMode>(choice_among(text, {kCameraNames.begin(), kCameraNames.end()}, "--camera"));
    });
    options.value("--quality", "low|high", "Low by default on a software renderer", [&](Text text) {
        view.quality = choice_among(text, {"low", "high"}, "--quality") == 0 ? Quality::Low : Quality::High;
    });
    options.value("--size", "WxH", "In pixels (1280x720)", [&](Text text) {
        const std::string lower = lower_case(text);
        const std::vector<std::string_view> sides = split(lower, 'x');
        if (sides.size() != 2) throw InputError("--size", "needs WIDTHxHEIGHT, such as 1280x720, not " + quote(text));
        const auto pixels = [](std::string_view side) {
            return static_cast<int>(number_in(std::string(side), 64, 8192, "--size"));
        };
        view.size_px = {pixels(sides[0]), pixels(sides[1])};
    });
}

}  // namespace lander

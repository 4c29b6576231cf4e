#include "cli/command_line.hpp"

#include <CLI/CLI.hpp>

#include <array>
#include <span>

#include "cli/commands/commands.hpp"
#include "cli/commands/terrain_commands.hpp"
#include "io/base/suggestion.hpp"
#include "lander/io/text.hpp"

namespace lander {
namespace {

using Arguments = std::vector<std::string>;
using Text = const std::string&;

/// CLI11 has no one-dash long options, so the course game's get a second dash.
Arguments respelt(Arguments arguments) {
    for (std::string& argument : arguments) {
        const std::string name = argument.substr(0, argument.find('='));
        if (name == "-terrain" || name == "-vx" || name == "-turbo" || name == "-auto") argument.insert(0, 1, '-');
        if (name == "--h" || name == "-help") argument = "--help";
    }
    return arguments;
}

class Cli11Options final : public Options {
public:
    explicit Cli11Options(CLI::App& app) : app_(app) {}

    void value(Text name, Text value_name, Text help, const std::function<void(Text)>& act) override {
        app_.add_option_function<std::string>(name, act, help)->type_name(value_name)->trigger_on_parse();
    }
    void action(Text name, Text help, const std::function<void()>& act) override {
        app_.add_flag_callback(name, act, help);
    }
    void word(Text name, Text value_name, Text help, std::string& place) override {
        app_.add_option(name, place, help)->type_name(value_name);
    }
    void words(Text name, Text value_name, Text help, Arguments& place) override {
        app_.add_option(name, place, help)->type_name(value_name);
    }

private:
    CLI::App& app_;
};

struct Subcommand {
    const char* name;
    const char* help;
    CommandAction (*define)(Options&, CommonOptions&);
};

constexpr std::array kSubcommands{
    Subcommand{"run", "Fly with no window and no waiting", define_run},
    Subcommand{"shot", "Draw one moment of a flight to a PNG file, with no display", define_shot},
    Subcommand{"report", "Plot and compare stored flights, as a web page and SVG files", define_report},
    Subcommand{"replay", "Watch a stored flight, or check it", define_replay},
    Subcommand{"tune", "Search for the PD gains that make an attitude step cost least", define_tune},
    Subcommand{"plan", "Print the optimal pilot's first plan, without flying it", define_plan},
    Subcommand{"campaign", "Fly many dispersed flights on all cores, and report on them", define_campaign},
    Subcommand{"merge", "Join the shards of a campaign", define_merge},
    Subcommand{"rank", "Fly a folder of pilots on the same starts, and rank them", define_rank},
    Subcommand{"bench", "Time the simulation, the planner and the renderer", define_bench},
};

constexpr std::array kTerrainSubcommands{
    Subcommand{"import", "Make a terrain and its scenery from a height map", define_terrain_import},
    Subcommand{"generate", "Make a terrain of seeded hills", define_terrain_generate},
    Subcommand{"show", "Draw a terrain with its pads' numbers", define_terrain_show},
};

void add_subcommands(CLI::App& parent, std::span<const Subcommand> subcommands, CommonOptions& common,
                     CommandAction& chosen) {
    for (const Subcommand& subcommand : subcommands) {
        CLI::App& command = *parent.add_subcommand(subcommand.name, subcommand.help);
        Cli11Options options(command);
        command.callback([&chosen, action = subcommand.define(options, common)] { chosen = action; });
    }
}

std::string subcommand_names(const CLI::App& parent) {
    Arguments names;
    for (const CLI::App* command : parent.get_subcommands({})) names.push_back(command->get_name());
    return joined(names, ", ");
}

/// CLI11 would list every word that it could not place; the first is the cause.
void refuse_leftovers(const CLI::App& app) {
    const Arguments leftovers = app.remaining(true);
    if (leftovers.empty()) return;
    const CLI::App* command = &app;
    std::string typed = "lander";
    while (!command->get_subcommands().empty()) {
        command = command->get_subcommands().front();
        typed += " " + command->get_name();
    }
    const std::string& word = leftovers.front();
    if (word.starts_with('-')) {
        Arguments known;
        for (const CLI::Option* option : command->get_options()) {
            if (option->nonpositional()) known.push_back(option->get_name());
        }
        throw InputError(word, "unknown option; " + suggestion_for(word.substr(0, word.find('=')), known));
    }
    const std::string names = subcommand_names(*command);
    throw InputError(word, names.empty() ? "unexpected here; see " + typed + " --help"
                                         : "unknown command; the commands are " + names);
}

int parse_and_run(const Arguments& arguments) {
    const FileWatch watch;
    CommonOptions common;
    common.arguments = arguments;

    CLI::App app("Lunar Lander: with no command, flies in a window.", "lander");
    app.allow_extras()->require_subcommand(0, 1);
    app.get_formatter()->column_width(28);
    app.set_version_flag("--version", "lander " LANDER_VERSION);
    Cli11Options window_options(app);
    CommandAction chosen = define_window(window_options, common);
    add_subcommands(app, kSubcommands, common, chosen);
    CLI::App& terrain = *app.add_subcommand("terrain", "Import, generate or draw a terrain");
    add_subcommands(terrain, kTerrainSubcommands, common, chosen);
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
    if (terrain.parsed() && terrain.get_subcommands().empty()) {
        throw InputError("terrain", "needs one of " + subcommand_names(terrain));
    }
    return chosen();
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

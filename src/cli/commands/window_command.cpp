// lander, with no command: flies in a window.
#include <algorithm>

#include "app/platform/play.hpp"
#include "app/session/players.hpp"
#include "app/session/session.hpp"
#include "cli/commands/commands.hpp"
#include "lander/io/scenario_loader.hpp"
#include "lander/io/text.hpp"
#include "lander/pilots/roster.hpp"

namespace lander {
namespace {

int land_without_window(FlightOptions options) {
    const FileWatch afresh;  // the window has claimed the same log
    if (is_person(load_scenario(options.settings()).pilot.name)) {
        options.overrides.push_back({"pilot.name", std::string("simplex")});
    }
    print_problem("there is no display, so the autopilot flies without a window");
    return run_command(options, false);
}

std::vector<std::string> players_in(const std::string& text) {
    const std::vector<std::string> names = player_names(true);
    std::vector<std::string> players;
    for (const std::string_view word : split(text, ',')) {
        players.push_back(names[choice_among(std::string(trimmed(word)), names, "--players")]);
    }
    if (players.size() != 2 || (players[0] == players[1] && seat_of(players[0]))) {
        throw InputError("--players", "needs two with controls of their own, such as left,right, not " + quote(text));
    }
    return players;
}

/// The arcade makes its own flights, so of all that shapes one it takes only the seed.
std::int64_t arcade_seed(const FlightOptions& options, const WindowOptions& window) {
    const auto refuse = [](const std::string& option) {
        return InputError("--arcade", "makes its own flights for one person, so it cannot be used with " + option);
    };
    if (!window.players.empty()) throw refuse("--players");
    if (options.scenario) throw refuse("--scenario");
    if (options.run) throw refuse("--run");
    if (options.make_own_pilot) throw refuse("--pilot-cmd");
    for (const Setting& setting : options.overrides) {
        if (setting.key != "world.seed") throw refuse(setting.origin);
    }
    return load_scenario(with_window_defaults(options.overrides)).world.seed;
}

int window_command(const FlightOptions& options, WindowOptions window, bool may_fall_back) {
    window.turbo = options.turbo;
    window.should_quit = interrupted;
    SessionOptions session{options.settings(), options.logging(), print_ending, options.make_own_pilot};
    if (!session.make_own_pilot && std::ranges::count(window.players, kOwnPilotPlayer) > 0) {
        throw InputError("--players", "'program' needs --pilot-cmd");
    }
    if (options.telemetry && !options.telemetry->keep_earlier) {
        load_scenario(with_window_defaults(session.settings));  // to learn which files it reads
        options.claim_logs(!window.players.empty());
    }
    catch_interrupts();
    try {
        return exit_status_of(play(std::move(session), window));
    } catch (const NoDisplay&) {
        if (!may_fall_back || !window.players.empty() || window.arcade_seed) throw;
    }
    return land_without_window(options);
}

}  // namespace

CommandAction define_window(Options& options, CommonOptions& common) {
    const auto may_fall_back = std::make_shared<bool>(false);
    const auto is_arcade = std::make_shared<bool>(false);
    add_flight_options(options, common.flight);
    add_view_options(options, common.window.view);
    options.value("--players", "A,B", "Two players, each one of " + joined(player_names(true), ", "),
                  [&common](const std::string& text) { common.window.players = players_in(text); });
    options.flag("--arcade", "Play the arcade game; --seed gives the same one again", *is_arcade);
    options.flag("--fullscreen", "Fill the screen", common.window.fullscreen);
    options.flag("--exit-on-end", "Close when the flight ends", common.window.exit_on_end);
    options.flag("--window-if-possible", "With no display, land on autopilot without a window", *may_fall_back);
    return [may_fall_back, is_arcade, &common] {
        if (*is_arcade) common.window.arcade_seed = arcade_seed(common.flight, common.window);
        common.window.start_with_title = common.arguments.size() == (*may_fall_back ? 1 : 0);
        return window_command(common.flight, common.window, *may_fall_back);
    };
}

}  // namespace lander

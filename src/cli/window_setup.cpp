#include "cli/window_setup.hpp"

#include <algorithm>

#include "app/session/players.hpp"
#include "lander/io/scenario_loader.hpp"
#include "lander/io/text.hpp"
#include "lander/pilots/roster.hpp"

namespace lander {
namespace {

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

}  // namespace

void add_window_options(Options& options, CommonOptions& common) {
    add_flight_options(options, common.flight);
    add_view_options(options, common.window.view);
    options.value("--players", "A,B", "Two players, each one of " + joined(player_names(true), ", "),
                  [&common](const std::string& text) { common.window.players = players_in(text); });
    options.flag("--arcade", "Play the arcade game; --seed gives the same one again", common.is_arcade);
    options.flag("--fullscreen", "Fill the screen", common.window.fullscreen);
    options.flag("--exit-on-end", "Close when the flight ends", common.window.exit_on_end);
}

WindowSetup window_setup_of(const CommonOptions& common) {
    const FlightOptions& flight = common.flight;
    WindowOptions window = common.window;
    if (common.is_arcade) window.arcade_seed = arcade_seed(flight, window);
    window.turbo = flight.turbo;
    SessionOptions session{flight.settings(), flight.logging(), print_ending, flight.make_own_pilot};
    if (!session.make_own_pilot && std::ranges::count(window.players, kOwnPilotPlayer) > 0) {
        throw InputError("--players", "'program' needs --pilot-cmd");
    }
    return {std::move(session), std::move(window)};
}

FlightOptions with_autopilot(FlightOptions options) {
    if (is_person(load_scenario(options.settings()).pilot.name)) {
        options.overrides.push_back({"pilot.name", std::string("simplex")});
    }
    return options;
}

}  // namespace lander

// lander, with no command: flies in a window.
#include "app/platform/desktop/play.hpp"
#include "cli/window_setup.hpp"
#include "lander/io/scenario_loader.hpp"

namespace lander {
namespace {

int land_without_window(const FlightOptions& options) {
    const FileWatch afresh;  // the window has claimed the same log
    const FlightOptions automatic = with_autopilot(options);
    print_problem("there is no display, so the autopilot flies without a window");
    return run_command(automatic, false);
}

int window_command(const CommonOptions& common, bool may_fall_back) {
    const FlightOptions& options = common.flight;
    auto [session, window] = window_setup_of(common);
    window.start_with_title = common.arguments.size() == (may_fall_back ? 1 : 0);
    window.should_quit = interrupted;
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
    add_window_options(options, common);
    options.flag("--window-if-possible", "With no display, land on autopilot without a window", *may_fall_back);
    return [may_fall_back, &common] { return window_command(common, *may_fall_back); };
}

}  // namespace lander

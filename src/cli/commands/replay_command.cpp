// lander replay: shows a stored flight, or checks it by flying it again.
#include <fmt/core.h>

#include "app/platform/desktop/play.hpp"
#include "cli/commands/commands.hpp"
#include "lander/flight/replay.hpp"
#include "lander/io/text.hpp"

namespace lander {
namespace {

int verify_command(const Path& log) {
    const StoredFlight flight = load_flight(log, RecordNeed::Required, {});
    const std::optional<std::string> difference = first_difference(flight);
    const std::size_t columns = telemetry_columns(flight.telemetry.column_set).size() - flight.telemetry.missing.size();
    fmt::print("{}: {}\n", one_line(flight.path.string()),
               difference.value_or(fmt::format("verified; {} rows of {} columns are the same when flown again{}",
                                               flight.telemetry.rows.size(), columns,
                                               flight.telemetry.gaps.empty() ? "" : ", apart from its empty cells")));
    return difference ? kExitFailure : kExitSuccess;
}

int replay_command(const Path& log, const FlightOptions& options, WindowOptions window) {
    window.turbo = options.turbo;
    window.should_quit = interrupted;
    StoredFlight flight = load_flight(log, RecordNeed::Required, print_warning);
    options.claim_logs(false);
    catch_interrupts();
    play({{}, options.logging(), print_ending}, window, std::move(flight));
    return kExitSuccess;
}

}  // namespace

CommandAction define_replay(Options& options, CommonOptions& common) {
    const auto log = std::make_shared<std::string>(LogTarget().path.string());
    const auto verify = std::make_shared<bool>(false);
    options.word("log", "FILE.csv", "A telemetry file (the last flight's)", *log);
    options.flag("--verify", "Fly its commands again with no window, and report the first difference", *verify);
    options.flag("--exit-on-end", "Close when the flight ends", common.window.exit_on_end);
    options.flag("--fullscreen", "Fill the screen", common.window.fullscreen);
    add_view_options(options, common.window.view);
    add_pace_and_log_options(options, common.flight);
    return [=, &common] { return *verify ? verify_command(*log) : replay_command(*log, common.flight, common.window); };
}

}  // namespace lander

// lander replay: shows a stored flight, or checks it by flying it again.
#include <fmt/core.h>

#include "lander/app/game.hpp"
#include "lander/cli/commands.hpp"
#include "lander/flight/replay.hpp"
#include "lander/io/text.hpp"

namespace lander {

int verify_command(const Path& log) {
    const StoredFlight flight = load_flight(log, RecordNeed::Required, {});
    const std::optional<std::string> difference = first_difference(flight);
    const std::size_t columns = kTelemetryColumns.size() - flight.telemetry.missing.size();
    fmt::print("{}: {}\n", one_line(flight.path.string()),
               difference.value_or(fmt::format("verified; {} rows of {} columns are the same when flown again",
                                               flight.telemetry.rows.size(), columns)));
    return difference ? kExitFailure : kExitSuccess;
}

int replay_command(const Path& log, const FlightOptions& options, WindowOptions window) {
    window.turbo = options.turbo;
    window.should_quit = interrupted;
    StoredFlight flight = load_flight(log, RecordNeed::Required, print_warning);
    catch_interrupts();
    play_replay(std::move(flight), {{}, options.logging(), print_ending}, window);
    return kExitSuccess;
}

}  // namespace lander

// lander run: a flight with no window and no waiting.
#include <cstdio>

#include "cli/commands/commands.hpp"
#include "lander/io/scenario_loader.hpp"
#include "lander/pilots/roster.hpp"

namespace lander {

int run_command(const FlightOptions& options, bool json) {
    const Scenario scenario = load_scenario(options.settings(), print_warning);
    const Logging logging = options.claimed_logging();
    Flight flight(scenario, pilot_for(scenario, options.make_own_pilot), logging);
    catch_interrupts();
    while (!flight.ended() && !interrupted()) flight.tick();
    flight.stop();
    const Summary& summary = flight.fly_to_end();
    if (json) {
        std::puts(to_json(summary).c_str());
    } else {
        print_ending(flight);
    }
    return exit_status_of(summary);
}

CommandAction define_run(Options& options, CommonOptions& common) {
    add_flight_options(options, common.flight);
    options.flag("--json", "Print the summary as JSON", common.json);
    return [&common] { return run_command(common.flight, common.json); };
}

}  // namespace lander

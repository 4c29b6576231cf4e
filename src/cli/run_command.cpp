// lander run: a flight with no window and no waiting.
#include <cstdio>

#include "lander/cli/commands.hpp"
#include "lander/io/scenario_loader.hpp"

namespace lander {

int run_command(const FlightOptions& options, bool json) {
    Flight flight(load_scenario(options.settings(), print_warning), options.logging());
    catch_interrupts();
    while (!flight.ended() && !interrupted()) flight.tick();
    flight.stop();
    const Summary& summary = flight.fly_to_end();
    if (json) {
        std::puts(to_json(summary).c_str());
    } else {
        print_ending(flight);
    }
    return exit_status_of(summary.outcome);
}

}  // namespace lander

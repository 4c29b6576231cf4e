// Lands on a shipped terrain with no window, then flies again any logs that it is given.
#include <cstdio>

#include "lander/flight/flight.hpp"
#include "lander/flight/replay.hpp"
#include "lander/io/scenario_loader.hpp"

int main(int argc, char** argv) {
    using namespace lander;
    Flight flight(load_scenario({parse_assignment("world.terrain=t1"), parse_assignment("pilot.name=simplex")}));
    const Summary& summary = flight.fly_to_end();
    std::puts(to_json(summary).c_str());
    bool passed = summary.outcome == Outcome::Landed;
    for (int i = 1; i < argc; ++i) {
        const std::optional<std::string> difference = first_difference(load_flight(argv[i], RecordNeed::Required, {}));
        std::printf("%s: %s\n", argv[i], difference.value_or("verified").c_str());
        passed = passed && !difference;
    }
    return passed ? 0 : 1;
}

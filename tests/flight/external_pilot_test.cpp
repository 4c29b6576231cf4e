// Another program as the pilot, in words that both /bin/sh and cmd.exe know. tests/cli has the many ways to fail.
#include "lander/flight/external_pilot.hpp"

#include "lander/flight/flight.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

using namespace lander;
using namespace lander::test;

namespace {

const std::string kExamplePilot = '"' + Path(EXAMPLE_PILOT).make_preferred().string() + '"';

Summary flown_by_program(const std::string& command, double timeout_s = 30) {
    const Scenario scenario = shipped("t1");
    return Flight(scenario, make_external_pilot({command, timeout_s, false}, scenario)).fly_to_end();
}

}  // namespace

TEST_CASE("a program lands through its pipes", "[flight]") {
    const Summary summary = flown_by_program(kExamplePilot);
    CHECK(summary.pilot_trouble.empty());
    CHECK(summary.outcome == Outcome::Landed);
}

TEST_CASE("a program that exits ends its flight, with its status and its last words", "[flight]") {
    CHECK(flown_by_program("echo no luck>&2&& exit 3").pilot_trouble == "the pilot exited with status 3: no luck");
}

TEST_CASE("a program that never answers ends its flight", "[flight]") {
    CHECK(was_too_slow(flown_by_program(kExamplePilot + " >&2", 0.2)));
}

#include "app/panels/debrief.hpp"

#include "support/catch.hpp"
#include "support/support.hpp"

using namespace lander;
using namespace lander::test;

TEST_CASE("what the debrief says was lost adds up to the best score that there could be", "[app]") {
    Flight flight(shipped("double", {"pilot.pad=0"}));
    const Summary summary = flight.fly_to_end();
    const std::vector<PointLoss> losses = point_losses(summary, flight.scenario());
    std::int64_t total = summary.score;
    for (const PointLoss& loss : losses) total += loss.points;
    CHECK(std::abs(total - 160000) <= 2);
    CHECK(losses.front().cause == "Not on a 2x pad");
}

// What to do differently after a crash, worked out from how the flight went.
#pragma once

#include <string>
#include <vector>

#include "lander/flight/flight.hpp"

namespace lander {

/// For a flight that has ended, and has kept its rows. At most two sentences' worth of causes, the worst first; none
/// if it did not crash.
std::vector<std::string> crash_advice(const Flight& flight);

}  // namespace lander

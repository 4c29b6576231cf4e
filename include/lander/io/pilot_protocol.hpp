// The lines of JSON that follow the briefing between the simulator and the user's own pilot; docs/own-pilots.md
// describes them. Every line that is made here ends with a line end.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

#include "lander/pilots/inertial_navigator.hpp"
#include "lander/pilots/pilot.hpp"

namespace lander {

inline constexpr int kPilotProtocolFormat = 1;

/// A pilot that throws this ends its own flight, as Outcome::PilotError.
class PilotError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

struct PilotAnswer {
    Command command;
    std::optional<int> pad;
    std::string trouble;
    std::string phase{};
    std::map<std::string, double> signals{};
};

std::string observation_line(const Scenario& scenario, const State& seen);
std::string observation_line(const Scenario& scenario, const State& seen, const Navigation& navigation);
/// Both throw InputError. The second also gives what the line has of the inertial sensors.
State parse_observation(std::string_view line);
State parse_observation(std::string_view line, Navigation& navigation);

std::string answer_line(const PilotAnswer& answer);
/// Throws PilotError.
PilotAnswer parse_answer(std::string_view line, const Terrain& terrain);

}  // namespace lander

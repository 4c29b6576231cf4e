// What is shown of a flight at one moment, whoever is flying or replaying it.
#pragma once

#include <string>

#include "lander/flight/flight.hpp"
#include "lander/render/scene.hpp"

namespace lander {

struct FlightView {
    Scene scene;
    std::string pilot;
    Phase phase = Phase::Manual;
    std::string trouble;
    Command command;
    std::optional<Summary> summary;  ///< Once the flight has ended.
    double wall_s = 0;
    double speed = 1;  ///< Simulated seconds per wall second.
    bool paused = false;
    std::string hint;                  ///< A line of keys.
    std::vector<std::string> verdict;  ///< For a screen that has no debrief.
    std::string notice;
};

/// Ticks a flight, and remembers what it takes to draw it.
class FlightWatcher {
public:
    explicit FlightWatcher(const Flight& flight) : previous_(flight.state()) {}

    void tick(Flight& flight);
    /// `share` of the way through the last tick.
    FlightView view(const Flight& flight, double share, double since_end_s) const;

private:
    State previous_;
    Trail trail_;
};

/// Where a person is probably heading: the pad nearest to where the lander would stop.
std::optional<int> likely_pad(const Scenario& scenario, const State& state);

}  // namespace lander

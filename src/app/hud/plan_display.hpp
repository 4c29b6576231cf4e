// What the window shows of the planner: the plan being flown, and which pads are in reach.
#pragma once

#include <future>

#include "app/screens/flight_view.hpp"

namespace lander {

/// Adds the path with its burns, and the readouts. Does nothing for a pilot that has no plan.
void show_plan(FlightView& view, const PilotStatus& status);

/// Of the nearest few pads. It takes a plan for each, which may be tens of milliseconds.
std::vector<PadReach> survey_pads(const Scenario& scenario, const State& state);

/// Keeps a survey up to date on another thread, so that no frame waits for one. It is only shown, and steers nothing.
class ReachWatcher {
public:
    /// Call every frame.
    void update(const Flight& flight);
    const std::vector<PadReach>& latest() const { return latest_; }

private:
    std::future<std::vector<PadReach>> pending_;
    std::chrono::steady_clock::time_point next_start_;
    std::int64_t surveyed_tick_ = -1;
    std::vector<PadReach> latest_;
};

}  // namespace lander

// Which pads the lander can still land on. The answer is only shown, and steers nothing.
#pragma once

#include <chrono>
#include <future>
#include <span>

#include "lander/flight/flight.hpp"

namespace lander {

/// Whether the planner finds a landing on a pad from where the lander is.
struct PadReach {
    int pad = 0;
    bool is_in_reach = false;
};

/// Of the nearest few pads. It takes a plan for each, which may be tens of milliseconds.
std::vector<PadReach> reach_of_pads(const Scenario& scenario, const State& state);

/// None for a pad that was not tried.
std::optional<bool> is_in_reach(std::span<const PadReach> reach, int pad);

/// Keeps reach_of_pads up to date on another thread, so that no frame waits for it.
class ReachWatcher {
public:
    /// Call every frame.
    void update(const Flight& flight);
    const std::vector<PadReach>& latest() const { return latest_; }

private:
    std::future<std::vector<PadReach>> pending_;
    std::chrono::steady_clock::time_point next_start_;
    std::int64_t planned_tick_ = -1;
    std::vector<PadReach> latest_;
};

}  // namespace lander

// Which pads the lander can still land on. The answer is only shown, and steers nothing.
#pragma once

#include <chrono>
#include <functional>
#include <future>
#include <span>

#include "lander/flight/flight.hpp"

namespace lander {

/// Whether the planner finds a landing on a pad from where the lander is.
struct PadReach {
    int pad = 0;
    bool is_in_reach = false;
};

/// A question for each of the nearest few pads. Each takes a plan, which may be several milliseconds.
std::vector<std::function<PadReach()>> reach_questions(const Scenario& scenario, const State& state);

/// None for a pad that was not tried.
std::optional<bool> is_in_reach(std::span<const PadReach> reach, int pad);

/// Keeps the answers up to date, one to a frame, and on another thread if there can be one.
class ReachWatcher {
public:
    /// Call every frame.
    void update(const Flight& flight);
    const std::vector<PadReach>& latest() const { return latest_; }

private:
    std::vector<std::function<PadReach()>> questions_;
    std::vector<PadReach> answers_;
    std::future<PadReach> pending_;
    std::chrono::steady_clock::time_point next_start_;
    std::int64_t planned_tick_ = -1;
    std::vector<PadReach> latest_;
};

}  // namespace lander

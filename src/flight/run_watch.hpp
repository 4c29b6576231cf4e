// What a campaign notes of a run while it is flown, since it keeps no log.
#pragma once

#include "lander/flight/flight.hpp"
#include "lander/io/campaign.hpp"
#include "sim/body/axis_watch.hpp"

namespace lander {

class RunWatch {
public:
    /// To watch the attitude takes about as long as to fly, so it is asked for.
    RunWatch(Flight& flight, bool watches_attitude);

    /// Flies one tick.
    void tick() {
        if (flight_.state().tick >= next_point_tick_) add_point();
        axes_.empty() ? flight_.tick() : tick_with_attitude();
    }

    /// Once the flight has ended, and the result has its summary.
    void finish(RunResult& result);

private:
    void add_point();
    void tick_with_attitude();

    Flight& flight_;
    std::int64_t ticks_per_point_ = 8;
    std::int64_t next_point_tick_ = 0;
    RunPath path_;
    std::vector<AxisWatch> axes_;
};

}  // namespace lander

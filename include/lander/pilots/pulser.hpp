// Gives a throttle that the engine cannot hold as pulses of the least that it can.
#pragma once

#include "lander/sim/scenario.hpp"

namespace lander {

class Pulser {
public:
    /// Call once a tick.
    double throttle(const Vehicle& vehicle, double wanted) {
        if (!vehicle.restartable || wanted <= 0 || wanted >= vehicle.min_throttle) return wanted;
        owed_ += wanted;
        if (owed_ < vehicle.min_throttle / 2) return 0;
        owed_ -= vehicle.min_throttle;
        return vehicle.min_throttle;
    }

private:
    double owed_ = 0;  ///< Asked for and not yet given. A pulse is fired once half of one is owed.
};

}  // namespace lander

// Counts the thrusters' firings and their fuel. It sees every tick, where a log's rows would miss short pulses.
#pragma once

#include "lander/sim/faults.hpp"

namespace lander {

struct ThrusterTally {
    std::int64_t firings = 0;
    double fuel_kg = 0;

    /// For a tick in which `now` acts, after one in which `before` did.
    void add(const Faults& faults, const Actuation& before, const Actuation& now, double duration_s) {
        if (now.turning_flow_kgps == 0) return;
        fuel_kg += now.turning_flow_kgps * duration_s;
        for (const Thruster thruster : kThrusters)
            firings += level_of(thruster, now, faults) > 0 && level_of(thruster, before, faults) == 0 ? 1 : 0;
    }
};

}  // namespace lander

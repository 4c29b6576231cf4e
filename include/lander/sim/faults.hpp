// The six thrusters one by one, and which of a scenario's faults have struck.
#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "lander/sim/state.hpp"

namespace lander {

/// By Thruster. They are the names of the log's columns.
inline constexpr std::array<std::string_view, 7> kThrusterNames{"none",     "rcs_left",     "rcs_right",    "rcs_front",
                                                                "rcs_back", "rcs_yaw_left", "rcs_yaw_right"};
inline constexpr std::array kThrusters{Thruster::Left, Thruster::Right,   Thruster::Front,
                                       Thruster::Back, Thruster::YawLeft, Thruster::YawRight};

inline std::string_view name_of(Thruster thruster) {
    return kThrusterNames[static_cast<std::size_t>(thruster)];
}

/// The body axis that it turns the lander about, and which way.
constexpr int axis_of(Thruster thruster) {
    return thruster <= Thruster::Right ? 2 : (thruster <= Thruster::Back ? 0 : 1);
}
constexpr double sign_of(Thruster thruster) {
    return thruster == Thruster::Right || thruster == Thruster::Front || thruster == Thruster::YawLeft ? 1 : -1;
}

/// From 0 to 1. Both of a pair can fire at once only if one is stuck.
inline double level_of(Thruster thruster, const Actuation& actuation, const Faults& faults) {
    const double net = actuation.rcs_level[axis_of(thruster)] * sign_of(thruster);
    if (actuation.stuck_level == 0 || axis_of(faults.stuck_thruster) != axis_of(thruster)) return std::max(0.0, net);
    return thruster == faults.stuck_thruster ? actuation.stuck_level : std::max(0.0, net + actuation.stuck_level);
}

/// A fault acts from the first tick that starts at or after its time.
inline bool has_struck(double at_s, double time_s) {
    constexpr double kRounding_s = 1e-9;
    return time_s >= at_s - kRounding_s;
}

inline bool is_thruster_stuck(const Faults& faults, double time_s) {
    return faults.stuck_thruster != Thruster::None && has_struck(faults.stuck_at_s, time_s);
}
inline bool has_lost_thrust(const Faults& faults, double time_s) {
    return faults.thrust_loss != 0 && has_struck(faults.thrust_loss_at_s, time_s);
}
inline bool is_leaking(const Faults& faults, double time_s) {
    return faults.leak_kgps != 0 && has_struck(faults.leak_at_s, time_s);
}
inline bool has_radar_outage(const Faults& faults) {
    return (faults.radar_out_at_s || faults.radar_out_for_s) && faults.radar_out_for_s != 0.0;
}
inline bool is_radar_out(const Faults& faults, double time_s) {
    const double from_s = faults.radar_out_at_s.value_or(0);
    return has_radar_outage(faults) && has_struck(from_s, time_s) &&
           !(faults.radar_out_for_s && has_struck(from_s + *faults.radar_out_for_s, time_s));
}

struct FaultEvent {
    enum Kind { StuckThruster, LostThrust, Leak, RadarOut };
    Kind kind = StuckThruster;
    double time_s = 0;
    std::string words;  ///< Such as "rcs_left stuck at 40%".
};

/// All that the scenario has, in order of time.
std::vector<FaultEvent> fault_events_of(const Scenario& scenario);

/// For a flight that starts from this time in another.
Faults faults_from(Faults faults, double time_s);

}  // namespace lander

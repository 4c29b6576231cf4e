#include "lander/sim/faults.hpp"

#include <algorithm>
#include <charconv>

namespace lander {
namespace {

std::string short_number(double value) {
    constexpr int kDigits = 4;
    std::array<char, 32> text{};
    return {text.data(),
            std::to_chars(text.data(), text.data() + text.size(), value, std::chars_format::general, kDigits).ptr};
}

}  // namespace

std::vector<FaultEvent> fault_events_of(const Scenario& scenario) {
    const Faults& faults = scenario.faults;
    std::vector<FaultEvent> events;
    if (faults.stuck_thruster != Thruster::None) {
        const std::string how =
            faults.stuck_level == 0 ? " dead" : " stuck at " + short_number(100 * faults.stuck_level) + "%";
        events.push_back(
            {FaultEvent::StuckThruster, faults.stuck_at_s, std::string(name_of(faults.stuck_thruster)) + how});
    }
    if (faults.thrust_loss != 0) {
        events.push_back({FaultEvent::LostThrust, faults.thrust_loss_at_s,
                          short_number(100 * faults.thrust_loss) + "% of the thrust lost"});
    }
    if (faults.leak_kgps != 0)
        events.push_back(
            {FaultEvent::Leak, faults.leak_at_s, "fuel leaking at " + short_number(faults.leak_kgps) + " kg/s"});
    if (has_radar_outage(faults) && scenario.sensors.is_inertial() && scenario.sensors.radar) {
        events.push_back(
            {FaultEvent::RadarOut, faults.radar_out_at_s.value_or(0),
             faults.radar_out_for_s ? "radar out for " + short_number(*faults.radar_out_for_s) + " s" : "radar out"});
    }
    std::ranges::stable_sort(events, {}, &FaultEvent::time_s);
    return events;
}

Faults faults_from(Faults faults, double time_s) {
    for (double* at_s : {&faults.stuck_at_s, &faults.thrust_loss_at_s, &faults.leak_at_s})
        *at_s = std::max(0.0, *at_s - time_s);
    const double outage_in_s = faults.radar_out_at_s.value_or(0) - time_s;
    if (faults.radar_out_at_s) faults.radar_out_at_s = std::max(0.0, outage_in_s);
    if (faults.radar_out_for_s)
        faults.radar_out_for_s = std::max(0.0, *faults.radar_out_for_s + std::min(0.0, outage_in_s));
    return faults;
}

}  // namespace lander

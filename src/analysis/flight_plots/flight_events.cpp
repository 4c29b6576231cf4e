#include "analysis/flight_plots/flight_events.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "analysis/flight_plots/flight_plots.hpp"
#include "lander/analysis/report_tables.hpp"
#include "lander/pilots/manual_pilot.hpp"
#include "lander/sim/faults.hpp"

namespace lander {
namespace {

using Events = std::vector<LoggedEvent>;

constexpr std::size_t kMostBurns = 10;
constexpr std::size_t kMostPhases = 24;
constexpr std::size_t kMostOfAKind = 8;

/// A lagging engine dies away slowly, so with no command it counts as off under 1%.
bool is_burning(const PlottedFlight& flight, const TelemetryRow& row) {
    constexpr double kDyingThrottle = 0.01;
    if (row.thrust_n <= 0 && flight.has({&TelemetryRow::thrust_n})) return false;
    return row.throttle > 0 && (row.throttle_command > 0 || row.throttle >= kDyingThrottle);
}

struct Burn {
    Interval time_s;
    std::size_t pulses = 1;
    bool is_cut_off = false;  ///< Before the flight's end.
};

std::vector<Burn> burns_of(const PlottedFlight& flight) {
    const TimeBase& base = flight.base();
    std::vector<Burn> burns;
    for (std::size_t row = 0; row <= flight.last_row(); ++row) {
        const bool was_burning = row > 0 && is_burning(flight, base.rows[row - 1]);
        if (!was_burning && is_burning(flight, base.rows[row])) burns.push_back({{base.time_s(row), base.time_s(row)}});
        if (!was_burning) continue;
        burns.back().time_s.high = base.time_s(row);
        burns.back().is_cut_off = row < flight.last_row();
    }
    // Pulses are joined over longer and longer pauses, until few enough burns are left.
    for (double pause_s = 0.25; burns.size() > kMostBurns; pause_s *= 2) {
        std::vector<Burn> joined_up;
        for (const Burn& burn : burns) {
            if (joined_up.empty() || burn.time_s.low - joined_up.back().time_s.high > pause_s) {
                joined_up.push_back(burn);
            } else {
                Burn& earlier = joined_up.back();
                earlier = {{earlier.time_s.low, burn.time_s.high}, earlier.pulses + burn.pulses, burn.is_cut_off};
            }
        }
        burns = std::move(joined_up);
    }
    return burns;
}

Events engine_events(const PlottedFlight& flight) {
    const std::vector<std::size_t> gaps = rows_after_gaps(flight.stored());
    const auto is_unseen = [&](double time_s) {
        return std::ranges::binary_search(gaps, flight.base().row_by(time_s));
    };
    constexpr const char* kUnseen = "before this, where the log has no rows";
    Events events;
    for (const Burn& burn : burns_of(flight)) {
        const std::string length = fmt::format("{:.{}f} s", burn.time_s.size(), burn.time_s.size() < 10 ? 2 : 1);
        events.push_back({burn.time_s.low, "ignition",
                          burn.pulses > 1 ? fmt::format("{} pulses in {}", burn.pulses, length) : "for " + length});
        if (is_unseen(burn.time_s.high)) events.back().detail.clear();
        if (is_unseen(burn.time_s.low)) events.back().detail = kUnseen;
        if (burn.is_cut_off) events.push_back({burn.time_s.high, "cutoff", is_unseen(burn.time_s.high) ? kUnseen : ""});
    }
    return events;
}

Events phase_events(const PlottedFlight& flight) {
    if (!flight.has({&TelemetryRow::phase})) return {};
    TimeBase unbroken = flight.base();
    unbroken.breaks.clear();
    std::vector<Band> bands;
    for (int buckets = 1 << 20; buckets > 0; buckets /= 4) {
        bands = phase_bands(unbroken, buckets);
        if (bands.size() <= kMostPhases) break;
    }
    Events events;
    for (const Band& band : bands) events.push_back({band.x.low, "phase", band.label});
    return events;
}

Events handover_events(const FlightRecord& record) {
    Events events;
    for (std::size_t i = 1; i < record.pilots.size(); ++i) {
        events.push_back({static_cast<double>(record.pilots[i].tick) * record.scenario.world.step_s, "handover",
                          record.pilots[i - 1].pilot + " to " + record.pilots[i].pilot});
    }
    return events;
}

Events gap_events(const TimeBase& base) {
    Events events;
    for (const std::size_t row : base.breaks) {
        events.push_back({base.time_s(row - 1), "gap",
                          fmt::format("no rows for {:.4g} s", base.time_s(row) - base.time_s(row - 1))});
    }
    return events;
}

Events fault_events(const PlottedFlight& flight) {
    const TimeBase& base = flight.base();
    Events events;
    if (const Scenario* scenario = flight.scenario()) {
        for (const FaultEvent& fault : fault_events_of(*scenario))
            events.push_back({fault.time_s, "fault", fault.words});
    }
    for (std::size_t row = 1; row <= flight.last_row(); ++row) {
        if (base.rows[row].fuel_kg <= 0 && base.rows[row - 1].fuel_kg > 0)
            events.push_back({base.time_s(row), "fault", "the tank ran dry"});
        if (base.rows[row].staged > base.rows[row - 1].staged) events.push_back({base.time_s(row), "staging"});
    }
    return events;
}

LoggedEvent last_event(const PlottedFlight& flight) {
    const double end_s = flight.base().span_s().high;
    if (flight.stored().ends_early()) return {end_s, "end", "of the log, before that of the flight"};
    const Summary* summary = flight.summary();
    if (summary != nullptr && summary->outcome == Outcome::PilotError) return {end_s, "fault", summary->pilot_trouble};
    return {end_s, flight.has_come_down() || flight.has_met_target() ? "contact" : "end",
            verdict_text(flight.stored())};
}

std::string gains_text(const AttitudeSettings& given, const PdGains& gains) {
    if (given.law == AttitudeLaw::PhasePlane) return fmt::format("deadband_deg {:g}", gains.deadband_deg);
    return fmt::format("kp {:g}, kd {:g}, kp_yaw {:g}, kd_yaw {:g}", gains.kp, gains.kd, gains.kp_yaw, gains.kd_yaw) +
           (gains.ki != 0 || given.gains.ki != 0 ? fmt::format(", ki {:g}", gains.ki) : "");
}

Events first_few(Events events) {
    if (events.size() <= kMostOfAKind) return events;
    events[kMostOfAKind - 1].detail += fmt::format(", and {} more after it", events.size() - kMostOfAKind);
    events.resize(kMostOfAKind);
    return events;
}

}  // namespace

std::vector<LoggedEvent> events_of(const PlottedFlight& flight) {
    Events events;
    const auto add = [&](const Events& more) { events.insert(events.end(), more.begin(), more.end()); };
    if (const std::optional<FlightRecord>& record = flight.stored().record) {
        add(first_few(handover_events(*record)));
        add(first_few(gain_events(*record)));
    }
    add(phase_events(flight));
    add(first_few(fault_events(flight)));
    add(engine_events(flight));
    add(first_few(gap_events(flight.base())));
    for (const ApsisPass& pass : apsis_passes(flight))
        events.push_back({flight.base().time_s(pass.row), pass.name(), fmt::format("{:.2f} km", pass.y_m / 1000)});
    // A log that was cut short does not show all that its record has.
    const Interval span_s = flight.base().span_s();
    std::erase_if(events,
                  [&](const LoggedEvent& event) { return event.time_s < span_s.low || event.time_s > span_s.high; });
    events.push_back(last_event(flight));
    std::ranges::stable_sort(events, {}, &LoggedEvent::time_s);
    return events;
}

std::vector<LoggedEvent> gain_events(const FlightRecord& record) {
    Events events;
    PdGains gains = record.scenario.attitude.gains;
    for (const TimedCommand& timed : record.commands) {
        const PdGains used = timed.command.gains.value_or(record.scenario.attitude.gains);
        if (used == gains || is_left_spinning(timed.command)) continue;
        gains = used;
        events.push_back({static_cast<double>(timed.tick) * record.scenario.world.step_s, "gains",
                          gains_text(record.scenario.attitude, gains)});
    }
    return events;
}

std::string ApsisPass::text() const {
    return fmt::format("{} {:.1f} km", name(), y_m / 1000);
}

std::vector<ApsisPass> apsis_passes(const PlottedFlight& flight) {
    constexpr double kLeastSwing_m = 1;  // a circular orbit has no apsides, but for rounding
    std::vector<ApsisPass> passes;
    if (!apsides_at(flight, 0)) return passes;
    const Rows rows = flight.base().rows;
    for (std::size_t row = 1; row < rows.size() && passes.size() < kMostOfAKind; ++row) {
        const TelemetryRow& before = rows[row - 1];
        if ((before.vy_mps < 0) == (rows[row].vy_mps < 0) || before.vy_mps == 0 || is_burning(flight, before)) continue;
        const Apsides orbit = apsides_at(flight, row).value_or(Apsides());
        const bool is_hop = orbit.periapsis_m < -flight.scenario()->world.radius_m / 2;
        if (is_hop || (orbit.apoapsis_m && *orbit.apoapsis_m - orbit.periapsis_m < kLeastSwing_m)) continue;
        const bool is_lowest = before.vy_mps < 0;
        passes.push_back({std::abs(before.vy_mps) < std::abs(rows[row].vy_mps) ? row - 1 : row, is_lowest,
                          is_lowest ? orbit.periapsis_m : orbit.apoapsis_m.value_or(rows[row].y_m)});
    }
    return passes;
}

}  // namespace lander

// Shows a stored flight at any time from its rows alone, so that it stays watchable whatever happens to the physics.
#pragma once

#include "app/view/lab_view.hpp"
#include "lander/io/stored_flight.hpp"

namespace lander {

Phase phase_in(const TelemetryRow& row);

/// Where a person takes the controls of a stored flight.
struct Takeover {
    Scenario scenario;  ///< It starts at that moment.
    Command command;    ///< In force then.
};

class Playback {
public:
    /// The flight must have its record. Throws InputError if the log has no positions that can be drawn.
    explicit Playback(StoredFlight flight);

    const StoredFlight& flight() const { return flight_; }
    const Scenario& scenario() const { return record_.scenario; }
    double start_s() const { return flight_.telemetry.rows.front().time_s; }
    double end_s() const { return flight_.telemetry.rows.back().time_s; }

    /// A time past the end shows the aftermath.
    FlightView view_at(double time_s) const;
    PdGains gains_at(double time_s) const;
    Takeover takeover_at(double time_s) const;

private:
    const Scenario& scenario_in(std::size_t row) const {
        return staged_ && row >= first_staged_row_ ? *staged_ : scenario();
    }
    State state_in(std::size_t row) const;
    LabFigures lab_figures_in(std::size_t row) const;

    StoredFlight flight_;
    FlightRecord record_;
    Trail trail_;
    EndingView ending_;
    std::shared_ptr<const Scenario> staged_;
    std::size_t first_staged_row_ = 0;
};

}  // namespace lander

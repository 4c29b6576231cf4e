// One flight from start to end. The window, the command line and campaigns all go one way through a tick:
//
//     truth → sensors → navigator → pilot → attitude control → thrusters and engine → motion → contact → log
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "lander/flight/coast_thinner.hpp"
#include "lander/flight/simulation.hpp"
#include "lander/io/flight_log.hpp"
#include "lander/pilots/navigated_pilot.hpp"
#include "lander/pilots/pilot.hpp"

namespace lander {

struct Logging {
    std::optional<LogTarget> target;  ///< Opened at the first tick, so a flight that never starts leaves no file.
    double rate_hz = 20;
    bool keep_rows = false;  ///< In memory too, for Flight::rows.
    Warn warn;
};

/// Laid over whatever the pilot commands, and so recorded with it.
struct Trim {
    std::optional<PdGains> gains;
    AttitudeAngles offset;
};

class Flight {
public:
    /// Make the pilot with pilot_for, which keeps the scenario's errors from it. Throws std::invalid_argument for a
    /// scenario with no terrain.
    Flight(Scenario scenario, std::unique_ptr<Pilot> pilot, Logging logging = {});
    /// With the pilot that the scenario names.
    explicit Flight(const Scenario& scenario, Logging logging = {});
    Flight(const Flight&) = delete;
    Flight& operator=(const Flight&) = delete;
    /// Stops a flight that is still going, so that its log is whole.
    ~Flight();

    /// Does nothing once the flight has ended. A PilotError from the pilot ends it.
    void tick();
    /// False while a pilot that answers in its own time, as a script in a browser does, has not. Tick once it is true.
    bool is_pilot_ready();
    const Summary& fly_to_end();
    /// Ends the flight where it is.
    void stop();
    /// Ends the flight where it is, as a crash into another lander.
    void collide();
    /// Another lander stands on this pad, so coming down on it is a crash.
    void close_pad(int pad) { interference_.taken_pad = pad; }
    /// The navigator starts afresh, so a pilot flies the same whoever flew before it. The inertial one runs on.
    void hand_over(std::unique_ptr<Pilot> pilot);
    /// False if the pilot cannot be asked for another pad.
    bool retarget(int pad) { return pilot_->retarget(pad); }
    bool redesignate(int clicks) { return pilot_->redesignate(clicks); }
    /// The next command leaves the descent stage behind, whatever the pilot says.
    void order_staging() { is_staging_ordered_ = true; }
    void set_trim(const Trim& trim) { trim_ = trim; }
    /// Changes the scenario's faults, and so the record's. None may be timed before `next_tick_s`, or be one that has
    /// struck.
    void set_faults(const Faults& faults);
    double next_tick_s() const { return static_cast<double>(state().tick + 1) / (1 / scenario().world.step_s); }
    /// Lets the log catch up with the disk while no ticks come.
    void idle();

    /// After staging, its vehicle is the ascent stage. The record has the scenario as it was given.
    const Scenario& scenario() const { return simulation_.scenario(); }
    /// The whole lander's last state, once it has staged.
    const std::optional<State>& state_at_staging() const { return state_at_staging_; }
    const State& state() const { return simulation_.state(); }
    /// Where the inertial navigator takes the lander to be. Without one, this is the truth.
    State believed_state() const;
    /// Null without inertial sensors.
    const InertialNavigator* inertial_navigator() const { return simulation_.inertial_navigator(); }
    const Command& command() const { return command_; }
    const Pilot& pilot() const { return *pilot_; }
    bool ended() const { return record_.summary.has_value(); }
    const std::optional<Summary>& summary() const { return record_.summary; }
    /// It has commands only if the flight is logged or keeps its rows.
    const FlightRecord& record() const { return record_; }
    const std::vector<TelemetryRow>& rows() const { return rows_; }
    /// The pilot's signals, with a value for each of `rows`.
    const std::vector<ExtraColumn>& signals() const { return signals_; }
    /// It counts only if the flight is logged or keeps its rows.
    const ThrusterTally& thruster_tally() const { return tally_; }
    /// Empty when nothing is being written.
    Path log_path() const { return log_ ? log_->path() : Path(); }

private:
    bool is_logged() const { return logging_.target || logging_.keep_rows; }
    void begin();
    void restage_pilot();
    Command ask_pilot();
    /// False if the pilot failed, and so ended the flight.
    bool take_command();
    void log_tick(const Actuation& actuation, double next_time_s);
    Phase phase_code();
    std::vector<double> signal_values();
    void log_row(const Actuation& actuation, Phase phase, FlightStatus status);
    void end(Outcome unless_ended, const std::string& pilot_error = {});

    Simulation simulation_;
    FlightRecord record_;
    std::unique_ptr<Pilot> pilot_;
    NavigatedPilot* navigated_pilot_ = nullptr;  ///< The same pilot, if it flies by estimates.
    std::optional<Navigator> navigator_;  ///< Runs only for such a pilot, since it costs as much as the rest of a tick.
    Logging logging_;
    Command command_;
    std::optional<Trim> trim_;
    Interference interference_;
    std::int64_t last_row_slot_ = -1;
    CoastThinner thinner_;
    std::vector<TelemetryRow> rows_;
    std::optional<FlightLog> log_;
    ThrusterTally tally_;
    std::vector<ExtraColumn> signals_;
    bool is_staging_ordered_ = false;
    std::optional<State> state_at_staging_;
};

}  // namespace lander

#include "lander/flight/flight.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "flight/periodic_pilot.hpp"
#include "lander/io/pilot_protocol.hpp"
#include "lander/io/text.hpp"
#include "lander/pilots/roster.hpp"
#include "lander/pilots/trouble.hpp"

namespace lander {
namespace {

FlightStatus final_status(Outcome outcome) {
    switch (outcome) {
        case Outcome::Landed: return FlightStatus::Landed;
        case Outcome::Crashed: return FlightStatus::Crashed;
        case Outcome::Docked: return FlightStatus::Docked;
        case Outcome::InOrbit: return FlightStatus::InOrbit;
        default: return FlightStatus::Flying;
    }
}

}  // namespace

Flight::Flight(Scenario scenario, std::unique_ptr<Pilot> pilot, Logging logging)
    : simulation_(scenario), logging_(std::move(logging)), thinner_(scenario, logging_.rate_hz) {
    record_.scenario = std::move(scenario);
    record_.log_hz = logging_.rate_hz;
    hand_over(std::move(pilot));
}

Flight::Flight(const Scenario& scenario, Logging logging) : Flight(scenario, pilot_for(scenario), std::move(logging)) {}

Flight::~Flight() {
    stop();
}

void Flight::restage_pilot() {
    pilot_->restage(briefing_of(scenario()));
    if (navigator_) navigator_.emplace(scenario());
}

void Flight::set_faults(const Faults& faults) {
    record_.scenario.faults = faults;
    simulation_.set_faults(faults);
}

State Flight::believed_state() const {
    const InertialNavigator* navigator = inertial_navigator();
    return navigator != nullptr ? navigator->measurement(state()).seen : state();
}

Command Flight::ask_pilot() {
    if (inertial_navigator() != nullptr) pilot_->sense(simulation_.navigation());
    const Measurement measurement = simulation_.measure();
    if (!navigator_) return pilot_->command(measurement.seen);
    const Command command = navigated_pilot_->command_from(navigator_->update(measurement));
    navigator_->note(command);
    return command;
}

bool Flight::take_command() {
    if (state().gear.is_settling) {  // nothing that a pilot could say would act
        command_ = {0, command_.desired, false, command_.gains};
        return true;
    }
    try {
        command_ = ask_pilot();
        if (is_staging_ordered_) command_.stage = std::exchange(is_staging_ordered_, false);
        if (trim_) {
            if (trim_->gains) command_.gains = trim_->gains;
            command_.desired.angle_rad += trim_->offset.angle_rad;
            command_.desired.yaw_rad += trim_->offset.yaw_rad;
            command_.desired.pitch_rad += trim_->offset.pitch_rad;
        }
        if (!scenario().limits.afterburner) command_.afterburner = false;  // so that the log shows what acted
        if (!is_plainly_sane(command_)) command_ = sanitized(command_);
        return true;
    } catch (const PilotError& error) {
        end(Outcome::PilotError, error.what());
        return false;
    }
}

void Flight::tick() {
    if (ended()) return;
    if (state().tick == 0) begin();
    if (!simulation_.is_out_of_time()) {
        if (!take_command()) return;
        const Actuation acting = simulation_.actuation(command_);
        if (acting.stages) state_at_staging_ = state();
        if (is_logged()) {
            const State next = advance(scenario(), state(), acting);
            log_tick(acting, next.time_s);
            tally_.add(scenario().faults, state().actuation, acting, next.time_s - state().time_s);
            simulation_.advance_to(next, acting);
        } else {
            simulation_.advance(acting);
        }
        if (acting.stages) restage_pilot();
    }
    if (simulation_.is_over()) end(Outcome::Timeout);
}

bool Flight::is_pilot_ready() {
    auto* periodic = dynamic_cast<PeriodicPilot*>(pilot_.get());
    if (periodic == nullptr || ended() || simulation_.is_out_of_time() || state().gear.is_settling) return true;
    if (inertial_navigator() != nullptr) periodic->sense(simulation_.navigation());
    return periodic->is_ready(simulation_.measure().seen);
}

const Summary& Flight::fly_to_end() {
    while (!record_.summary) tick();
    return *record_.summary;
}

void Flight::stop() {
    if (!ended()) end(Outcome::Aborted);
}

void Flight::collide() {
    if (ended()) return;
    interference_.has_collided = true;
    end(Outcome::Crashed);
}

void Flight::hand_over(std::unique_ptr<Pilot> pilot) {
    pilot_ = std::move(pilot);
    navigated_pilot_ = dynamic_cast<NavigatedPilot*>(pilot_.get());
    navigator_.reset();
    if (navigated_pilot_ != nullptr) navigator_.emplace(navigated_pilot_->briefing());
    if (!record_.pilots.empty() && record_.pilots.back().tick == state().tick) record_.pilots.pop_back();
    record_.pilots.push_back({state().tick, std::string(pilot_->name()), pilot_->program()});
}

void Flight::idle() {
    if (log_) log_->flush_if_due();
}

void Flight::begin() {
    record_.started_utc = utc_now();
    if (logging_.target) log_.emplace(*logging_.target, record_, logging_.warn);
}

Phase Flight::phase_code() {
    constexpr std::size_t kMostPhases = 250;  // a name with a number in it could go on for ever
    const PilotStatus& status = pilot_->status();
    if (status.phase_name.empty()) return status.phase;
    std::vector<std::string>& names = record_.phases;
    const std::string name = printable(status.phase_name.substr(0, kLongestPhaseName_bytes));
    const auto code = static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
    if (code == kMostPhases) return Phase::External;
    if (code == names.size()) names.push_back(name);
    return static_cast<Phase>(code);
}

/// It adds a column for any that is new.
std::vector<double> Flight::signal_values() {
    constexpr double kNone = std::numeric_limits<double>::quiet_NaN();
    std::vector<double> values(signals_.size(), kNone);
    for (const auto& [name, value] : pilot_->status().signals) {
        const std::string column = "pilot_" + name;
        const auto place =
            static_cast<std::size_t>(std::ranges::find(signals_, column, &ExtraColumn::name) - signals_.begin());
        if (place < values.size()) {
            values[place] = value;
        } else if (place < kMostSignals && is_plain_name(name)) {
            signals_.push_back({column, std::vector(rows_.size(), kNone)});
            values.push_back(value);
            if (log_) log_->add_column(column);
        }
    }
    return values;
}

void Flight::log_tick(const Actuation& actuation, double next_time_s) {
    const Phase phase = phase_code();
    std::vector<TimedCommand>& commands = record_.commands;
    if (commands.empty() || commands.back().command != command_ || commands.back().phase != phase) {
        commands.push_back({state().tick, command_, phase});
    }
    thinner_.note(state(), actuation);
    // Time is cut into slots of 1/rate, and the first tick in each gets a row. So any rate works with any step.
    constexpr double kRounding_slots = 1e-7;
    const auto slot = static_cast<std::int64_t>(state().time_s * logging_.rate_hz + kRounding_slots);
    // If contact comes at the very start of the tick, the last row will have this time, so none is written now.
    if (slot == last_row_slot_ || next_time_s == state().time_s) return;
    last_row_slot_ = slot;
    if (thinner_.skips(scenario(), state())) {
        record_.coast_row_period_s = thinner_.period_s();
        return;
    }
    log_row(actuation, phase, FlightStatus::Flying);
}

void Flight::log_row(const Actuation& actuation, Phase phase, FlightStatus status) {
    const TelemetryRow row =
        make_row(scenario(), state(), command_, actuation, phase, status, simulation_.navigation(), tally_);
    const std::vector<double> signals = signal_values();
    if (log_) log_->add(row, signals);
    if (!logging_.keep_rows) return;
    rows_.push_back(row);
    for (std::size_t i = 0; i < signals.size(); ++i) signals_[i].values.push_back(signals[i]);
}

void Flight::end(Outcome unless_ended, const std::string& pilot_error) {
    Summary summary = judge_flight(scenario(), state(), unless_ended, interference_);
    if (!is_success(summary.outcome)) {
        summary.pilot_trouble = pilot_error.empty() ? pilot_->status().trouble : pilot_error;
    }
    const bool has_failed = summary.outcome == Outcome::Crashed || summary.outcome == Outcome::Timeout;
    const bool is_autopilot = find_built_in_pilot(pilot_->name()) != nullptr && is_automatic(pilot_->name());
    if (has_failed && is_autopilot)
        summary.pilot_trouble =
            explained_trouble(scenario(), state(), believed_state(), summary, summary.pilot_trouble);

    // A flight that was only stopped still has its engine running in the last row.
    const FlightStatus status = final_status(summary.outcome);
    const bool is_cut_off = status != FlightStatus::Flying;
    if (is_cut_off) command_.throttle = 0;
    const Phase phase = record_.commands.empty() ? Phase::Off : record_.commands.back().phase;
    log_row(is_cut_off ? Actuation{} : simulation_.actuation(command_), phase, status);

    record_.summary = std::move(summary);
    record_.ticks = state().tick;
    if (log_) log_->finish(record_);
}

}  // namespace lander

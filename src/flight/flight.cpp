#include "lander/flight/flight.hpp"

#include <algorithm>
#include <limits>
#include <stdexcept>
#include <utility>

#include "lander/io/pilot_protocol.hpp"
#include "lander/io/text.hpp"
#include "lander/pilots/roster.hpp"
#include "lander/pilots/trouble.hpp"
#include "lander/sim/staging.hpp"
#include "lander/sim/tick.hpp"

namespace lander {
namespace {

const Scenario& with_terrain(const Scenario& scenario) {
    if (scenario.terrain) return scenario;
    throw std::invalid_argument("the scenario has no terrain; make it with load_scenario");
}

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
    : logging_(std::move(logging)),
      state_(initial_state(with_terrain(scenario))),
      thinner_(scenario, logging_.rate_hz) {
    if (scenario.limits.time_s) last_tick_ = scenario.world.ticks_in(*scenario.limits.time_s);
    record_.scenario = std::move(scenario);
    record_.log_hz = logging_.rate_hz;
    if (record_.scenario.sensors.is_inertial()) {
        inertial_ = std::make_unique<Inertial>(Inertial{{}, InertialNavigator(record_.scenario)});
        navigate();
    }
    hand_over(std::move(pilot));
}

Flight::Flight(const Scenario& scenario, Logging logging) : Flight(scenario, pilot_for(scenario), std::move(logging)) {}

Flight::~Flight() {
    stop();
}

void Flight::navigate() {
    inertial_->navigator.update(inertial_->sensors.read(scenario(), state_), state_.time_s);
}

void Flight::take_up_ascent_stage() {
    if (inertial_) inertial_->navigator.shift_along_axis(ascent_offset_m(record_.scenario));
    staged_ = std::make_unique<Scenario>(staged(record_.scenario));
    pilot_->restage(briefing_of(*staged_));
    if (navigator_) navigator_.emplace(*staged_);
}

void Flight::set_faults(const Faults& faults) {
    record_.scenario.faults = faults;
    if (staged_) *staged_ = staged(record_.scenario);
}

Measurement Flight::measure_inertially() {
    pilot_->sense(inertial_->navigator.navigation());
    Measurement measurement = inertial_->navigator.measurement(state_);
    hide_engine_and_faults(scenario(), measurement.seen.actuation);
    return measurement;
}

Actuation Flight::actuation() const {
    return inertial_ ? actuate(scenario(), state_, command_, inertial_->navigator.rotation())
                     : actuate(scenario(), state_, command_);
}

Command Flight::ask_pilot() {
    const Measurement measurement = inertial_ ? measure_inertially() : sensors_.measure(scenario(), state_);
    if (!navigator_) return pilot_->command(measurement.seen);
    const Command command = navigated_pilot_->command_from(navigator_->update(measurement));
    navigator_->note(command);
    return command;
}

bool Flight::take_command() {
    if (state_.gear.is_settling) {  // nothing that a pilot could say would act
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
    if (state_.tick == 0) begin();
    if (state_.tick != last_tick_) {
        if (!take_command()) return;
        const Actuation acting = actuation();
        if (acting.stages) state_at_staging_ = state_;
        if (is_logged()) {
            const State next = advance(scenario(), state_, acting);
            log_tick(acting, next);
            tally_.add(scenario().faults, state_.actuation, acting, next.time_s - state_.time_s);
            state_ = next;
        } else {
            advance_in_place(scenario(), state_, acting);
        }
        if (acting.stages) take_up_ascent_stage();
        if (inertial_) navigate();
    }
    if (has_ended(state_) || state_.tick == last_tick_) end(Outcome::Timeout);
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
    if (!record_.pilots.empty() && record_.pilots.back().tick == state_.tick) record_.pilots.pop_back();
    record_.pilots.push_back({state_.tick, std::string(pilot_->name()), pilot_->program()});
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

void Flight::log_tick(const Actuation& actuation, const State& next) {
    const Phase phase = phase_code();
    std::vector<TimedCommand>& commands = record_.commands;
    if (commands.empty() || commands.back().command != command_ || commands.back().phase != phase) {
        commands.push_back({state_.tick, command_, phase});
    }
    thinner_.note(state_, actuation);
    // Time is cut into slots of 1/rate, and the first tick in each gets a row. So any rate works with any step.
    constexpr double kRounding_slots = 1e-7;
    const auto slot = static_cast<std::int64_t>(state_.time_s * logging_.rate_hz + kRounding_slots);
    // If contact comes at the very start of the tick, the last row will have this time, so none is written now.
    if (slot == last_row_slot_ || next.time_s == state_.time_s) return;
    last_row_slot_ = slot;
    if (thinner_.skips(scenario(), state_)) {
        record_.coast_row_period_s = thinner_.period_s();
        return;
    }
    log_row(actuation, phase, FlightStatus::Flying);
}

void Flight::log_row(const Actuation& actuation, Phase phase, FlightStatus status) {
    const Navigation navigation = inertial_ ? inertial_->navigator.navigation() : Navigation();
    const TelemetryRow row = make_row(scenario(), state_, command_, actuation, phase, status, navigation, tally_);
    const std::vector<double> signals = signal_values();
    if (log_) log_->add(row, signals);
    if (!logging_.keep_rows) return;
    rows_.push_back(row);
    for (std::size_t i = 0; i < signals.size(); ++i) signals_[i].values.push_back(signals[i]);
}

void Flight::end(Outcome unless_ended, const std::string& pilot_error) {
    Summary summary = judge_flight(scenario(), state_, unless_ended, interference_);
    if (!is_success(summary.outcome)) {
        summary.pilot_trouble = pilot_error.empty() ? pilot_->status().trouble : pilot_error;
    }
    const bool has_failed = summary.outcome == Outcome::Crashed || summary.outcome == Outcome::Timeout;
    const bool is_autopilot = find_built_in_pilot(pilot_->name()) != nullptr && is_automatic(pilot_->name());
    if (has_failed && is_autopilot)
        summary.pilot_trouble = explained_trouble(scenario(), state_, believed_state(), summary, summary.pilot_trouble);

    // A flight that was only stopped still has its engine running in the last row.
    const FlightStatus status = final_status(summary.outcome);
    const bool is_cut_off = status != FlightStatus::Flying;
    if (is_cut_off) command_.throttle = 0;
    const Phase phase = record_.commands.empty() ? Phase::Off : record_.commands.back().phase;
    log_row(is_cut_off ? Actuation{} : actuation(), phase, status);

    record_.summary = std::move(summary);
    record_.ticks = state_.tick;
    if (log_) log_->finish(record_);
}

}  // namespace lander

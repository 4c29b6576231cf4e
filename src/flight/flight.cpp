#include "lander/flight/flight.hpp"

#include <cmath>
#include <utility>

#include "lander/io/pilot_protocol.hpp"
#include "lander/pilots/roster.hpp"
#include "lander/sim/tick.hpp"

namespace lander {

Flight::Flight(Scenario scenario, std::unique_ptr<Pilot> pilot, Logging logging)
    : logging_(std::move(logging)), state_(initial_state(scenario)), thinner_(scenario, logging_.rate_hz) {
    if (scenario.limits.time_s) last_tick_ = std::llround(*scenario.limits.time_s / scenario.world.step_s);
    record_.scenario = std::move(scenario);
    record_.log_hz = logging_.rate_hz;
    hand_over(std::move(pilot));
}

Flight::Flight(const Scenario& scenario, Logging logging)
    : Flight(scenario, make_pilot(scenario.pilot.name, scenario), std::move(logging)) {}

Flight::~Flight() {
    stop();
}

bool Flight::take_command() {
    try {
        command_ = pilot_->command(observe(scenario(), state_));
        if (trim_) {
            command_.gains = trim_->gains;
            command_.desired.angle_rad += trim_->offset.angle_rad;
            command_.desired.yaw_rad += trim_->offset.yaw_rad;
            command_.desired.pitch_rad += trim_->offset.pitch_rad;
        }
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
        const Actuation actuation = actuate(scenario(), state_, command_);
        if (is_logged()) {
            const State next = advance(scenario(), state_, actuation);
            log_tick(actuation, next);
            state_ = next;
        } else {
            advance_in_place(scenario(), state_, actuation);
        }
    }
    if (state_.contact != Contact::None || state_.tick == last_tick_) end(Outcome::Timeout);
}

const Summary& Flight::fly_to_end() {
    while (!record_.summary) tick();
    return *record_.summary;
}

void Flight::stop() {
    if (!ended()) end(Outcome::Aborted);
}

void Flight::collide() {
    if (!ended()) end(Outcome::Crashed);
}

void Flight::hand_over(std::unique_ptr<Pilot> pilot) {
    pilot_ = std::move(pilot);
    if (!record_.pilots.empty() && record_.pilots.back().tick == state_.tick) record_.pilots.pop_back();
    record_.pilots.push_back({state_.tick, std::string(pilot_->name())});
}

void Flight::idle() {
    if (log_) log_->flush_if_due();
}

void Flight::begin() {
    record_.started_utc = utc_now();
    if (logging_.target) log_.emplace(*logging_.target, record_, logging_.warn);
}

void Flight::log_tick(const Actuation& actuation, const State& next) {
    const Phase phase = pilot_->status().phase;
    std::vector<TimedCommand>& commands = record_.commands;
    if (commands.empty() || commands.back().command != command_ || commands.back().phase != phase) {
        commands.push_back({state_.tick, command_, phase});
    }
    thinner_.note(state_, actuation);
    // A row for the first tick in each 1/rate of a second, so that a rate need not divide the tick's.
    const auto slot = static_cast<std::int64_t>(state_.time_s * logging_.rate_hz + 1e-7);
    // Contact at the very start of the tick makes this instant the last row's.
    if (slot == last_row_slot_ || next.time_s == state_.time_s) return;
    last_row_slot_ = slot;
    if (thinner_.skips(scenario(), state_)) {
        record_.coast_row_period_s = thinner_.period_s();
        return;
    }
    log_row(make_row(scenario(), state_, command_, actuation, phase, FlightStatus::Flying));
}

void Flight::log_row(const TelemetryRow& row) {
    if (logging_.keep_rows) rows_.push_back(row);
    if (log_) log_->add(row);
}

void Flight::end(Outcome unless_in_contact, const std::string& pilot_error) {
    Summary summary = summarize(scenario(), state_, unless_in_contact);
    if (unless_in_contact == Outcome::Crashed) summary.reasons.push_back(CrashReason::Collision);
    if (summary.pad && summary.pad == closed_pad_) {
        summary.outcome = Outcome::Crashed;
        summary.reasons.push_back(CrashReason::PadTaken);
        summary.score = 0;
    }
    if (!is_success(summary.outcome)) {
        summary.pilot_trouble = pilot_error.empty() ? pilot_->status().trouble : pilot_error;
    }

    const bool in_contact = is_success(summary.outcome) || summary.outcome == Outcome::Crashed;
    if (in_contact) command_.throttle = 0;
    FlightStatus status = FlightStatus::Flying;
    if (in_contact) status = summary.outcome == Outcome::Landed ? FlightStatus::Landed : FlightStatus::Crashed;
    if (summary.outcome == Outcome::Docked) status = FlightStatus::Docked;
    const Phase phase = record_.commands.empty() ? Phase::Off : record_.commands.back().phase;
    log_row(make_row(scenario(), state_, command_, in_contact ? Actuation{} : actuate(scenario(), state_, command_),
                     phase, status));

    record_.summary = std::move(summary);
    record_.ticks = state_.tick;
    if (log_) log_->finish(record_);
}

}  // namespace lander

#include "lander/flight/simulation.hpp"

#include <stdexcept>
#include <utility>

#include "lander/sim/staging.hpp"

namespace lander {

Simulation::Simulation(Scenario scenario) : given_(std::move(scenario)) {
    if (!given_.terrain) throw std::invalid_argument("the scenario has no terrain; make it with load_scenario");
    state_ = initial_state(given_);
    if (given_.limits.time_s) last_tick_ = given_.world.ticks_in(*given_.limits.time_s);
    if (!given_.sensors.is_inertial()) return;
    inertial_.make({{}, InertialNavigator(given_)});
    navigate();
}

void Simulation::set_faults(const Faults& faults) {
    given_.faults = faults;
    if (staged_) *staged_ = staged(given_);
}

void Simulation::navigate() {
    inertial_->navigator.update(inertial_->sensors.read(scenario(), state_), state_.time_s);
}

void Simulation::take_up_ascent_stage() {
    if (inertial_) inertial_->navigator.shift_along_axis(ascent_offset_m(given_));
    staged_.make(staged(given_));
}

Measurement Simulation::measure_inertially() const {
    Measurement measurement = inertial_->navigator.measurement(state_);
    hide_engine_and_faults(scenario(), measurement.seen.actuation);
    return measurement;
}

}  // namespace lander

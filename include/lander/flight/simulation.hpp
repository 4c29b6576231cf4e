// A lander with its sensors, and with no pilot or log. It is a value: a copy flies on just as the original would.
#pragma once

#include <limits>
#include <memory>

#include "lander/pilots/inertial_navigator.hpp"
#include "lander/sim/tick.hpp"

namespace lander {

class Simulation {
public:
    /// Throws std::invalid_argument for a scenario with no terrain.
    explicit Simulation(Scenario scenario);

    /// After staging, its vehicle is the ascent stage.
    const Scenario& scenario() const { return staged_ ? *staged_ : given_; }
    const Scenario& given_scenario() const { return given_; }
    const State& state() const { return state_; }
    bool is_out_of_time() const { return state_.tick == last_tick_; }
    bool is_over() const { return has_ended(state_) || is_out_of_time(); }

    /// What a pilot sees now.
    Measurement measure() { return inertial_ ? measure_inertially() : sensors_.measure(scenario(), state_); }
    /// Null without inertial sensors.
    const InertialNavigator* inertial_navigator() const { return inertial_ ? &inertial_->navigator : nullptr; }
    /// All zero without them.
    Navigation navigation() const { return inertial_ ? inertial_->navigator.navigation() : Navigation(); }

    /// What will act in the next tick. The command must be sanitized.
    Actuation actuation(const Command& command) const {
        return inertial_ ? actuate(scenario(), state_, command, inertial_->navigator.rotation())
                         : actuate(scenario(), state_, command);
    }
    /// One tick.
    void advance(const Actuation& actuation) {
        advance_in_place(scenario(), state_, actuation);
        follow_tick(actuation);
    }
    /// The same, for a caller that has already worked out the next state.
    void advance_to(const State& next, const Actuation& actuation) {
        state_ = next;
        follow_tick(actuation);
    }

    void set_faults(const Faults& faults);

private:
    /// An optional value that takes no room while it is empty. Thousands of landers then fit in the processor's cache.
    template <class Value>
    struct Boxed : std::unique_ptr<Value> {
        Boxed() = default;
        Boxed(const Boxed& other) : std::unique_ptr<Value>(other ? std::make_unique<Value>(*other) : nullptr) {}
        Boxed(Boxed&&) noexcept = default;
        Boxed& operator=(Boxed other) noexcept {
            this->swap(other);
            return *this;
        }
        ~Boxed() = default;

        void make(Value value) { std::unique_ptr<Value>::operator=(std::make_unique<Value>(std::move(value))); }
    };

    struct Inertial {
        InertialSensors sensors;
        InertialNavigator navigator;
    };

    void follow_tick(const Actuation& actuation) {
        if (actuation.stages) take_up_ascent_stage();
        if (inertial_) navigate();
    }
    void navigate();
    void take_up_ascent_stage();
    Measurement measure_inertially() const;

    State state_;
    std::int64_t last_tick_ = std::numeric_limits<std::int64_t>::max();
    Boxed<Inertial> inertial_;
    Boxed<Scenario> staged_;
    Scenario given_;
    Sensors sensors_;
};

}  // namespace lander

// A pilot that flies by the navigator's estimate, and not by raw measurements.
#pragma once

#include <cmath>
#include <optional>

#include "lander/pilots/attitude_servo.hpp"
#include "lander/pilots/navigator.hpp"
#include "lander/pilots/pilot.hpp"

namespace lander {

/// Derive from it and write `guide`. A Flight runs the navigator before it, once a tick.
class NavigatedPilot : public Pilot {
public:
    explicit NavigatedPilot(const Scenario& briefing)
        : briefing_(briefing_of(briefing)), model_(with_plain_attitude_law(briefing_)), servo_(briefing_) {}

    Command command_from(const Estimate& estimate) {
        if (!has_servo_) return plain_command_from(estimate);
        const std::optional<Rotation> planned = servo_.rotation_as_planned(estimate.state);
        return servo_.fitted(planned ? plain_command_from(turned_to(*planned, estimate)) : plain_command_from(estimate),
                             estimate.state, estimate.disturbance_nm);
    }

    /// For a lander that turns as the model does. A pilot that hands over to another calls this one.
    Command plain_command_from(const Estimate& estimate) {
        estimate.engine.apply_to(model_);
        if (estimate.turning_share != turning_share_) weaken_thrusters(estimate.turning_share);
        return guide(estimate);
    }

    /// For a loop other than a Flight's, which has no navigator: the pilot then runs one itself.
    Command command(const State& seen) final {
        if (!own_navigator_) own_navigator_.emplace(briefing_);
        const Command next = command_from(own_navigator_->update({seen}));
        own_navigator_->note(next);
        return next;
    }

    void restage(const Scenario& briefing) override {
        briefing_ = briefing_of(briefing);
        model_ = with_plain_attitude_law(briefing_);
        servo_ = AttitudeServo(briefing_);
        turning_share_ = 1;
        own_navigator_.reset();
    }

    const Scenario& briefing() const { return briefing_; }
    /// The briefing, with the engine and the thrusters as they have turned out to be so far, and the plain attitude
    /// law.
    const Scenario& model() const { return model_; }

protected:
    /// For a pilot whose commands are meant for the real attitude law.
    void do_without_servo() { has_servo_ = false; }

private:
    /// Called once a tick. The first call may come in mid-flight, in any state.
    virtual Command guide(const Estimate& estimate) = 0;

    static Estimate turned_to(const Rotation& rotation, Estimate estimate) {
        estimate.state.attitude = rotation.attitude;
        estimate.state.body_rate_radps = rotation.body_rate_radps;
        return estimate;
    }

    /// A slower turn keeps the angle in which it can be stopped the same.
    void weaken_thrusters(double share) {
        model_.vehicle.rcs_thrust_n *= share / turning_share_;
        model_.vehicle.turn_rate_radps *= std::sqrt(share / turning_share_);
        turning_share_ = share;
    }

    Scenario briefing_;
    Scenario model_;
    AttitudeServo servo_;
    bool has_servo_ = true;
    double turning_share_ = 1;
    std::optional<Navigator> own_navigator_;
};

}  // namespace lander

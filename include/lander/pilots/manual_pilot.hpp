// A person as a pilot: turns the positions of their controls into commands, tick by tick.
#pragma once

#include "lander/pilots/attitude_servo.hpp"
#include "lander/pilots/pilot.hpp"
#include "lander/pilots/pulser.hpp"

namespace lander {

inline constexpr double kThrottleRate_ps = 0.6;  // while a key is held
inline constexpr double kFullLean_deg = 45;

/// The controls, whatever the device. Axes run from -1 to 1.
struct Controls {
    double throttle_change = 0;
    std::optional<double> throttle;  ///< Set outright, as by a trigger.
    double turn = 0;                 ///< Positive is counter-clockwise.
    double pitch = 0;
    double yaw = 0;
    bool afterburner = false;
    std::optional<double> lean{};  ///< Sets the angle outright, as by the mouse, in place of `turn`.
    bool holds_rate = false;       ///< The throttle's controls set a vertical speed, which the engine then holds.
    bool levels_out = false;       ///< Letting go of the turn brings the lander upright.
    std::optional<double> throttle_jump{};  ///< Moves the throttle there at once and leaves it, as to cut the engine.
    double push = 0;  ///< A stick, forwards. It clicks the rate in P66, and works the jets along body Y.
};

/// The throttle that brings the lander to a vertical speed, and keeps it there.
double throttle_for_rate(const Scenario& scenario, const State& state, double rate_mps);

/// Whether a person's command is that of a spin which they have not yet caught. Its gains are zero, and are no tuning.
inline bool is_left_spinning(const Command& command) {
    return command.gains == PdGains{};
}

/// A spring switch: one click when it is pressed, and more if it is held.
class Clicker {
public:
    /// -1, 0 or 1.
    int click(double position, double elapsed_s);

private:
    std::optional<double> until_next_s_;
};

class ManualPilot final : public Pilot {
public:
    /// Keeps the throttle of `inherited`, the command in force at the handover. With none, at the start of a flight, it
    /// keeps the scenario's attitude and spin until the person steers.
    ManualPilot(Scenario scenario, std::shared_ptr<const Controls> controls, const Command& inherited);

    std::string_view name() const override { return "manual"; }
    Command command(const State& seen) override;

    void restage(const Scenario& briefing) override;

    /// The vertical speed that is being held, if one is.
    std::optional<double> held_rate_mps() const { return held_rate_mps_; }

private:
    enum class Steering {
        NotBegun,
        AsStarted,  ///< It holds the scenario's attitude.
        Spinning,   ///< The thrusters fire only while the person steers, until they have caught the spin.
        ByHand
    };

    Steering next_steering(const State& state) const;
    void set_throttle(const State& state);
    void set_attitude(const State& state);
    double next_held_rate_mps(const State& state) const;
    double pulsed_throttle();
    void fly_p66(const State& state);
    double turn_lead_rad() const;
    double stopping_angle_rad(const State& state) const;

    Scenario scenario_;
    std::shared_ptr<const Controls> controls_;
    Command command_;
    Steering steering_;
    bool turning_ = false;
    double held_s_ = 0;  ///< How long the key that fires an on/off engine has been down.
    Pulser pulser_;
    std::optional<double> held_rate_mps_;
    AttitudeServo servo_;
    Controls flown_;  ///< The controls, less those that are working the jets.
    bool is_in_p66_;
    Clicker clicker_;
};

}  // namespace lander

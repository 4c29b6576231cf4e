// A person as a pilot: turns the positions of their controls into commands, tick by tick.
#pragma once

#include "lander/pilots/pilot.hpp"

namespace lander {

/// The controls, whatever the device. Axes run from -1 to 1.
struct Controls {
    double throttle_change = 0;
    std::optional<double> throttle;  ///< Set outright, as by a trigger.
    double turn = 0;                 ///< Positive is counter-clockwise.
    double pitch = 0;
    double yaw = 0;
    bool afterburner = false;
};

class ManualPilot final : public Pilot {
public:
    /// Keeps the throttle of `inherited`, the command in force at the handover.
    ManualPilot(Scenario scenario, std::shared_ptr<const Controls> controls, const Command& inherited);

    std::string_view name() const override { return "manual"; }
    Command command(const State& seen) override;

private:
    double turn_lead_rad() const;
    double stopping_angle_rad(const State& state) const;

    Scenario scenario_;
    std::shared_ptr<const Controls> controls_;
    Command command_;
    bool turning_ = false;
};

}  // namespace lander

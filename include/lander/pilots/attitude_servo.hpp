// The built-in pilots plan for a lander that obeys the plain PD law. This makes a real one behave so.
#pragma once

#include <optional>

#include "lander/sim/rigid_body.hpp"
#include "lander/sim/state.hpp"

namespace lander {

/// The lander that they plan for: proportional thrusters under the PD law, with no integral, in one stage and
/// with the classic contact.
Scenario with_plain_attitude_law(Scenario briefing);

class AttitudeServo {
public:
    explicit AttitudeServo(const Scenario& briefing);

    /// Call once a tick. With the plain law and no disturbance, the command is left as it is.
    Command fitted(const Command& command, const State& seen, const glm::dvec3& disturbance_nm) {
        return is_phase_plane_ || disturbance_nm != glm::dvec3(0) ? reworked(command, seen, disturbance_nm) : command;
    }

    /// With the engine off, a lander that is inside the deadband will come no nearer. So guidance, which may be waiting
    /// for a turn to end, is shown it where the plain law would have it.
    std::optional<Rotation> rotation_as_planned(const State& seen) const {
        return angle_rad_ && seen.actuation.throttle == 0 ? rotation_within_deadband(seen) : std::nullopt;
    }

private:
    std::optional<Rotation> rotation_within_deadband(const State& seen) const;
    Command reworked(Command command, const State& seen, const glm::dvec3& disturbance_nm);
    void lead_by_plain_law(Command& command, const State& seen);

    Scenario plain_;
    bool is_phase_plane_;
    /// Where the plain law would have turned the lander to, in roll.
    std::optional<double> angle_rad_;
    double rate_radps_ = 0;
};

}  // namespace lander

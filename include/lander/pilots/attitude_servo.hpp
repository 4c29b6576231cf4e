// The built-in pilots plan for a lander that obeys the plain PD law. This makes a real one behave so.
#pragma once

#include <optional>

#include "lander/sim/rigid_body.hpp"
#include "lander/sim/state.hpp"

namespace lander {

/// The lander that they plan for: proportional thrusters under the PD law, with no integral.
Scenario with_plain_attitude_law(Scenario briefing);

class AttitudeServo {
public:
    explicit AttitudeServo(const Scenario& briefing);

    /// Call once a tick. With the plain law and no disturbance, the command is left as it is.
    Command fitted(const Command& command, const State& seen, const glm::dvec3& disturbance_nm) {
        return is_phase_plane_ || disturbance_nm != glm::dvec3(0) ? reworked(command, seen, disturbance_nm) : command;
    }

private:
    Command reworked(Command command, const State& seen, const glm::dvec3& disturbance_nm);
    void lead_by_plain_law(Command& command, const State& seen);

    Scenario plain_;
    bool is_phase_plane_;
    /// Where the plain law would have turned the lander to, in roll.
    std::optional<double> angle_rad_;
    double rate_radps_ = 0;
};

}  // namespace lander

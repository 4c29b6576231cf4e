// The phase-plane law of Apollo's lunar module (Luminary 099), about one axis.
//
// Plot the error e, which is the attitude less the command, against its rate w. A jet that gives the acceleration α
// moves that point along a parabola, and stops the turn w²/2α further on. So the law brakes when that would just stop
// it at the edge of the deadband. Outside the band it turns back, at the rate from which a gentler acceleration k would
// stop it at the near edge. Everywhere else it coasts, and burns nothing.
#pragma once

#include "lander/sim/scenario.hpp"

namespace lander {

/// The least pulse in whole ticks. A proportional thruster has none, so its is one tick.
int least_pulse_ticks(const Scenario& scenario);

struct PhasePlane {
    /// For the vehicle as it is briefed.
    PhasePlane(const Scenario& scenario, double deadband_deg, double fuel_kg, int axis, bool is_engine_on);

    /// -1, 0 or 1.
    double level(double error_rad, double rate_radps) const {
        return fires_back(error_rad, rate_radps) ? -1 : (fires_back(-error_rad, -rate_radps) ? 1 : 0);
    }

    /// At this rate, the error over which it fires the negative way. It is infinite at a rate where it never does, and
    /// minus that where it always does. The other switching curve is this one's mirror image.
    double switching_error_rad(double rate_radps) const;

    double deadband_rad;
    double strip_rad;  ///< With the engine off, this much beyond the deadband is left to a least pulse.
    double jet_radps2;
    double gentle_radps2;
    double slew_radps;
    double pulse_radps;  ///< What a least pulse gives,
    double tick_radps;   ///< and one tick.

private:
    bool fires_back(double error_rad, double rate_radps) const { return error_rad > switching_error_rad(rate_radps); }
};

}  // namespace lander

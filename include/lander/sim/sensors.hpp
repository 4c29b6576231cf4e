// The wall between the truth and whoever flies: a pilot knows of its flight only what is measured here.
#pragma once

#include <array>

#include "lander/sim/state.hpp"

namespace lander {

/// What the sensors report at the start of a tick.
struct Measurement {
    /// The state, with the scenario's noise on its position and velocity. With inertial sensors, a Flight puts the
    /// navigator's estimate here.
    State seen;
    /// With inertial sensors: what the accelerometer along the engine's axis felt in the last tick.
    std::optional<double> thrust_mps2{};
};

/// Makes the thrust and the flow read zero, and leaves a stuck thruster out of the levels.
void hide_engine_and_faults(const Scenario& scenario, Actuation& actuation);

/// The noise depends only on the seed and the tick, so a flight is the same however often it is measured.
Measurement measure(const Scenario& scenario, const State& truth);

/// Measures one flight, tick after tick. It gives just what `measure` does, but draws the noise of several ticks at
/// once, which is three times quicker.
class Sensors {
public:
    Measurement measure(const Scenario& scenario, const State& truth);

private:
    static constexpr std::int64_t kTicksDrawn = 8;

    std::int64_t first_tick_ = -kTicksDrawn;
    std::array<double, 4 * kTicksDrawn> noise_{};
};

}  // namespace lander

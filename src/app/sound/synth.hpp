// Makes the game's sound, sample by sample, from noise and sine waves. It knows no device.
#pragma once

#include <array>
#include <span>

#include "lander/sim/random.hpp"

namespace lander {

struct FlightView;

enum class Warning { None, LowFuel, BurnNow };
enum class Impact { None, Touchdown, Crash };

/// What there is to hear at one moment.
struct Sounds {
    double engine = 0;     ///< Thrust over full thrust.
    double thrusters = 0;  ///< The highest level among them.
    Warning warning = Warning::None;
    std::array<Impact, 2> impacts{};  ///< For each lander. It sounds once, when it changes.
    double volume = 1;
    int callout = 0;  ///< A tone sounds when it changes to any but 0.
};

/// Only an impact is heard while the flight stands still.
Sounds sounds_of(const FlightView& view, bool standing_still);

class Synth {
public:
    static constexpr int kRate_hz = 44100;

    /// The next samples, in one channel. They stay inside -1 to 1, whatever sounds at once.
    void render(const Sounds& sounds, std::span<float> samples);

private:
    /// One pole.
    struct LowPass {
        double value = 0;
        double pass(double input, double corner_hz);
    };

    double engine_sample(double power, double noise);
    double thruster_sample(double level, double noise);
    double warning_sample(Warning warning);
    double callout_sample();
    double impact_sample(double noise);

    Random random_{1};
    double volume_ = 0;
    double power_ = 0;
    double throb_turns_ = 0;
    std::array<LowPass, 3> rumble_;
    double pop_due_ = 1;
    double since_pop_s_ = 1;
    double pop_strength_ = 0;
    std::array<LowPass, 2> hiss_;
    Warning warning_ = Warning::None;
    double warned_s_ = 0;
    int callout_ = 0;
    double since_callout_s_ = 1;
    std::array<Impact, 2> heard_{};
    Impact impact_ = Impact::None;
    double since_impact_s_ = 0;
    std::array<LowPass, 2> blast_;
};

}  // namespace lander

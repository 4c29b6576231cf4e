#include "app/sound/synth.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "support/catch.hpp"

using namespace lander;

namespace {

struct Loudness {
    double mean = 0;  ///< Root mean square.
    double peak = 0;
};

Loudness heard(Synth& synth, const Sounds& sounds, double duration_s) {
    std::vector<float> samples(static_cast<std::size_t>(duration_s * Synth::kRate_hz));
    synth.render(sounds, samples);
    Loudness loudness;
    for (const double sample : samples) {
        loudness.mean += sample * sample / static_cast<double>(samples.size());
        loudness.peak = std::max(loudness.peak, std::abs(sample));
    }
    loudness.mean = std::sqrt(loudness.mean);
    return loudness;
}

}  // namespace

TEST_CASE("the engine is louder with throttle, and silent after cutoff", "[app]") {
    Synth synth;
    double quieter = 0.01;
    for (const double power : {0.1, 0.3, 0.6, 1.0, 1.5}) {
        const double loudness = heard(synth, {power}, 1).mean;
        CAPTURE(power, loudness);
        CHECK(loudness > 1.2 * quieter);
        quieter = loudness;
    }
    heard(synth, {}, 0.1);
    CHECK(heard(synth, {}, 0.5).peak == 0);
}

TEST_CASE("nothing clips with everything at once, and the volume goes down to silence", "[app]") {
    Sounds all{2.2, 1, Warning::BurnNow, {Impact::Crash, Impact::Crash}, 1};
    Synth synth;
    const Loudness loudest = heard(synth, all, 2);
    CHECK(loudest.peak > 0.5);
    CHECK(loudest.peak < 0.91);
    all.volume = 0.5;
    CHECK(heard(synth, all, 1).mean < 0.4 * loudest.mean);
    all.volume = 0;
    heard(synth, all, 0.1);
    CHECK(heard(synth, all, 0.2).peak == 0);
}

TEST_CASE("thrusters and warnings sound while they last, and an impact once", "[app]") {
    for (const Sounds& sounds : {Sounds{0, 0.5}, Sounds{0, 0, Warning::LowFuel}, Sounds{0, 0, Warning::BurnNow}}) {
        Synth synth;
        CHECK(heard(synth, sounds, 0.6).peak > 0.1);
        heard(synth, {}, 0.2);
        CHECK(heard(synth, {}, 0.2).peak == 0);
    }
    std::vector<double> loudness;
    for (const Impact impact : {Impact::Touchdown, Impact::Crash}) {
        Synth synth;
        const Sounds sounds{0, 0, Warning::None, {impact, Impact::None}};
        loudness.push_back(heard(synth, sounds, 4.1).mean);
        CHECK(heard(synth, sounds, 0.2).peak == 0);
    }
    CHECK(loudness[0] > 0.01);
    CHECK(loudness[1] > 2 * loudness[0]);
}

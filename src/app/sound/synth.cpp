#include "app/sound/synth.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "app/view/flight_view.hpp"
#include "lander/sim/math.hpp"

// Every pitch, level and time in this file is a matter of taste, and nothing else depends on it.
namespace lander {
namespace {

constexpr double kSample_s = 1.0 / Synth::kRate_hz;
constexpr double kHeadroom = 0.9;  // so that resampling for the device does not clip
constexpr double kFade_s = 0.06;   // from silence to full, in a straight line so that it does reach silence

double sine_of(double turns) {
    return std::sin(2 * kPi * turns);
}

double faded_toward(double value, double goal) {
    return value + std::clamp(goal - value, -kSample_s / kFade_s, kSample_s / kFade_s);
}

void add_lander(Sounds& sounds, const FlightView& view, std::size_t number, bool standing_still) {
    const Scene& scene = view.scene;
    if (has_ended(scene.state) || scene.state.gear.is_settling)
        sounds.impacts[number] = scene.crashed ? Impact::Crash : Impact::Touchdown;
    if (standing_still || view.summary) return;
    const Actuation& actuation = scene.state.actuation;
    const glm::dvec3 level = glm::abs(actuation.rcs_level);
    sounds.engine = std::hypot(sounds.engine, actuation.thrust_n / scene.scenario->vehicle.full_thrust_n());
    sounds.thrusters = std::max({sounds.thrusters, level.x, level.y, level.z, actuation.stuck_level,
                                 std::abs(actuation.translate.x), std::abs(actuation.translate.y)});
    sounds.warning = std::max(sounds.warning, view.warning);
}

}  // namespace

Sounds sounds_of(const FlightView& view, bool standing_still) {
    Sounds sounds;
    add_lander(sounds, view, 0, standing_still);
    if (view.rival) add_lander(sounds, *view.rival, 1, standing_still);
    return sounds;
}

/// One Euler step of value' = 2 pi corner (input - value).
double Synth::LowPass::pass(double input, double corner_hz) {
    return value += (input - value) * std::min(2 * kPi * corner_hz * kSample_s, 1.0);
}

/// A low roar that brightens as it grows, over a throb that rises in pitch.
double Synth::engine_sample(double power, double noise) {
    power_ = faded_toward(power_, power > 0 ? std::min(power, 2.0) : 0);
    const double corner_hz = 110 + 260 * power_;
    const double roar = rumble_[1].pass(rumble_[0].pass(noise, corner_hz), 1.5 * corner_hz);
    const double rush = rumble_[2].pass(noise, 1800);
    throb_turns_ = std::fmod(throb_turns_ + (38 + 20 * power_) * kSample_s, 1.0);
    return std::sqrt(power_) * (2.4 * roar + 0.1 * power_ * rush + 0.07 * sine_of(throb_turns_));
}

/// Real thrusters are on or off, so a higher level is more pops to the second.
double Synth::thruster_sample(double level, double noise) {
    constexpr double kLeastLevel = 0.04;  // so that holding an attitude is quiet
    since_pop_s_ += kSample_s;
    pop_due_ += (level > kLeastLevel ? 4 + 10 * std::min(level, 1.0) : 4) * kSample_s;
    if (level > kLeastLevel && pop_due_ >= 1) {
        pop_due_ = since_pop_s_ = 0;
        pop_strength_ = 0.25 + 0.25 * std::min(level, 1.0);
    }
    const double band = hiss_[0].pass(noise, 2600) - hiss_[1].pass(noise, 400);
    if (since_pop_s_ > 0.15) return 0;
    return pop_strength_ * std::exp(-since_pop_s_ / 0.016) * (1.5 * band + 0.5 * sine_of(170 * since_pop_s_));
}

/// Quick high pips to burn, and a falling pair every few seconds for the fuel.
double Synth::warning_sample(Warning warning) {
    warned_s_ = warning == warning_ ? warned_s_ + kSample_s : 0;
    warning_ = warning;
    const auto pip = [](double time_s, double length_s, double pitch_hz) {
        if (time_s < 0 || time_s > length_s) return 0.0;
        return 0.2 * std::min({1.0, time_s / 0.008, (length_s - time_s) / 0.02}) * sine_of(pitch_hz * time_s);
    };
    if (warning == Warning::BurnNow) return pip(std::fmod(warned_s_, 0.22), 0.11, 1175);
    const double time_s = std::fmod(warned_s_, 4.0);
    return warning == Warning::LowFuel ? pip(time_s, 0.18, 784) + pip(time_s - 0.2, 0.28, 587) : 0;
}

double Synth::callout_sample() {
    constexpr double kLength_s = 0.12;
    const double time_s = since_callout_s_ += kSample_s;
    return time_s < kLength_s ? 0.15 * sine_of(time_s / kLength_s / 2) * sine_of(1320 * time_s) : 0;
}

double Synth::impact_sample(double noise) {
    constexpr double kLongest_s = 4;
    const double time_s = since_impact_s_ += kSample_s;
    if (time_s > kLongest_s) impact_ = Impact::None;
    if (impact_ == Impact::None) return 0;
    const auto dying = [&](double life_s) { return std::exp(-time_s / life_s); };
    const double corner_hz = impact_ == Impact::Crash ? 90 + 2200 * dying(0.25) : 500;
    const double blast = blast_[1].pass(blast_[0].pass(noise, corner_hz), 2 * corner_hz);
    if (impact_ == Impact::Crash) {
        return 5 * blast * dying(0.6) + 0.6 * sine_of(42 * time_s) * dying(0.4) +
               0.1 * (sine_of(523 * time_s) + sine_of(1370 * time_s)) * dying(0.18);
    }
    // A thud through the legs, then two rising notes.
    const auto note = [&](double from_s, double pitch_hz) {
        const double age_s = std::max(time_s - from_s, 0.0);
        return 0.14 * sine_of(pitch_hz * age_s) * std::exp(-age_s / 0.3);
    };
    return 0.6 * sine_of(62 * time_s) * dying(0.11) + 2 * blast * dying(0.05) + note(0.35, 659) + note(0.52, 988);
}

void Synth::render(const Sounds& sounds, std::span<float> samples) {
    for (std::size_t lander = 0; lander < heard_.size(); ++lander) {
        if (sounds.impacts[lander] == heard_[lander] || sounds.impacts[lander] == Impact::None) continue;
        impact_ = sounds.impacts[lander];
        since_impact_s_ = 0;
    }
    heard_ = sounds.impacts;
    if (std::exchange(callout_, sounds.callout) != sounds.callout && callout_ != 0) since_callout_s_ = 0;
    for (float& sample : samples) {
        const double noise = random_.uniform(-1, 1);
        const double mix = engine_sample(sounds.engine, noise) + thruster_sample(sounds.thrusters, noise) +
                           warning_sample(sounds.warning) + callout_sample() + impact_sample(noise);
        volume_ = faded_toward(volume_, std::clamp(sounds.volume, 0.0, 1.0));
        // Squared, because the ear hears ratios.
        sample = static_cast<float>(kHeadroom * square(volume_) * std::tanh(mix));
    }
}

}  // namespace lander

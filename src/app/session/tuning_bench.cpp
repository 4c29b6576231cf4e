#include "app/session/tuning_bench.hpp"

#include "lander/sim/math.hpp"

namespace lander {

namespace {

double AttitudeAngles::*axis_of(const Kick& kick) {
    return kick.about_yaw ? &AttitudeAngles::yaw_rad : &AttitudeAngles::angle_rad;
}

}  // namespace

void TuningBench::kick(const Flight& flight, bool about_yaw) {
    constexpr std::size_t kKept = 4;
    if (is_kicking() || flight.ended()) return;
    kicks_.push_front({about_yaw, gains_.value_or(flight.scenario().attitude.gains), {}});
    if (kicks_.size() > kKept) kicks_.pop_back();
    kick_start_s_ = flight.state().time_s;
    kicked_from_rad_ = flight.command().desired.*axis_of(kicks_.front());
    dropped_ = false;
}

void TuningBench::cancel_kick() {
    if (!is_kicking()) return;
    kick_start_s_.reset();
    kicks_.pop_front();
    dropped_ = true;
}

void TuningBench::before_tick(Flight& flight) {
    constexpr double kSamplePeriod_s = 0.0199;
    constexpr double kSteadyShare = 0.05;
    Trim trim{gains_, {}};
    const double time_s = flight.state().time_s - kick_start_s_.value_or(0);
    if (time_s >= kKickTime_s) kick_start_s_.reset();
    if (is_kicking()) {
        Kick& kick = kicks_.front();
        const auto share_of = [&](const AttitudeAngles& angles) {
            return wrap_angle(angles.*axis_of(kick) - kicked_from_rad_) / radians(kKick_deg);
        };
        if (kick.response.empty() || time_s >= kick.response.back().x + kSamplePeriod_s) {
            kick.response.emplace_back(time_s, share_of(to_angles(flight.state().attitude)));
        }
        if (time_s > 0 && std::abs(share_of(flight.command().desired) - 1) > kSteadyShare) {
            cancel_kick();
        } else {
            trim.offset.*axis_of(kick) = radians(kKick_deg);
        }
    }
    flight.set_trim(trim);
}

}  // namespace lander

#include "app/session/tuning_bench.hpp"

#include "lander/sim/attitude_control.hpp"
#include "lander/sim/math.hpp"

namespace lander {
namespace {

constexpr std::size_t kKicksKept = 4;           // as many as the panel's chart can tell apart
constexpr double kKickSamplePeriod_s = 0.0199;  // 50 a second; a little short, so that rounding skips no tick
constexpr double kSteadyShare = 0.05;           // of the kick; a pilot whose own command moves further is turning

double AttitudeAngles::*axis_of(const Kick& kick) {
    return kick.about_yaw ? &AttitudeAngles::yaw_rad : &AttitudeAngles::angle_rad;
}

}  // namespace

void TuningBench::kick(const Flight& flight, bool about_yaw) {
    if (is_kicking() || flight.ended()) return;
    kicks_.push_front({about_yaw, gains_.value_or(flight.scenario().attitude.gains), {}});
    if (kicks_.size() > kKicksKept) kicks_.pop_back();
    kick_start_s_ = flight.state().time_s;
    kicked_from_rad_ = flight.command().desired.*axis_of(kicks_.front());
    state_ = KickState::Running;
}

void TuningBench::cancel_kick() {
    if (!is_kicking()) return;
    kicks_.pop_front();
    state_ = KickState::Dropped;
}

void TuningBench::sample(const Flight& flight) {
    constexpr double kKept_s = 30;
    constexpr double kPeriod_s = 0.0099;
    const double time_s = flight.state().time_s;
    if (flight.state().tick == 0) return samples_.clear();
    if (!samples_.empty() && time_s < samples_.back().time_s + kPeriod_s) return;
    const State seen = flight.believed_state();
    const Command& command = flight.command();
    samples_.push_back({time_s, -attitude_error_rad(seen.attitude, to_quaternion(command.desired)),
                        seen.body_rate_radps - glm::dvec3(0, 0, command.desired_roll_rate_radps)});
    while (samples_.front().time_s < time_s - kKept_s) samples_.pop_front();
}

PhasePath TuningBench::phase_path(const Flight& flight, bool about_yaw) const {
    const State& state = flight.state();
    PhasePath path{{{}}, about_yaw ? 1 : 2, std::nullopt, state.fuel_kg, state.actuation.thrust_n > 0};
    if (!flight.command().rcs) path.gains = gains_.value_or(flight.scenario().attitude.gains);
    if (state.tick == 0) return path;
    for (const Sample& each : samples_)
        path.pieces[0].emplace_back(degrees(each.error_rad[path.axis]), degrees(each.rate_radps[path.axis]));
    return path;
}

void TuningBench::before_tick(Flight& flight) {
    sample(flight);
    Trim trim{gains_, {}};
    const double time_s = flight.state().time_s - kick_start_s_;
    if (is_kicking() && time_s >= kKickTime_s) state_ = KickState::Idle;
    if (is_kicking()) {
        Kick& kick = kicks_.front();
        const auto share_of = [&](const AttitudeAngles& angles) {
            return wrap_angle(angles.*axis_of(kick) - kicked_from_rad_) / radians(kKick_deg);
        };
        if (kick.response.empty() || time_s >= kick.response.back().x + kKickSamplePeriod_s) {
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

#include "lander/app/tuning_bench.hpp"

#include "lander/sim/math.hpp"

namespace lander {

void TuningBench::kick(const Flight& flight, bool about_yaw) {
    constexpr std::size_t kKept = 4;
    if (is_kicking() || flight.ended()) return;
    kicked_from_ = flight.state();
    kicks_.push_front({about_yaw, gains_.value_or(flight.scenario().attitude.gains), {{0, 0}}});
    if (kicks_.size() > kKept) kicks_.pop_back();
}

void TuningBench::before_tick(Flight& flight) {
    constexpr double kSamplePeriod_s = 0.0199;
    Trim trim{gains_, {}};
    if (kicked_from_ && flight.state().time_s - kicked_from_->time_s >= kKickTime_s) cancel_kick();
    if (kicked_from_) {
        Kick& kick = kicks_.front();
        const auto axis = kick.about_yaw ? &AttitudeAngles::yaw_rad : &AttitudeAngles::angle_rad;
        trim.offset.*axis = radians(kKick_deg);
        const double time_s = flight.state().time_s - kicked_from_->time_s;
        const double turned_rad =
            wrap_angle(to_angles(flight.state().attitude).*axis - to_angles(kicked_from_->attitude).*axis);
        if (time_s >= kick.response.back().x + kSamplePeriod_s)
            kick.response.emplace_back(time_s, turned_rad / radians(kKick_deg));
    }
    flight.set_trim(trim);
}

}  // namespace lander

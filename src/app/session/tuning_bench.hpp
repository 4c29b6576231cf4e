// Tuning by hand in flight: gains that act at once, and kicks whose responses are kept. No window and no OpenGL.
#pragma once

#include <deque>

#include "lander/analysis/phase_plane_chart.hpp"
#include "lander/analysis/step_response.hpp"
#include "lander/flight/flight.hpp"

namespace lander {

struct Kick {
    bool about_yaw = false;  ///< Or else roll.
    PdGains gains;
    Line response;  ///< Seconds since the kick, and the share of it made.
};

class TuningBench {
public:
    // A larger kick would hold the thrusters at their limit for longer, which hides the gains.
    static constexpr double kKick_deg = 5;
    static constexpr double kKickTime_s = 4;

    /// None until they have been tuned.
    const std::optional<PdGains>& gains() const { return gains_; }
    void set_gains(const PdGains& gains) { gains_ = gains; }

    /// Steps the commanded attitude for a few seconds, then steps it back.
    /// It is dropped if the pilot turns meanwhile, which would spoil its figures.
    void kick(const Flight& flight, bool about_yaw);
    bool is_kicking() const { return state_ == KickState::Running; }
    void cancel_kick();
    bool was_last_kick_dropped() const { return state_ == KickState::Dropped; }
    /// The last few, newest first.
    const std::deque<Kick>& kicks() const { return kicks_; }

    /// The last half minute about yaw, or else roll, as the attitude law saw it.
    PhasePath phase_path(const Flight& flight, bool about_yaw) const;

    void before_tick(Flight& flight);

private:
    enum class KickState { Idle, Running, Dropped };

    struct Sample {
        double time_s = 0;
        glm::dvec3 error_rad{0};
        glm::dvec3 rate_radps{0};
    };

    void sample(const Flight& flight);

    std::deque<Sample> samples_;
    std::optional<PdGains> gains_;
    KickState state_ = KickState::Idle;
    double kick_start_s_ = 0;
    double kicked_from_rad_ = 0;  ///< The pilot's own command.
    std::deque<Kick> kicks_;
};

}  // namespace lander

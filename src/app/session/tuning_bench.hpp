// Tuning by hand in flight: gains that act at once, and kicks whose responses are kept. No window and no OpenGL.
#pragma once

#include <deque>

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
    static constexpr double kKick_deg = 5;
    static constexpr double kKickTime_s = 4;

    /// None until they have been tuned.
    const std::optional<PdGains>& gains() const { return gains_; }
    void set_gains(const PdGains& gains) { gains_ = gains; }

    /// Steps the commanded attitude for a few seconds, then steps it back.
    /// It is dropped if the pilot turns meanwhile, which would spoil its figures.
    void kick(const Flight& flight, bool about_yaw);
    bool is_kicking() const { return kick_start_s_.has_value(); }
    void cancel_kick();
    bool was_last_kick_dropped() const { return dropped_; }
    /// The last few, newest first.
    const std::deque<Kick>& kicks() const { return kicks_; }

    void before_tick(Flight& flight);

private:
    std::optional<PdGains> gains_;
    std::optional<double> kick_start_s_;
    double kicked_from_rad_ = 0;  ///< The pilot's own command.
    bool dropped_ = false;
    std::deque<Kick> kicks_;
};

}  // namespace lander

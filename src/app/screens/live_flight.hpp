// One lander being flown: what a free flight, a mission and an arcade game have in common.
#pragma once

#include <memory>

#include "app/screens/screen.hpp"

namespace lander {

class LiveFlight {
public:
    LiveFlight(Host& host, std::unique_ptr<Session> session, FlightMode mode);
    LiveFlight(const LiveFlight&) = delete;
    LiveFlight& operator=(const LiveFlight&) = delete;
    ~LiveFlight() { session_->stop(); }

    Session& session() { return *session_; }
    const Session& session() const { return *session_; }
    const Flight& flight() const { return session_->flight(); }
    FlightProgress& progress() { return progress_; }
    const FlightProgress& progress() const { return progress_; }
    const HelpUsed& help_used() const { return help_used_; }

    /// True if the action was one of these: to start, to pause, or to choose a pad.
    bool take(Action action);
    /// True in the frame in which the flight ends.
    bool update(const Intent& intent, double elapsed_s, bool frozen);
    /// Call it once the session has begun another flight.
    void begin_again();

    /// With its assists. `hint` is the line of keys to show while it is neither under its card nor paused.
    FlightView view(const std::string& hint) const;
    /// The throttle and the turn.
    std::vector<Hint> control_hints() const;

private:
    const Assists& assists() const { return host_.profile().preferences().assists; }
    void fly(const Intent& intent, double elapsed_s);
    void step_pad(int step);

    Host& host_;
    std::unique_ptr<Session> session_;
    FlightProgress progress_;
    HelpUsed help_used_;
    std::optional<std::string_view> warp_note_;
    ReachWatcher reach_;
};

}  // namespace lander

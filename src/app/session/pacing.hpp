// How much of a flight is ticked in each frame. None of it changes what a tick does.
#pragma once

#include <functional>
#include <limits>
#include <string_view>

namespace lander {

class Flight;
struct PilotStatus;

/// A longer frame was a stall. Less would slow the flight on a slow renderer; more would let it jump further unseen.
inline constexpr double kLongestFrame_s = 0.15;

class Pacer {
public:
    /// Ticks for `wall_s` of the wall clock, at `speed` simulated seconds to each, or until `tick` returns false.
    /// What is then left, up to one frame's worth, is ticked in the next call. Time that is lost to a stall, or that
    /// the machine cannot keep up with, is dropped and never made up.
    void advance(double wall_s, double speed, double step_s, const std::function<bool()>& tick);

    /// How far the clock is through the last tick.
    double share() const { return share_; }
    double wall_s() const { return wall_s_; }
    /// As achieved in the last frame.
    double speed() const { return speed_; }

private:
    double owed_s_ = 0;  ///< Simulated time that has not been ticked yet.
    double share_ = 0;
    double wall_s_ = 0;
    double speed_ = 1;
};

/// Simulated seconds until the things that should be seen at life speed.
struct Outlook {
    double ground_s = std::numeric_limits<double>::infinity();
    double burn_s = std::numeric_limits<double>::infinity();  ///< A coasting autopilot's next.
    double target_s = std::numeric_limits<double>::infinity();
    double periapsis_s = std::numeric_limits<double>::infinity();  ///< Until it, or since.
};

/// `status` is the pilot's, or the flight director's, whose planned burns count too. Nothing is ahead of a flight that
/// has ended.
Outlook outlook_of(const Flight& flight, const PilotStatus& status);

struct Warp {
    double factor = 1;
    std::string_view held_back_by{};
};

/// The speed-up while the warp key is held, on top of `turbo`. It is in proportion to the view's radius, and falls to
/// 1 two seconds before the ground, a burn or the target. Through periapsis it slows to 5.
Warp time_warp(double view_radius_m, const Outlook& outlook, double turbo);

}  // namespace lander

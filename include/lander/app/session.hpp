// A person's time at the controls: one flight after another, paced by the wall clock. No window and no OpenGL.
#pragma once

#include <functional>
#include <memory>

#include "lander/app/flight_view.hpp"
#include "lander/app/input.hpp"
#include "lander/app/tuning_bench.hpp"
#include "lander/io/setting.hpp"

namespace lander {

inline constexpr double kLongestFrame_s = 0.15;  // a longer one was a stall

struct SessionOptions {
    Settings settings;
    Logging logging;
    std::function<void(const Flight&)> on_end;  ///< For each flight that began.
};

class Session {
public:
    /// Unless the settings say otherwise, a person flies, with no time limit and a fresh seed. Throws InputError.
    explicit Session(SessionOptions options);
    /// From a scenario that is already resolved. A person takes over with the throttle and angle of `inherited`.
    Session(SessionOptions options, Scenario scenario, const Command& inherited);

    /// Flies for `wall_s` of the wall clock, at `speed` simulated seconds to each. Time that is lost to a stall, or
    /// that the machine cannot keep up with, is dropped and never made up.
    void advance(const Intent& intent, double wall_s, double speed);
    /// For a frame in which the flight stands still.
    void idle() { flight_->idle(); }

    /// Controls that are being held just now do not count as taking over.
    void engage(std::string_view autopilot, const Intent& intent);
    void restart();
    void new_terrain();
    void stop();

    /// Tuned gains last through restarts.
    TuningBench& bench() { return bench_; }

    const Flight& flight() const { return *flight_; }
    FlightView view() const;

private:
    Scenario load(const Settings& settings) const;
    std::unique_ptr<Pilot> manual_pilot(const Command& inherited) const;
    void take_controls(const Intent& intent);

    SessionOptions options_;
    Scenario scenario_;
    Command inherited_;
    TuningBench bench_;
    std::shared_ptr<Controls> controls_ = std::make_shared<Controls>();
    std::unique_ptr<Flight> flight_;
    std::unique_ptr<FlightWatcher> watcher_;
    unsigned still_held_ = 0;
    double owed_s_ = 0;  ///< Simulated time that has not been ticked yet.
    double wall_s_ = 0;
    double since_end_s_ = 0;
    double speed_ = 1;
};

/// The speed-up while the warp key is held: greater the wider the view, and none just before the ground.
double time_warp(const Scene& scene, double view_radius_m);

}  // namespace lander

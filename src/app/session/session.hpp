// A person's time at the controls: one flight after another, paced by the wall clock. No window and no OpenGL.
#pragma once

#include <functional>
#include <memory>

#include "app/input/input.hpp"
#include "app/session/pacing.hpp"
#include "app/session/playback.hpp"
#include "app/session/tuning_bench.hpp"
#include "app/view/flight_view.hpp"
#include "lander/io/setting.hpp"

namespace lander {

struct SessionOptions {
    Settings settings;
    Logging logging;
    std::function<void(const Flight&)> on_end;  ///< For each flight that began.
    /// The user's own pilot. When it is set, every flight starts with it.
    PilotMaker make_own_pilot{};
};

/// Short enough to read off the screen and type.
std::int64_t fresh_seed();
inline constexpr std::int64_t kHighestFreshSeed = 999'999;

/// The settings, after defaults that suit the window: a person flies, over a fresh seed.
Settings with_window_defaults(Settings settings);
/// A person's flight has no time limit unless the settings give one. Throws InputError.
Scenario load_for_window(const Settings& settings, const Warn& warn);
/// The same settings over a fresh random terrain. They are changed to those that it was loaded from.
Scenario load_new_terrain(Settings& settings, const Warn& warn);

class Session {
public:
    /// Unless the settings say otherwise, a person flies, with no time limit and a fresh seed. Throws InputError.
    explicit Session(SessionOptions options);
    /// From a scenario that is already resolved. A person takes over with the throttle and angle of its command.
    Session(SessionOptions options, Takeover takeover);

    /// Flies for `wall_s` of the wall clock, at `speed` simulated seconds to each. See Pacer.
    void advance(const Intent& intent, double wall_s, double speed);
    /// For a frame in which the flight stands still.
    void idle() { flight_->idle(); }

    /// Controls that are being held just now do not count as taking over.
    void engage(std::string_view name, const Intent& intent);
    /// For the rest of this flight: the pad that is marked, and that an autopilot makes for.
    void choose_pad(int pad);
    std::optional<int> chosen_pad() const { return chosen_pad_; }
    /// From the next tick, with its size from `sizes`. A flight has at most one fault of each kind.
    void set_off(FaultEvent::Kind kind, const Faults& sizes);
    bool redesignate(int clicks) { return flight_->redesignate(clicks); }
    /// Leaves the descent stage behind, if there is one.
    void stage();
    void restart();
    /// Flies from another start, such as a moment of the last flight. A restart still goes back to the session's own
    /// start.
    void fly_on(const Takeover& takeover);
    void new_terrain();
    void stop();

    /// Call it every frame.
    void set_director(bool is_wanted) { watcher_->direct(*flight_, is_wanted, chosen_pad_); }
    Outlook outlook() const { return outlook_of(*flight_, watcher_->status(*flight_)); }

    /// Tuned gains last through restarts.
    TuningBench& bench() { return bench_; }
    const TuningBench& bench() const { return bench_; }

    const Flight& flight() const { return *flight_; }
    const Settings& settings() const { return options_.settings; }
    /// With the seed and the terrain as they are now. None for a flight that was taken over.
    const std::optional<Settings>& loaded_settings() const { return loaded_settings_; }
    FlightView view() const;

private:
    std::unique_ptr<Pilot> first_pilot() const;
    std::unique_ptr<Pilot> manual_pilot(const Scenario& scenario, const Command& inherited) const;
    void begin(const Scenario& scenario, std::unique_ptr<Pilot> pilot);
    std::unique_ptr<Pilot> autopilot(std::string_view name) const;
    void take_controls(const Intent& intent);

    SessionOptions options_;
    std::optional<Settings> loaded_settings_;
    Scenario scenario_;
    Command inherited_;
    TuningBench bench_;
    std::shared_ptr<Controls> controls_ = std::make_shared<Controls>();
    std::unique_ptr<Flight> flight_;
    std::unique_ptr<FlightWatcher> watcher_;
    std::optional<int> chosen_pad_;
    unsigned still_held_ = 0;  ///< The controls that have been held ever since the pilot took over.
    Clicker site_clicker_;
    Pacer pacer_;
    double since_end_s_ = 0;
};

}  // namespace lander

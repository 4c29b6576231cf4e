// Whoever flies the lander: a person, an autopilot or a recording.
#pragma once

#include <array>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lander/sim/state.hpp"

namespace lander {

/// The values are the codes in telemetry's `phase` column, so new phases go at the end.
enum class Phase {
    Manual,
    Off,
    Turn,
    Brake,
    Straighten,
    Fall,
    Vertical,
    Hop,
    Steady,
    Hold,
    Flare,
    Coast,
    Burn,
    Approach,
    External
};

inline constexpr std::array<std::string_view, 15> kPhaseNames{"manual", "off",      "turn", "brake",    "straighten",
                                                              "fall",   "vertical", "hop",  "steady",   "hold",
                                                              "flare",  "coast",    "burn", "approach", "external"};

/// In a log, the codes after these are the phases that its pilot named itself. Its record has their names.
inline bool is_built_in(Phase phase) {
    return static_cast<std::size_t>(phase) < kPhaseNames.size();
}

inline std::string_view name_of(Phase phase) {
    return kPhaseNames[static_cast<std::size_t>(is_built_in(phase) ? phase : Phase::External)];
}

/// A finished search for a constant throttle.
struct ThrottleSearch {
    struct Trial {
        double throttle = 0;
        double miss = 0;
    };
    Phase phase = Phase::Vertical;  ///< Brake misses by metres, Vertical by metres a second.
    double time_s = 0;
    std::vector<Trial> trials;  ///< In the order tried.
    Trial best;
    std::function<double(double)> miss_at;  ///< The objective, for drawing it.
};

struct LandingPlan;
struct Navigation;

inline constexpr std::size_t kLongestPhaseName_bytes = 32;
inline constexpr std::size_t kMostSignals = 48;

struct PilotStatus {
    Phase phase = Phase::External;
    std::optional<int> target_pad;
    std::optional<double> ignition_s;              ///< The flight time of its next burn, while it coasts and knows it.
    std::string trouble;                           ///< Why it does not expect to land; empty when it does.
    std::shared_ptr<const ThrottleSearch> search;  ///< The latest one flown.
    std::shared_ptr<const LandingPlan> plan;       ///< The one being flown.
    std::optional<int> diverted_from;              ///< The pad that it was asked for, when that is out of reach.
    std::string phase_name{};                      ///< A phase of its own, in place of `phase`.
    /// Figures to log: "t_go" becomes the column pilot_t_go. A name has letters, digits and _.
    std::map<std::string, double> signals{};
    std::optional<double> site_x_m{};  ///< Where it is making for, if that can be moved off a pad.
};

class Pilot {
public:
    Pilot() = default;
    Pilot(const Pilot&) = delete;
    Pilot& operator=(const Pilot&) = delete;
    virtual ~Pilot() = default;

    virtual std::string_view name() const = 0;

    /// Called once a tick. The first call may come in mid-flight, in any state.
    virtual Command command(const State& seen) = 0;

    /// With inertial sensors, this is called before each `command` with the raw readings and the navigator's sigmas.
    virtual void sense(const Navigation& /*navigation*/) {}

    /// Called once the descent stage has been left behind, with the briefing for the ascent stage.
    virtual void restage(const Scenario& /*briefing*/) {}

    /// Moves the site that it is making for by so many clicks, further if positive. False if it cannot just now.
    virtual bool redesignate(int /*clicks*/) { return false; }

    /// Asks for another pad in flight. False from a pilot that cannot be asked.
    virtual bool retarget(int /*pad*/) { return false; }

    /// The command that started it, if it is another program.
    virtual std::string program() const { return {}; }

    const PilotStatus& status() const { return status_; }

protected:
    PilotStatus status_;
};

/// Makes a pilot for one flight. The library always gives it a briefing, and never the scenario's errors.
using PilotMaker = std::function<std::unique_ptr<Pilot>(const Scenario&)>;

}  // namespace lander

// What is shown of a flight at one moment, whoever is flying or replaying it.
#pragma once

#include <string>

#include "app/sound/synth.hpp"
#include "app/view/flight_director.hpp"
#include "app/view/pad_reach.hpp"
#include "lander/flight/flight.hpp"
#include "render/scene.hpp"

namespace lander {

enum class Tone { Plain, Good, Caution, Danger, Accent };

/// A short readout on the HUD.
struct Lamp {
    std::string text;
    Tone tone = Tone::Plain;
};

/// A sign that the HUD draws over a place in the flight plane.
struct WorldMark {
    enum class Shape { Cross, Bar, Ring };
    glm::dvec2 position_m{0};  ///< As scene_position_m or Scene::pad_m give it.
    std::string label;
    Tone tone = Tone::Plain;
    Shape shape = Shape::Ring;
};

/// A line of a panel of figures.
struct Readout {
    std::string name;
    std::string value;
    Tone tone = Tone::Plain;
};

struct FlightView {
    Scene scene;
    std::string pilot;
    std::string phase;  ///< In the window's words, or the pilot's own.
    std::string trouble;
    Command command;
    std::optional<Summary> summary;  ///< Once the flight has ended.
    double wall_s = 0;
    double speed = 1;  ///< Simulated seconds per wall second.
    bool paused = false;
    int countdown = 0;  ///< Its present number, or 0 for none.
    bool shows_hud = true;
    std::string title;                 ///< Of a mission or a game, in place of the terrain's name.
    std::string hint;                  ///< A line of keys.
    std::vector<std::string> verdict;  ///< For a screen that has no debrief.
    std::string notice;
    std::string caption;                        ///< A mission's text, for a flight that had no start card.
    std::optional<std::string_view> warp_note;  ///< While the warp key is held: what holds it back, if anything.
    std::optional<double> held_rate_mps;
    std::optional<Command> directed;  ///< What the flight director asks for.
    std::vector<Lamp> lamps;
    std::vector<WorldMark> marks;
    std::vector<Readout> readouts;      ///< Of the plan being flown.
    std::vector<Readout> lab_readouts;  ///< Of the navigator, the thrusters and the pilot's signals.
    std::optional<glm::dvec2> site_m;   ///< Where Apollo's guidance is making for, in the scene.
    std::optional<State> believed;  ///< The inertial navigator's estimate, or after the end, the state at that instant.
    std::vector<PadReach> reach;
    Lamp cue;  ///< Beside the lander, where the eye is.
    Warning warning = Warning::None;
    std::string player;                       ///< Who flies it, in a two-player game.
    std::shared_ptr<const FlightView> rival;  ///< The second player's.

    /// What the instruments and the assists go by. The picture shows the truth.
    const State& known_state() const { return believed ? *believed : scene.state; }
};

/// Shows what follows the end of a flight. It works that out once.
class EndingView {
public:
    /// The view's scene must have the last state, and the time since.
    void show_in(FlightView& view, bool has_crashed) const;

private:
    mutable std::vector<State> aftermath_;
};

/// Ticks a flight, and remembers what it takes to draw it.
class FlightWatcher {
public:
    explicit FlightWatcher(const Flight& flight) : previous_(flight.state()) {}

    /// Switches the flight director on or off, and sends it to a pad. It runs only while a person flies.
    void direct(const Flight& flight, bool is_wanted, std::optional<int> pad);
    /// The director's while there is one, and otherwise the pilot's.
    const PilotStatus& status(const Flight& flight) const;

    void tick(Flight& flight);
    /// For a flight that something else ticks.
    void before_tick(const Flight& flight);
    /// `share` of the way through the last tick.
    FlightView view(const Flight& flight, double share, double since_end_s) const;

private:
    State previous_;
    Trail trail_;
    std::optional<FlightDirector> director_;
    std::pair<bool, bool>
        directed_changes_;  ///< Whether it had lost thrust, and had staged, when the director was made.
    EndingView ending_;
};

/// Where a person is probably heading: the pad nearest to where the lander would stop.
std::optional<int> likely_pad(const Scenario& scenario, const State& state, std::optional<int> taken = {});

}  // namespace lander

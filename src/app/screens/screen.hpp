// What fills the window: a flight being flown, two of them, or one being replayed.
#pragma once

#include <memory>

#include "app/panels/help.hpp"
#include "app/panels/panel_report.hpp"
#include "app/screens/flight_mode.hpp"
#include "app/session/profile.hpp"
#include "app/session/session.hpp"

namespace lander {

class Screen;

/// What would begin a game again, over the same ground.
struct GameStart {
    Settings settings;
    std::vector<std::string> players{};
    std::optional<std::int64_t> arcade_seed{};
};

/// What the game does for the screen and the menu that it shows.
class Host {
public:
    virtual ~Host() = default;
    virtual void notify(const std::string& message) = 0;
    /// Moves the camera to a new flight at once. Drawing it may take a moment, which is not flown.
    virtual void cut() = 0;
    /// From the next frame on. It closes the menu.
    virtual void show(std::unique_ptr<Screen> screen) = 0;
    /// The same, but the present screen stays beneath it, and comes back when it is closed.
    virtual void show_over(std::unique_ptr<Screen> screen) = 0;
    virtual bool has_screen_beneath() const = 0;
    /// Closes the menu, and ends a pause.
    virtual void resume() = 0;
    /// As if its key were pressed in the next frame.
    virtual void request(Action action) = 0;
    /// So that a mouse that is flying does not take the controls straight back from an autopilot.
    virtual void release_mouse() = 0;
    virtual Profile& profile() = 0;
    virtual const InputMapper& input() const = 0;
    virtual Hints hints() const = 0;
    /// What every flight is started with; it has no settings.
    virtual const SessionOptions& session_options() const = 0;
    virtual double turbo() const = 0;
    virtual double view_radius_m() const = 0;
    virtual bool is_fullscreen() const = 0;
    virtual bool can_quit() const = 0;
    /// Hands over files that the user asked for, and says where the first one is. Any that is missing is left out.
    virtual std::string deliver(const std::vector<Path>& files) = 0;
    /// The command line's, until one is chosen in the settings. None suits the renderer.
    virtual std::optional<Quality> quality() const = 0;
    virtual void set_quality(std::optional<Quality> quality) = 0;
};

/// In each frame the game calls take_report, act and update, which change it; then view and draw_panels, which do not.
class Screen {
public:
    virtual ~Screen() = default;
    /// What draw_panels last reported. The game deals with its action.
    virtual void take_report(const PanelReport& report) = 0;
    /// What it throws is shown as a notice.
    virtual void act(Action action, const Intent& intent) = 0;
    /// `frozen` while the help or the menu is up, or the window is hidden.
    virtual void update(const Intent& intent, double elapsed_s, bool frozen) = 0;
    virtual FlightView view() const = 0;
    virtual void draw_panels(const Canvas& canvas, PanelReport& report) const = 0;
    virtual Help help(const Hints& hints) const = 0;
    /// Once the flight on show has ended.
    virtual std::optional<Summary> ending() const = 0;
    /// A card, a panel or a pause, which close() would take away.
    virtual bool has_something_open() const { return false; }
    virtual void close() {}
    /// Ends a pause.
    virtual void resume() {}
    virtual bool has_two_players() const { return false; }
    /// It is only the picture behind the title.
    virtual bool is_backdrop() const { return false; }
    /// The player has clicked on a pad.
    virtual void choose_pad(int /*pad*/) {}
    virtual std::optional<GameStart> start() const { return std::nullopt; }
};

/// `mode` is Waiting, Countdown or Flying. Throws InputError for a faulty mission.
std::unique_ptr<Screen> make_flight_screen(Host& host, std::unique_ptr<Session> session, FlightMode mode);
/// Shows a new flight, by default under its start card. Throws InputError.
void start_flight(Host& host, Settings settings, FlightMode mode = FlightMode::Waiting);

/// An autopilot's landing, with no instruments and no log.
std::unique_ptr<Screen> make_title_screen();

/// `mode` is Waiting or Countdown.
std::unique_ptr<Screen> make_arcade_screen(Host& host, std::int64_t seed, FlightMode mode);

/// The flight must have its record. Throws InputError if the log cannot be shown.
std::unique_ptr<Screen> make_replay_screen(Host& host, StoredFlight flight);

/// Each player is one of player_names(), and `mode` is Waiting or Flying. Throws InputError.
std::unique_ptr<Screen> make_duel_screen(Host& host, Settings settings, std::array<std::string, 2> players,
                                         FlightMode mode);

/// A new path under telemetry/`folder`/, named after a time.
Path new_output_path(const char* folder, const std::string& time_utc, const std::vector<std::string>& extensions);

/// To telemetry/reports/. Returns the page's path.
Path report_on(const StoredFlight& flight);

}  // namespace lander

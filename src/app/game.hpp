// The whole game: its screen, menu, help and settings. It changes in update(), and drawing only reads it.
#pragma once

#include <limits>
#include <utility>

#include "app/display.hpp"
#include "app/menu/menu.hpp"
#include "app/notices.hpp"
#include "app/screens/screen.hpp"

namespace lander {

/// Where things were in a picture, so that a click can be placed in it.
struct FrameLayout {
    std::optional<Viewpoint> seen;
    Point canvas_size{0};
    Box map{};
    Box menu_button{};  ///< In shares of the window, as the cursor is.
};

/// What drawing a frame found out. The next update acts on it.
struct FrameReport {
    FrameLayout layout;
    Box menu_rows{};  ///< In shares of the window.
    PanelReport panels;
};

class Game final : public Host {
public:
    /// What lies over the screen. The menu may be opened over the help, and both hold the flight still.
    enum class Overlay { None, Title, Help, Menu };

    /// Opens on the session's flight, on what `options` ask for, or on `replay`, which must have its record. Throws
    /// InputError.
    Game(SessionOptions session, WindowOptions options, UserFolders folders, std::optional<StoredFlight> replay = {});
    Game(const Game&) = delete;
    Game& operator=(const Game&) = delete;
    ~Game() override;

    /// Needs no window and no OpenGL.
    void update(RawInput raw, double elapsed_s, bool hidden = false);
    /// Flies what the last update could not, because the pilot had not answered yet.
    void catch_up() { screen_->update(held_, 0, was_frozen_); }
    FlightView view() const;
    Sounds sounds(const FlightView& view) const;
    /// The panels, the help or the menu, over the HUD.
    FrameReport draw_overlay(const Canvas& canvas, const FlightView& view) const;
    void queue(const FrameReport& report) { report_ = report; }

    Overlay overlay() const;
    Cameras& cameras() { return cameras_; }
    const Menu& menu() const { return menu_; }
    /// Aborted once the user quits, or the flight's outcome if the window is to close with it.
    std::optional<Summary> ending() const;
    std::optional<GameStart> start() const { return screen_->start(); }
    /// Flights that begin from now on start with it. An empty one is none.
    void set_own_pilot(PilotMaker make) { session_.make_own_pilot = std::move(make); }
    bool take_screenshot_request() { return std::exchange(wants_screenshot_, false); }
    /// Shows what is thrown as a notice, so that a file that cannot be read or written ends no flight.
    void showing_failure(const std::function<void()>& attempt);

    void notify(const std::string& message) override { notices_.add(message); }
    void cut() override;
    void show(std::unique_ptr<Screen> screen) override;
    void show_over(std::unique_ptr<Screen> screen) override;
    bool has_screen_beneath() const override { return screen_beneath_ != nullptr; }
    void resume() override;
    void request(Action action) override { requested_ = action; }
    void release_mouse() override { input_.release_mouse(); }
    Profile& profile() override { return profile_; }
    const InputMapper& input() const override { return input_; }
    Hints hints() const override { return {profile_.preferences().input.bindings, input_.device(), input_.layout()}; }
    const SessionOptions& session_options() const override { return session_; }
    double turbo() const override { return options_.turbo; }
    double view_radius_m() const override { return cameras_.each[0].view_radius_m(); }
    bool is_fullscreen() const override { return fullscreen_; }
    bool can_quit() const override { return options_.can_quit; }
    std::string deliver(const std::vector<Path>& files) override;
    std::optional<Quality> quality() const override { return quality_; }
    void set_quality(std::optional<Quality> quality) override { profile_.preferences().quality = quality_ = quality; }

private:
    SessionOptions with_notices(SessionOptions session);
    std::unique_ptr<Screen> first_screen(std::optional<StoredFlight> replay);
    void take_report();
    int open_count() const;
    void go_back(const RawInput& raw, Intent& intent);
    Intent read_intent(RawInput& raw, double elapsed_s);
    void act(Action action, const Intent& intent);
    void toggle(bool& flag, const std::string& name);
    void open_menu();
    void show_next_screen();
    void choose_pad_at(const glm::dvec2& cursor);

    WindowOptions options_;
    Notices notices_;
    SessionOptions session_;
    Profile profile_;
    InputMapper input_;
    Cameras cameras_;
    Menu menu_;
    std::optional<Action> requested_;
    std::optional<FrameReport> report_;
    FrameLayout layout_;  ///< Of the last picture.
    std::optional<glm::dvec2> cursor_;
    Intent held_;  ///< What was still being asked at the end of the last update.
    int cutting_frames_;
    double since_closing_s_ = std::numeric_limits<double>::infinity();
    bool help_is_open_ = false;
    bool fullscreen_;
    std::optional<Quality> quality_;
    bool was_frozen_ = true;  ///< In the last update.
    bool wants_screenshot_ = false;
    bool wants_to_quit_ = false;
    // Last, because a screen uses the rest as it ends.
    std::unique_ptr<Screen> screen_;
    std::unique_ptr<Screen> screen_beneath_;
    std::unique_ptr<Screen> next_screen_;
    bool next_goes_over_ = false;
    bool goes_back_to_menu_ = false;  ///< When the screen on top is closed.
};

}  // namespace lander

// The whole game from one frame's input to the next: its screen, menu, help and settings. No window and no OpenGL.
#pragma once

#include <utility>

#include "app/display.hpp"
#include "app/menu/menu.hpp"
#include "app/screens/screen.hpp"

namespace lander {

class Game final : public Host {
public:
    /// Opens on the session's flight, or on `replay`, which must have its record. Throws InputError.
    Game(SessionOptions session, WindowOptions options, UserFolders folders, std::optional<StoredFlight> replay = {});
    Game(const Game&) = delete;
    Game& operator=(const Game&) = delete;
    ~Game() override;

    void update(RawInput raw, double elapsed_s, bool hidden = false);
    FlightView view() const;
    /// The panels, the help or the menu, over the HUD.
    void draw_overlay(const Canvas& canvas, const FlightView& view);
    /// What the last frame showed, so that a click can be placed in it.
    void set_viewpoint(const Viewpoint& seen) { seen_ = seen; }
    Sounds sounds(const FlightView& view);

    Cameras& cameras() { return cameras_; }
    Menu& menu() { return menu_; }
    /// Aborted once the user quits, or the flight's outcome if the window is to close with it.
    std::optional<Outcome> ending() const;
    bool take_screenshot_request() { return std::exchange(wants_screenshot_, false); }
    /// A file that cannot be read or written ends no flight: what is thrown is shown.
    void showing_failure(const std::function<void()>& attempt);

    void notify(const std::string& message) override;
    void cut() override;
    void show(std::unique_ptr<Screen> screen) override { next_screen_ = std::move(screen); }
    void request(Action action) override { requested_ = action; }
    void release_mouse() override { input_.release_mouse(); }
    Profile& profile() override { return profile_; }
    const InputMapper& input() const override { return input_; }
    Hints hints() const override { return {profile_.preferences().input.bindings, input_.device()}; }
    const SessionOptions& session_options() const override { return session_; }
    double turbo() const override { return options_.turbo; }
    double view_radius_m() const override { return cameras_.each[0].view_radius_m(); }
    bool is_fullscreen() const override { return fullscreen_; }

private:
    SessionOptions with_notices(SessionOptions session);
    Intent read_intent(RawInput& raw, double elapsed_s);
    void act(Action action, const Intent& intent);
    void toggle(bool& flag, const std::string& name);
    void open_menu();

    WindowOptions options_;
    std::string notice_;
    double notice_left_s_ = 0;
    bool notice_is_new_ = false;
    SessionOptions session_;
    Profile profile_;
    InputMapper input_;
    Cameras cameras_;
    Menu menu_;
    std::optional<Action> requested_;
    std::optional<glm::dvec2> cursor_;
    std::optional<glm::dvec2> click_;
    std::optional<Viewpoint> seen_;
    Box menu_button_{{0, 0}, {0, 0}};  ///< As last drawn, in shares of the window.
    unsigned last_touched_ = 0;
    int cutting_frames_ = 0;
    bool help_;
    bool fullscreen_;
    bool frozen_ = true;
    bool wants_screenshot_ = false;
    bool quit_ = false;
    // Last, because a screen uses the rest as it ends.
    std::unique_ptr<Screen> screen_;
    std::unique_ptr<Screen> next_screen_;
};

}  // namespace lander

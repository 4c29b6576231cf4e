#include "app/game.hpp"

#include <algorithm>
#include <utility>

#include "app/hud/hud.hpp"
#include "app/menu/menu_pages.hpp"
#include "app/screens/dropped_file.hpp"
#include "lander/io/text.hpp"

namespace lander {
namespace {

constexpr double kNoticeTime_s = 6;
constexpr double kReadingTime_s = 0.05;  // more, for each letter
constexpr int kFramesToCut = 2;          // one to draw the new scene, and one whose elapsed time is that drawing's

bool works_under_menu(Action action) {
    return action == Action::Menu || action == Action::Restart || action == Action::Screenshot ||
           action == Action::Fullscreen || action == Action::Mute;
}

}  // namespace

Game::Game(SessionOptions session, WindowOptions options, UserFolders folders, std::optional<StoredFlight> replay)
    : options_(std::move(options)),
      session_(with_notices(std::move(session))),
      profile_(std::move(folders), session_.logging.warn),
      cameras_(options_.view.camera),
      cutting_frames_(kFramesToCut),
      help_(options_.start_with_help),
      fullscreen_(options_.fullscreen || profile_.preferences().fullscreen) {
    if (replay) {
        screen_ = make_replay_screen(*this, std::move(*replay));
    } else if (options_.players.size() == 2) {
        screen_ = make_duel_screen(*this, session_.settings, {options_.players[0], options_.players[1]}, false);
    } else {
        screen_ = make_flight_screen(*this, std::make_unique<Session>(session_), false);
    }
    check_camera(options_.view, *screen_->view().scene.scenario);
    session_.settings.clear();
}

Game::~Game() {
    profile_.save();
}

/// Warnings show in the window too.
SessionOptions Game::with_notices(SessionOptions session) {
    session.logging.warn = [this, warn = session.logging.warn](const std::string& message) {
        if (warn) warn(message);
        notify(message);
    };
    return session;
}

void Game::notify(const std::string& message) {
    constexpr std::size_t kLongestNotice_bytes = 600;
    // Those of one frame show together.
    const bool joins = std::exchange(notice_is_new_, true) && notice_.size() < kLongestNotice_bytes;
    notice_ = (joins ? notice_ + "\n" : "") + printable(message);
    notice_left_s_ = kNoticeTime_s + kReadingTime_s * static_cast<double>(notice_.size());
}

void Game::cut() {
    cameras_ = Cameras(cameras_.each[0].mode());
    cutting_frames_ = kFramesToCut;
    input_.release_mouse();
}

void Game::showing_failure(const std::function<void()>& attempt) {
    try {
        attempt();
    } catch (const std::exception& error) {
        notify(error.what());
    }
}

Intent Game::read_intent(RawInput& raw, double elapsed_s) {
    const bool had_menu = menu_.is_open();
    const bool on_button = !had_menu && raw.cursor && menu_button_.holds(*raw.cursor);
    raw.ui_has_mouse = raw.ui_has_mouse || on_button || had_menu;
    Intent intent = input_.read(raw, elapsed_s, profile_.preferences().input, screen_->has_two_players());
    bool menu_took_it = true;
    showing_failure([&] { menu_took_it = menu_.update(raw, elapsed_s); });
    if (had_menu) {
        std::erase_if(intent.actions, [&](Action action) { return menu_took_it || !works_under_menu(action); });
        intent.camera_turn_rad = {0, 0};
        intent.zoom_steps = 0;
    } else if (intent.unplugged) {
        open_menu();
        notify("The gamepad was unplugged, so the game is paused");
    } else if (on_button && intent.clicked) {
        intent.actions.push_back(Action::Menu);
    }
    intent.clicked = intent.clicked && !raw.ui_has_mouse;
    if (const std::optional<Action> action = std::exchange(requested_, std::nullopt)) intent.actions.push_back(*action);
    return intent;
}

void Game::update(RawInput raw, double elapsed_s, bool hidden) {
    notice_is_new_ = false;
    notice_left_s_ -= std::min(elapsed_s, kLongestFrame_s);
    cursor_ = raw.cursor;
    const Intent intent = read_intent(raw, elapsed_s);
    for (const Action action : intent.actions) showing_failure([&] { act(action, intent); });
    if (!raw.dropped_files.empty()) showing_failure([&] { open_dropped_file(*this, raw.dropped_files.front()); });
    const bool is_pointing = !menu_.is_open() && !help_ && !profile_.preferences().input.mouse_flying;
    click_ = intent.clicked && is_pointing ? raw.cursor : std::nullopt;
    if (next_screen_) {
        screen_ = std::move(next_screen_);
        if (menu_.is_open()) cut();
        menu_.close();
        help_ = false;
    }
    const unsigned newly_touched = intent.touched & ~std::exchange(last_touched_, intent.touched) & ~kMouseTouch;
    if (!menu_.is_open() && (newly_touched != 0 || intent.clicked)) help_ = false;
    for (Camera& camera : cameras_.each) {
        camera.drag(intent.camera_turn_rad);
        camera.zoom(intent.zoom_steps);
    }

    frozen_ = help_ || menu_.is_open() || hidden || cutting_frames_ > 0;
    screen_->update(intent, elapsed_s, frozen_);
    cutting_frames_ = std::max(cutting_frames_ - 1, 0);
    profile_.save();
}

void Game::toggle(bool& flag, const std::string& name) {
    flag = !flag;
    notify(name + (flag ? " is on" : " is off"));
    notice_left_s_ = 2;
}

void Game::open_menu() {
    open_main_page(*this, menu_, help_ && screen_->view().scene.state.tick == 0);
    input_.release_mouse();
}

void Game::act(Action action, const Intent& intent) {
    Preferences& chosen = profile_.preferences();
    switch (action) {
        case Action::Camera:
            for (Camera& camera : cameras_.each) camera.next_mode();
            return;
        case Action::Menu: return menu_.is_open() ? menu_.close() : open_menu();
        case Action::Help: help_ = !help_ || menu_.is_open(); return menu_.close();
        case Action::RateHold: return toggle(chosen.assists.rate_hold, "Descent-rate hold");
        case Action::LevelOut: return toggle(chosen.assists.level_out, "Level out");
        case Action::Mute: return toggle(chosen.muted, "Mute");
        case Action::Fullscreen: chosen.fullscreen = fullscreen_ = !fullscreen_; return;
        case Action::Screenshot: wants_screenshot_ = true; return;
        case Action::Quit: quit_ = true; return;
        default: break;
    }
    menu_.close();
    // The help is a pause, so the pause key only lifts it.
    if (!std::exchange(help_, false) || action != Action::Pause) screen_->act(action, intent);
}

FlightView Game::view() const {
    FlightView view = screen_->view();
    if (notice_left_s_ > 0) view.notice = notice_;
    if (help_ || menu_.is_open()) view.hint = view.caption = "";
    return view;
}

void Game::draw_overlay(const Canvas& canvas, const FlightView& view) {
    if (click_ && seen_) {
        const Pane pane{&view, *seen_, {{0, 0}, canvas.size()}};
        if (const std::optional<int> pad = pad_at(pane, map_box(canvas), Point(*click_) * canvas.size()))
            screen_->choose_pad(*pad);
    }
    const Box button = menu_button_box(canvas, view);
    menu_button_ = {button.min / canvas.size(), button.max / canvas.size()};
    const bool is_pointed_at = cursor_ && menu_button_.holds(*cursor_);
    if (menu_.is_open()) {
        menu_.draw(canvas, input_.device());
    } else {
        draw_menu_button(canvas, button, hints().name({Action::Menu}), is_pointed_at);
        if (input_.mouse_has_controls() && cursor_ && !help_ && !view.summary) draw_mouse_stick(canvas, *cursor_);
        help_ ? draw_help(canvas, screen_->help(), hints().bindings()) : screen_->draw_panels(canvas, view);
    }
    draw_notice(canvas.on_top(), view.notice);
}

Sounds Game::sounds(const FlightView& view) {
    Sounds heard = sounds_of(view, frozen_ || view.paused || view.scene.state.time_s == 0);
    heard.volume = profile_.preferences().muted ? 0 : profile_.preferences().volume;
    return heard;
}

std::optional<Outcome> Game::ending() const {
    if (quit_) return Outcome::Aborted;
    return options_.exit_on_end ? screen_->outcome() : std::nullopt;
}

}  // namespace lander

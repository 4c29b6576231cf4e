#include "app/game.hpp"

#include <algorithm>
#include <utility>

#include "app/hud/hud.hpp"
#include "app/menu/menu_pages.hpp"
#include "app/screens/dropped_file.hpp"

namespace lander {
namespace {

constexpr int kFramesToCut = 2;  // one to draw the new scene, and one whose elapsed time is that drawing's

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
      help_is_open_(options_.start_with_help),
      fullscreen_(options_.fullscreen || profile_.preferences().fullscreen) {
    if (replay) {
        screen_ = make_replay_screen(*this, std::move(*replay));
    } else if (options_.players.size() == 2) {
        screen_ =
            make_duel_screen(*this, session_.settings, {options_.players[0], options_.players[1]}, FlightMode::Flying);
    } else {
        screen_ = make_flight_screen(*this, std::make_unique<Session>(session_), FlightMode::Flying);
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
    const bool on_button = !had_menu && raw.cursor && layout_.menu_button.holds(*raw.cursor);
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

void Game::take_report() {
    const std::optional<FrameReport> report = std::exchange(report_, std::nullopt);
    if (!report) return;
    layout_ = report->layout;
    menu_.place_rows(report->menu_rows);
    screen_->take_report(report->panels);
    if (report->panels.action) request(*report->panels.action);
}

void Game::show_next_screen() {
    screen_ = std::move(next_screen_);
    if (menu_.is_open()) cut();
    menu_.close();
    help_is_open_ = false;
}

void Game::choose_pad_at(const glm::dvec2& cursor) {
    if (!layout_.seen) return;
    const FlightView shown = screen_->view();
    const Pane pane{&shown, *layout_.seen, {{0, 0}, layout_.canvas_size}};
    if (const std::optional<int> pad = pad_at(pane, layout_.map, Point(cursor) * layout_.canvas_size)) {
        screen_->choose_pad(*pad);
    }
}

void Game::update(RawInput raw, double elapsed_s, bool hidden) {
    notices_.begin_frame(elapsed_s);
    take_report();
    cursor_ = raw.cursor;
    const Intent intent = read_intent(raw, elapsed_s);
    for (const Action action : intent.actions) showing_failure([&] { act(action, intent); });
    if (!raw.dropped_files.empty()) showing_failure([&] { open_dropped_file(*this, raw.dropped_files.front()); });
    // Asked before the help closes, so that the click that closes it chooses no pad.
    const bool clicked_scene =
        intent.clicked && overlay() == Overlay::None && !profile_.preferences().input.mouse_flying;
    if (next_screen_) show_next_screen();
    const bool has_new_touch = intent.has_new_touch(std::exchange(last_touched_, intent.touched));
    if (has_new_touch && overlay() == Overlay::Help) help_is_open_ = false;
    for (Camera& camera : cameras_.each) {
        camera.drag(intent.camera_turn_rad);
        camera.zoom(intent.zoom_steps);
    }

    was_frozen_ = overlay() != Overlay::None || hidden || cutting_frames_ > 0;
    screen_->update(intent, elapsed_s, was_frozen_);
    cutting_frames_ = std::max(cutting_frames_ - 1, 0);
    if (clicked_scene && cursor_) choose_pad_at(*cursor_);
    if (menu_.is_open()) menu_.refresh();
    profile_.save();
}

Game::Overlay Game::overlay() const {
    if (menu_.is_open()) return Overlay::Menu;
    return help_is_open_ ? Overlay::Help : Overlay::None;
}

void Game::toggle(bool& flag, const std::string& name) {
    flag = !flag;
    notices_.add_brief(name + (flag ? " is on" : " is off"));
}

void Game::open_menu() {
    open_main_page(*this, menu_, help_is_open_ && screen_->view().scene.state.tick == 0);
    input_.release_mouse();
}

void Game::act(Action action, const Intent& intent) {
    Preferences& chosen = profile_.preferences();
    switch (action) {
        case Action::Camera:
            for (Camera& camera : cameras_.each) camera.next_mode();
            return;
        case Action::Menu: return menu_.is_open() ? menu_.close() : open_menu();
        case Action::Help: help_is_open_ = overlay() != Overlay::Help; return menu_.close();
        case Action::RateHold: return toggle(chosen.assists.rate_hold, "Descent-rate hold");
        case Action::LevelOut: return toggle(chosen.assists.level_out, "Level out");
        case Action::Mute: return toggle(chosen.muted, "Mute");
        case Action::Fullscreen: chosen.fullscreen = fullscreen_ = !fullscreen_; return;
        case Action::Screenshot: wants_screenshot_ = true; return;
        case Action::Quit: wants_to_quit_ = true; return;
        default: break;
    }
    menu_.close();
    // The help is a pause, so the pause key only lifts it.
    if (!std::exchange(help_is_open_, false) || action != Action::Pause) screen_->act(action, intent);
}

FlightView Game::view() const {
    FlightView view = screen_->view();
    view.notice = notices_.shown();
    if (overlay() != Overlay::None) view.hint = view.caption = "";
    return view;
}

FrameReport Game::draw_overlay(const Canvas& canvas, const FlightView& view) const {
    const Box button = menu_button_box(canvas, view);
    FrameReport report;
    report.layout = {std::nullopt, canvas.size(), map_box(canvas), canvas.in_shares(button)};
    if (overlay() != Overlay::Menu) {
        const bool is_pointed_at = cursor_ && report.layout.menu_button.holds(*cursor_);
        draw_menu_button(canvas, button, hints().name({Action::Menu}), is_pointed_at);
    }
    switch (overlay()) {
        case Overlay::Menu: report.menu_rows = menu_.draw(canvas, input_.device()); break;
        case Overlay::Help: draw_help(canvas, screen_->help(), hints().bindings()); break;
        case Overlay::None:
            if (input_.mouse_has_controls() && cursor_ && !view.summary) draw_mouse_stick(canvas, *cursor_);
            screen_->draw_panels(canvas, report.panels);
            break;
    }
    draw_notice(canvas.on_top(), view.notice);
    return report;
}

Sounds Game::sounds(const FlightView& view) const {
    Sounds heard = sounds_of(view, was_frozen_ || view.paused || view.scene.state.time_s == 0);
    heard.volume = profile_.preferences().muted ? 0 : profile_.preferences().volume;
    return heard;
}

std::optional<Summary> Game::ending() const {
    if (wants_to_quit_) return Summary{};
    return options_.exit_on_end ? screen_->ending() : std::nullopt;
}

}  // namespace lander

#include "app/game.hpp"

#include <algorithm>
#include <utility>

#include "app/hud/hud.hpp"
#include "app/menu/menu_pages.hpp"
#include "app/screens/dropped_file.hpp"
#include "app/session/players.hpp"
#include "app/view/callouts.hpp"
#include "lander/pilots/roster.hpp"

namespace lander {
namespace {

constexpr int kFramesToCut = 2;     // one to draw the new scene, and one whose elapsed time is that drawing's
constexpr double kQuitGuard_s = 1;  // so that one Esc too many does not end the game

/// These change nothing in a flight, so they work whatever is open.
bool works_anywhere(Action action) {
    return action == Action::Menu || action == Action::Screenshot || action == Action::Fullscreen ||
           action == Action::Mute;
}

bool works_under(Game::Overlay overlay, Action action) {
    if (overlay == Game::Overlay::Title)
        return works_anywhere(action) || action == Action::Help || action == Action::Quit;
    return works_anywhere(action) || action == Action::Restart;
}

}  // namespace

Game::Game(SessionOptions session, WindowOptions options, UserFolders folders, std::optional<StoredFlight> replay)
    : options_(std::move(options)),
      session_(with_notices(std::move(session))),
      profile_(std::move(folders), session_.logging.warn),
      cameras_(options_.view.camera),
      cutting_frames_(kFramesToCut),
      fullscreen_(options_.fullscreen || profile_.preferences().fullscreen),
      quality_(options_.view.quality ? options_.view.quality : profile_.preferences().quality),
      screen_(first_screen(std::move(replay))) {
    check_camera(options_.view, *screen_->view().scene.scenario);
    session_.settings.clear();
}

std::unique_ptr<Screen> Game::first_screen(std::optional<StoredFlight> replay) {
    if (replay) return make_replay_screen(*this, std::move(*replay));
    if (options_.start_with_title) return make_title_screen();
    if (options_.arcade_seed) {
        // A window that closes by itself may have nobody to start it.
        return make_arcade_screen(*this, *options_.arcade_seed,
                                  options_.exit_on_end ? FlightMode::Countdown : FlightMode::Waiting);
    }
    const auto mode_for = [&](bool has_person) {
        return has_person && options_.waits_for_person ? FlightMode::Waiting : FlightMode::Flying;
    };
    if (const std::vector<std::string>& players = options_.players; players.size() == 2) {
        return make_duel_screen(*this, session_.settings, {players[0], players[1]},
                                mode_for(seat_of(players[0]) || seat_of(players[1])));
    }
    auto session = std::make_unique<Session>(session_);
    const FlightMode mode = mode_for(is_person(session->flight().pilot().name()));
    return make_flight_screen(*this, std::move(session), mode);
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
    input_.forget_lean();
}

void Game::show(std::unique_ptr<Screen> screen) {
    next_screen_ = std::move(screen);
    next_goes_over_ = false;
}

void Game::show_over(std::unique_ptr<Screen> screen) {
    next_screen_ = std::move(screen);
    next_goes_over_ = true;
}

void Game::resume() {
    menu_.close();
    help_is_open_ = false;
    screen_->resume();
}

void Game::showing_failure(const std::function<void()>& attempt) {
    try {
        attempt();
    } catch (const std::exception& error) {
        notify(error.what());
    }
}

std::string Game::deliver(const std::vector<Path>& files) {
    if (!options_.download) return files.front().string();
    std::vector<std::string> names;
    for (const Path& file : files) {
        if (std::filesystem::exists(file)) names.push_back(options_.download(file));
    }
    return names.at(0) + ", in your downloads";
}

/// How many things Esc could close.
int Game::open_count() const {
    const std::array is_open{overlay() == Overlay::Menu, help_is_open_, screen_->has_something_open(),
                             has_screen_beneath()};
    return static_cast<int>(std::ranges::count(is_open, true));
}

/// Esc closes whatever is open, and then does nothing else. A gamepad's B does too, where it is not the afterburner.
void Game::go_back(const RawInput& raw, Intent& intent) {
    const bool pressed_escape = raw.pressed[kKeyEscape];
    if (!pressed_escape && !(intent.pressed_b && (help_is_open_ || has_screen_beneath()))) return;
    const Bindings& bindings = profile_.preferences().input.bindings;
    const std::optional<Action> own_action = bindings.action_on(Layer::Keyboard, {Source::Kind::Key, kKeyEscape});
    const bool is_guarded = can_quit() && own_action == Action::Quit && since_closing_s_ < kQuitGuard_s;
    if (pressed_escape && own_action && (open_count() > 0 || is_guarded)) std::erase(intent.actions, *own_action);
    if (open_count() == 0) return;
    since_closing_s_ = 0;
    if (help_is_open_) {
        help_is_open_ = false;
    } else if (has_screen_beneath()) {
        screen_ = std::move(screen_beneath_);
        cut();
        if (goes_back_to_menu_) open_menu();
    } else {
        screen_->close();
    }
}

Intent Game::read_intent(RawInput& raw, double elapsed_s) {
    const Overlay was = overlay();
    const bool had_menu = menu_.is_open();
    const bool on_button = !had_menu && !screen_->is_backdrop() && raw.cursor && layout_.menu_button.holds(*raw.cursor);
    raw.ui_has_mouse = raw.ui_has_mouse || on_button || had_menu;
    Intent intent = input_.read(raw, elapsed_s, profile_.preferences().input, screen_->has_two_players());
    bool menu_took_it = true;
    showing_failure([&] { menu_took_it = menu_.update(raw, elapsed_s); });
    if (had_menu) {
        std::erase_if(intent.actions, [&](Action action) { return menu_took_it || !works_under(was, action); });
        intent.camera_turn_rad = {0, 0};
        intent.zoom_steps = 0;
    } else if (intent.unplugged) {
        open_menu();
        notify("The gamepad was unplugged, so the game is paused");
    } else if (on_button && intent.clicked) {
        intent.actions.push_back(Action::Menu);
    }
    if (!had_menu || was == Overlay::Title) go_back(raw, intent);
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
    if (!next_goes_over_) screen_beneath_.reset();
    if (next_goes_over_ && !screen_beneath_) {
        screen_beneath_ = std::move(screen_);
        goes_back_to_menu_ = menu_.is_open();
    }
    screen_ = std::move(next_screen_);
    if (menu_.is_open() || next_goes_over_) cut();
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
    profile_.meet_keyboard(raw.layout);
    const int open_before = open_count();
    since_closing_s_ += std::min(elapsed_s, kQuitGuard_s / 2);  // a second press may have waited through a stall
    Intent intent = read_intent(raw, elapsed_s);
    for (const Action action : intent.actions) showing_failure([&] { act(action, intent); });
    if (!raw.dropped_files.empty()) showing_failure([&] { open_dropped_file(*this, raw.dropped_files.front()); });
    // Asked before the help closes, so that the click that closes it chooses no pad.
    const bool clicked_scene =
        intent.clicked && overlay() == Overlay::None && !profile_.preferences().input.mouse_flying;
    if (next_screen_) show_next_screen();
    const bool has_new_touch = intent.has_new_touch(held_.touched, kMainTouches);
    if (has_new_touch && overlay() == Overlay::Help) help_is_open_ = intent.clicked = false;
    if (screen_->is_backdrop() && overlay() == Overlay::None) open_title_page(*this, menu_);
    for (Camera& camera : cameras_.each) {
        camera.drag(intent.camera_turn_rad);
        camera.zoom(intent.zoom_steps);
    }

    was_frozen_ = overlay() > Overlay::Title || hidden || cutting_frames_ > 0;
    screen_->update(intent, elapsed_s, was_frozen_);
    held_ = std::move(intent);
    held_.clicked = false;
    cutting_frames_ = std::max(cutting_frames_ - 1, 0);
    if (clicked_scene && cursor_) choose_pad_at(*cursor_);
    if (menu_.is_open()) menu_.refresh();
    if (open_count() < open_before) since_closing_s_ = 0;
    profile_.save();
}

Game::Overlay Game::overlay() const {
    if (menu_.is_open()) return menu_.is_at_title() ? Overlay::Title : Overlay::Menu;
    return help_is_open_ ? Overlay::Help : Overlay::None;
}

void Game::toggle(bool& flag, const std::string& name) {
    flag = !flag;
    notices_.add_brief(name + (flag ? " is on" : " is off"));
}

void Game::open_menu() {
    menu_.close();
    open_main_page(*this, menu_, screen_->is_backdrop());
    input_.release_mouse();
}

void Game::act(Action action, const Intent& intent) {
    Preferences& chosen = profile_.preferences();
    if (overlay() == Overlay::Help && !works_anywhere(action)) {
        // A key that closes the help does nothing else. The pause key would seem to start the fall, so it leaves it.
        help_is_open_ = action == Action::Pause;
        return;
    }
    switch (action) {
        case Action::Camera:
            for (Camera& camera : cameras_.each) camera.next_mode();
            return;
        case Action::Menu: return overlay() == Overlay::Menu ? menu_.close() : open_menu();
        case Action::Help: help_is_open_ = true; return menu_.close();
        case Action::RateHold: return toggle(chosen.assists.rate_hold, "Descent-rate hold");
        case Action::LevelOut: return toggle(chosen.assists.level_out, "Level out");
        case Action::Director: return toggle(chosen.assists.director, "The flight director");
        case Action::Mute: return toggle(chosen.muted, "Mute");
        case Action::Fullscreen: chosen.fullscreen = fullscreen_ = !fullscreen_; return;
        case Action::Screenshot: wants_screenshot_ = true; return;
        case Action::Quit:
            if (!can_quit()) return open_menu();
            wants_to_quit_ = true;
            return;
        default: break;
    }
    menu_.close();
    help_is_open_ = false;
    screen_->act(action, intent);
}

FlightView Game::view() const {
    FlightView view = screen_->view();
    view.notice = notices_.shown();
    if (overlay() != Overlay::None) view.hint = view.caption = "";
    return view;
}

FrameReport Game::draw_overlay(const Canvas& canvas, const FlightView& view) const {
    const bool has_cockpit = !view.rival && cameras_.each[0].is_inside(view.scene);
    const Box button = menu_button_box(canvas, view, has_cockpit);
    FrameReport report;
    report.layout = {std::nullopt, canvas.size(), has_cockpit ? Box{} : map_box(canvas), canvas.in_shares(button)};
    if (overlay() != Overlay::Menu && view.shows_hud) {
        const bool is_pointed_at = cursor_ && report.layout.menu_button.holds(*cursor_);
        draw_menu_button(canvas, button, hints().name({Action::Menu}), is_pointed_at);
    }
    switch (overlay()) {
        case Overlay::Title:
        case Overlay::Menu: report.menu_rows = menu_.draw(canvas, input_.device()); break;
        case Overlay::Help: draw_help(canvas, screen_->help(hints()), hints()); break;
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
    if (cameras_.each[0].is_inside(view.scene)) heard.callout = callout_of(view).number;
    heard.volume = profile_.preferences().muted || screen_->is_backdrop() ? 0 : profile_.preferences().volume;
    return heard;
}

std::optional<Summary> Game::ending() const {
    if (wants_to_quit_) return Summary{};
    return options_.exit_on_end ? screen_->ending() : std::nullopt;
}

}  // namespace lander

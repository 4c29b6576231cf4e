#include "lander/app/game.hpp"

#include <chrono>
#include <thread>
#include <utility>

#include "lander/app/display.hpp"
#include "lander/app/picture.hpp"
#include "lander/app/screen.hpp"

namespace lander {
namespace {

using Clock = std::chrono::steady_clock;
using ScreenMaker = std::function<std::unique_ptr<Screen>(Host&, SessionOptions)>;

constexpr auto kShortestFrame = std::chrono::milliseconds(6);  // for displays that do not wait for a refresh
constexpr auto kNoticeTime = std::chrono::seconds(6);
constexpr int kFramesToCut = 2;  // one to draw the new scene, and one whose elapsed time is that drawing's

class Game final : public Host {
public:
    Game(const ScreenMaker& make_screen, SessionOptions session, WindowOptions options)
        : options_(std::move(options)),
          screen_(make_screen(*this, with_notices(std::move(session)))),
          window_(options_.view.size_px),
          display_(options_.view, window_.handle()),
          help_(options_.start_with_help) {}

    Outcome run() {
        Clock::time_point last_frame = Clock::now();
        while (!quit_ && !window_.was_closed() && !(options_.should_quit && options_.should_quit())) {
            std::this_thread::sleep_until(last_frame + kShortestFrame);
            const Clock::time_point now = Clock::now();
            frame(std::chrono::duration<double>(now - std::exchange(last_frame, now)).count());
            if (const std::optional<Outcome> outcome = screen_->outcome(); outcome && options_.exit_on_end) {
                return *outcome;
            }
        }
        return Outcome::Aborted;
    }

    void notify(const std::string& message) override {
        notice_ = message;
        notice_until_ = Clock::now() + kNoticeTime;
    }
    void cut() override {
        display_.camera() = Camera(display_.camera().mode());
        cutting_frames_ = kFramesToCut;
    }
    void show(std::unique_ptr<Screen> screen) override { next_screen_ = std::move(screen); }
    void request(Action action) override { requested_ = action; }
    bool uses_gamepad() const override { return input_.uses_gamepad(); }
    double view_radius_m() const override { return display_.camera().view_radius_m(); }

private:
    /// Warnings show in the window too.
    SessionOptions with_notices(SessionOptions session) {
        session.logging.warn = [this, warn = session.logging.warn](const std::string& message) {
            if (warn) warn(message);
            notify(message);
        };
        return session;
    }

    void frame(double elapsed_s) {
        Intent intent = input_.read(window_.poll(Ui::has_mouse()), elapsed_s);
        if (const std::optional<Action> action = std::exchange(requested_, std::nullopt)) {
            intent.actions.push_back(*action);
        }
        for (const Action action : intent.actions) showing_failure([&] { act(action, intent); });
        if (next_screen_) screen_ = std::move(next_screen_);
        if ((intent.touched & ~std::exchange(last_touched_, intent.touched)) != 0) help_ = false;
        display_.camera().drag(intent.camera_turn_rad);
        display_.camera().zoom(intent.zoom_steps);

        screen_->update(intent, elapsed_s, help_ || window_.is_hidden() || cutting_frames_ > 0);
        cutting_frames_ = std::max(cutting_frames_ - 1, 0);
        if (!window_.is_hidden()) draw(elapsed_s);
    }

    /// A file that cannot be read or written ends no flight.
    void showing_failure(const std::function<void()>& attempt) {
        try {
            attempt();
        } catch (const std::exception& error) {
            notify(error.what());
        }
    }

    void act(Action action, const Intent& intent) {
        switch (action) {
            case Action::Camera: return display_.camera().next_mode();
            case Action::Help: help_ = !help_; return;
            case Action::Screenshot: wants_screenshot_ = true; return;
            case Action::Quit: quit_ = true; return;
            default: break;
        }
        // The help is a pause, so the pause key only lifts it.
        if (!std::exchange(help_, false) || action != Action::Pause) screen_->act(action, intent);
    }

    void draw(double elapsed_s) {
        FlightView view = screen_->view();
        if (Clock::now() < notice_until_) view.notice = notice_;
        display_.draw(view, std::min(elapsed_s, 0.1), window_.size_px(), 0, [&](const Canvas& canvas) {
            if (help_) return draw_help(canvas, screen_->help());
            screen_->draw_panels(canvas, view);
        });
        if (std::exchange(wants_screenshot_, false)) showing_failure([this] { save_screenshot(); });
        window_.present();
    }

    void save_screenshot() {
        const Path path = new_output_path("screenshots", utc_now(), {".png"});
        write_png(path, read_picture(window_.size_px()));
        notify("Saved " + path.string());
    }

    WindowOptions options_;
    std::string notice_;
    Clock::time_point notice_until_;
    std::unique_ptr<Screen> screen_;  // before the window, so that bad input is refused without one
    std::unique_ptr<Screen> next_screen_;
    Window window_;
    Display display_;
    InputMapper input_;
    std::optional<Action> requested_;
    unsigned last_touched_ = 0;
    int cutting_frames_ = kFramesToCut;
    bool help_;
    bool wants_screenshot_ = false;
    bool quit_ = false;
};

}  // namespace

Outcome play(SessionOptions session, const WindowOptions& options) {
    const auto make_screen = [&](Host& host, SessionOptions noticed) {
        return make_flight_screen(host, std::make_unique<Session>(std::move(noticed)), options.turbo);
    };
    return Game(make_screen, std::move(session), options).run();
}

void play_replay(StoredFlight flight, SessionOptions session, const WindowOptions& options) {
    const auto make_screen = [&](Host& host, SessionOptions noticed) {
        return make_replay_screen(host, std::move(flight), std::move(noticed), options.turbo);
    };
    Game(make_screen, std::move(session), options).run();
}

}  // namespace lander

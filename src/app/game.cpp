#include "lander/app/game.hpp"

#include <chrono>
#include <thread>
#include <utility>

#include "lander/app/dialogs.hpp"
#include "lander/app/display.hpp"
#include "lander/app/picture.hpp"

namespace lander {
namespace {

using Clock = std::chrono::steady_clock;

constexpr auto kShortestFrame = std::chrono::milliseconds(6);  // for displays that do not wait for a refresh
constexpr auto kNoticeTime = std::chrono::seconds(6);
constexpr double kDebriefDelay_s = 0.6;  // lets the touchdown be seen

class Game {
public:
    Game(SessionOptions session, WindowOptions options)
        : options_(std::move(options)),
          session_(with_notices(std::move(session))),
          window_(options_.view.size_px),
          display_(options_.view, window_.handle()),
          help_(options_.start_with_help) {}

    Outcome run() {
        Clock::time_point last_frame = Clock::now();
        while (!quit_ && !window_.was_closed() && !(options_.should_quit && options_.should_quit())) {
            std::this_thread::sleep_until(last_frame + kShortestFrame);
            const Clock::time_point now = Clock::now();
            frame(std::chrono::duration<double>(now - std::exchange(last_frame, now)).count());
            if (const auto& summary = session_.flight().summary(); summary && options_.exit_on_end)
                return summary->outcome;
        }
        session_.stop();
        return Outcome::Aborted;
    }

private:
    /// Warnings show in the window too.
    SessionOptions with_notices(SessionOptions session) {
        session.logging.warn = [this, warn = session.logging.warn](const std::string& message) {
            if (warn) warn(message);
            notify(message);
        };
        return session;
    }

    void notify(const std::string& message) {
        notice_ = message;
        notice_until_ = Clock::now() + kNoticeTime;
    }

    void frame(double elapsed_s) {
        Intent intent = input_.read(window_.poll(Ui::has_mouse()), elapsed_s);
        if (clicked_) intent.actions.push_back(*std::exchange(clicked_, std::nullopt));
        for (const Action action : intent.actions) {
            try {
                act(action, intent);
            } catch (const std::exception& error) {  // a file that cannot be read or written ends no flight
                notify(error.what());
            }
        }
        if ((intent.touched & ~std::exchange(last_touched_, intent.touched)) != 0 && help_) help_ = paused_ = false;
        Camera& camera = display_.camera();
        camera.drag(intent.camera_turn_rad);
        camera.zoom(intent.zoom_steps);

        // A new terrain takes a moment to draw, and that moment is not flown.
        if (paused_ || help_ || window_.is_hidden() ||
            std::exchange(fresh_frames_, std::max(fresh_frames_ - 1, 0)) > 0) {
            session_.idle();
        } else {
            session_.advance(
                intent, elapsed_s,
                options_.turbo * (intent.warp ? time_warp(session_.view().scene, camera.view_radius_m()) : 1));
        }
        if (!window_.is_hidden()) draw(elapsed_s);
    }

    void act(Action action, const Intent& intent) {
        const auto engage = [&](std::string_view autopilot) {
            session_.engage(autopilot, intent);
            help_ = false;
        };
        switch (action) {
            case Action::Vertical: return engage("vertical");
            case Action::Simplex: return engage("simplex");
            case Action::Hold: return engage("hold");
            case Action::Camera: return display_.camera().next_mode();
            case Action::Pause: paused_ = !std::exchange(help_, false) && !paused_; return;
            case Action::Help: help_ = !help_; return;
            case Action::Restart: session_.restart(); return begin_flight();
            case Action::NewTerrain: session_.new_terrain(); return begin_flight();
            case Action::Save: return save();
            case Action::Screenshot: wants_screenshot_ = true; return;
            case Action::Quit: quit_ = true; return;
        }
    }

    void begin_flight() {
        display_.camera().cut();
        paused_ = false;
        fresh_frames_ = 2;
        ended_s_ = 0;
        saved_path_.clear();
    }

    void save() {
        if (!session_.flight().ended()) return;
        saved_path_ =
            session_.save(debrief_.spreadsheet_csv ? CsvDialect::SemicolonsAndCommas : CsvDialect::CommasAndPoints);
    }

    std::string hint() const {
        if (session_.flight().ended())
            return input_.uses_gamepad() ? "Back start over  ·  D-pad right new terrain"
                                         : "R start over  ·  N new terrain  ·  S save  ·  Esc quit";
        return input_.uses_gamepad() ? "RT throttle  ·  Left stick turn  ·  A autopilot  ·  Y camera  ·  Start pause"
                                     : "Up/Down throttle  ·  Left/Right turn  ·  1 autopilot  ·  C camera  ·  F1 help";
    }

    void draw(double elapsed_s) {
        FlightView view = session_.view();
        view.paused = paused_;
        view.hint = hint();
        if (Clock::now() < notice_until_) view.notice = notice_;
        if (view.summary) ended_s_ += elapsed_s;
        const Path log_path = session_.flight().log_path();
        debrief_.log_path = log_path.empty() ? "" : "Logged to " + log_path.string();
        if (!saved_path_.empty()) debrief_.log_path = "Saved as " + saved_path_.string();

        display_.draw(view, std::min(elapsed_s, 0.1), window_.size_px(), 0, [&](const Canvas& canvas) {
            const Limits& limits = view.scene.scenario->limits;
            if (help_) {
                draw_help(canvas, limits);
            } else if (view.summary && ended_s_ > kDebriefDelay_s) {
                clicked_ = draw_debrief(canvas, *view.summary, limits, debrief_);
            }
        });
        if (std::exchange(wants_screenshot_, false)) save_screenshot();
        window_.present();
    }

    void save_screenshot() {
        const Path path =
            unused_path(LogTarget().path.parent_path() / "screenshots", file_stem_for(utc_now()), {".png"});
        try {
            write_png(path, read_picture(window_.size_px()));
            notify("Saved " + path.string());
        } catch (const std::system_error& error) {
            notify(error.what());
        }
    }

    WindowOptions options_;
    std::string notice_;
    Clock::time_point notice_until_;
    Session session_;  // before the window, so that bad input is refused without one
    Window window_;
    Display display_;
    InputMapper input_;
    DebriefState debrief_;
    Path saved_path_;
    std::optional<Action> clicked_;
    unsigned last_touched_ = 0;
    int fresh_frames_ = 2;
    double ended_s_ = 0;
    bool help_;
    bool paused_ = false;
    bool wants_screenshot_ = false;
    bool quit_ = false;
};

}  // namespace

Outcome play(SessionOptions session, const WindowOptions& options) {
    return Game(std::move(session), options).run();
}

}  // namespace lander

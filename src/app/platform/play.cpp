#include "app/platform/play.hpp"

#include <chrono>
#include <thread>
#include <utility>

#include "app/game.hpp"
#include "app/platform/picture.hpp"
#include "app/platform/speaker.hpp"
#include "lander/io/gamepad_mappings.hpp"

namespace lander {
namespace {

constexpr auto kShortestFrame = std::chrono::milliseconds(6);  // for displays that do not wait for a refresh

void save_screenshot(Game& game, const Window& window) {
    const Path path = new_output_path("screenshots", utc_now(), {".png"});
    write_png(path, read_picture(window.size_px()));
    game.notify("Saved " + path.string());
}

}  // namespace

Outcome play(SessionOptions session, const WindowOptions& options, std::optional<StoredFlight> replay) {
    // Before the window, so that bad input is refused without one.
    Game game(std::move(session), options, UserFolders::from_environment(), std::move(replay));
    Window window(options.view.size_px);
    Window::add_gamepad_mappings(extra_gamepad_mappings(game.profile().folders(), game.session_options().logging.warn));
    Display display(options.view, window.handle());
    Speaker speaker;

    using Clock = std::chrono::steady_clock;
    Clock::time_point last_frame = Clock::now();
    while (!window.was_closed() && !(options.should_quit && options.should_quit())) {
        std::this_thread::sleep_until(last_frame + kShortestFrame);
        const Clock::time_point now = Clock::now();
        const double elapsed_s = std::chrono::duration<double>(now - std::exchange(last_frame, now)).count();
        window.set_fullscreen(game.is_fullscreen());
        game.update(window.poll(Ui::has_mouse()), elapsed_s, window.is_hidden());
        const FlightView view = game.view();
        speaker.play(game.sounds(view));
        if (!window.is_hidden()) {
            game.set_viewpoint(display.draw(view, game.cameras(), std::min(elapsed_s, 0.1), window.size_px(), 0,
                                            [&](const Canvas& canvas) { game.draw_overlay(canvas, view); }));
            if (game.take_screenshot_request()) game.showing_failure([&] { save_screenshot(game, window); });
            window.present();
        }
        if (const std::optional<Outcome> outcome = game.ending()) return *outcome;
    }
    return Outcome::Aborted;
}

}  // namespace lander

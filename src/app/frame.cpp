#include "app/frame.hpp"

#include <algorithm>
#include <chrono>

#include "app/platform/picture.hpp"

namespace lander {
namespace {

constexpr double kLongestCameraStep_s = 0.1;  // so that a camera's move is still seen after a stall

FrameReport draw_game(const Game& game, const FlightView& view, Cameras& cameras, Display& display,
                      const Platform& platform, double elapsed_s) {
    FrameReport report;
    const auto overlay = [&](const Canvas& canvas) { report = game.draw_overlay(canvas, view); };
    const Viewpoint seen = display.draw(view, cameras, std::min(elapsed_s, kLongestCameraStep_s), platform.size_px(),
                                        platform.framebuffer(), overlay);
    report.layout.seen = seen;
    return report;
}

void save_screenshot(Game& game, const Platform& platform) {
    const Path path = new_output_path("screenshots", utc_now(), {".png"});
    write_png(path, read_picture(platform.size_px()));
    game.notify("Saved " + game.deliver({path}));
}

}  // namespace

FlightView frame(Game& game, Display& display, Platform& platform, double elapsed_s) {
    platform.set_fullscreen(game.is_fullscreen());
    const RawInput input = platform.poll(Ui::has_mouse());
    const bool is_hidden = platform.is_hidden();
    const auto update_start = std::chrono::steady_clock::now();
    game.update(input, elapsed_s, is_hidden);
    const std::chrono::duration<double> update = std::chrono::steady_clock::now() - update_start;

    FlightView view = game.view();
    platform.play(game.sounds(view));
    if (is_hidden) return view;
    display.set_quality(game.quality());
    // Time warp and a slow pilot are no fault of the picture's.
    if (display.note_frame(std::max(elapsed_s - update.count(), 0.0)))
        game.notify("Picture quality is now low, since high was too slow. Settings can change it.");
    game.queue(draw_game(game, view, game.cameras(), display, platform, elapsed_s));
    if (game.take_screenshot_request()) game.showing_failure([&] { save_screenshot(game, platform); });
    platform.present();
    return view;
}

}  // namespace lander

#include "app/platform/desktop/play.hpp"

#include <utility>

#include "app/frame.hpp"
#include "lander/io/gamepad_mappings.hpp"

namespace lander {

Summary play(SessionOptions session, const WindowOptions& options, std::optional<StoredFlight> replay) {
    // Before the window, so that bad input is refused without one.
    Game game(std::move(session), options, UserFolders::from_environment(), std::move(replay));
    Window window(options.view.size_px);
    window.add_gamepad_mappings(extra_gamepad_mappings(game.profile().folders(), game.session_options().logging.warn));
    Display display(options.view, &window);

    const auto goes_on = [&] {
        return !game.ending() && !window.was_closed() && !(options.should_quit && options.should_quit());
    };
    while (goes_on()) frame(game, display, window, window.wait_for_frame());
    return game.ending().value_or(Summary{});
}

}  // namespace lander

// How a flight is shown.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "lander/render/camera.hpp"

namespace lander {

struct ViewOptions {
    CameraMode camera = CameraMode::Orbit;
    std::optional<Quality> quality;  ///< By default, to suit the renderer.
    glm::ivec2 size_px{1280, 720};
    bool hud = true;
};

struct WindowOptions {
    ViewOptions view;
    double turbo = 1;
    bool exit_on_end = false;
    bool start_with_help = false;
    bool fullscreen = false;             ///< Whatever the settings say.
    std::vector<std::string> players{};  ///< Two of driver_names(), for a two-player game.
    std::function<bool()> should_quit;   ///< Asked every frame.
};

}  // namespace lander

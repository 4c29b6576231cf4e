// How a flight is shown.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "lander/io/files.hpp"
#include "lander/io/input_error.hpp"
#include "render/view/camera.hpp"

namespace lander {

struct ViewOptions {
    CameraMode camera = CameraMode::Orbit;
    std::optional<Quality> quality;  ///< The user's choice.
    glm::ivec2 size_px{1280, 720};
    bool hud = true;
    /// What to try if the user has chosen none. By default it is high, except on a software renderer.
    std::optional<Quality> first_quality{};
};

/// Throws InputError for a camera that this world does not have.
inline void check_camera(const ViewOptions& view, const Scenario& scenario) {
    if (view.camera == CameraMode::Map && !scenario.world.is_round()) {
        throw InputError("--camera",
                         "map is for a round world; try --scenario small-moon, or --set world.radius_m=2000");
    }
}

struct WindowOptions {
    ViewOptions view;
    double turbo = 1;
    bool exit_on_end = false;
    bool start_with_title = false;
    std::optional<std::int64_t> arcade_seed{};  ///< For an arcade game.
    bool fullscreen = false;                    ///< Whatever the settings say.
    std::vector<std::string> players{};         ///< Two of player_names(), for a two-player game.
    std::function<bool()> should_quit;          ///< Asked every frame.
    bool can_quit = true;                       ///< A page cannot, so there the same key opens the menu.
    bool waits_for_person = false;              ///< Under a start card, as someone who has only followed a link needs.
    /// For a platform whose files the user cannot reach. It gives the name that the file gets.
    std::function<std::string(const Path&)> download{};
};

}  // namespace lander

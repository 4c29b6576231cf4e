// Plays the whole game from scripted keys and gamepads, on a simulated clock and with no picture.
#pragma once

#include <GLFW/glfw3.h>

#include <algorithm>

#include "app/game.hpp"
#include "lander/io/scenario_loader.hpp"
#include "lander/pilots/handling.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

namespace lander::test {

class Player {
public:
    /// With no scenario it starts as `lander` does with no options. Starting again keeps the user's folders.
    void start(const std::string& scenario = "", const std::vector<std::string>& assignments = {}) {
        SessionOptions session;
        if (!scenario.empty()) session.settings = read_settings(find_file(kScenarios, scenario, {}, "test"));
        for (const std::string& assignment : assignments) session.settings.push_back(parse_assignment(assignment));
        session.logging.target = LogTarget{folder / "telemetry.csv"};
        session.logging.warn = [this](const std::string& message) { warnings.push_back(message); };
        WindowOptions window;
        window.start_with_title = session.settings.empty();
        game_.reset();
        game_ = std::make_unique<Game>(session, window, UserFolders{folder / "config", folder / "data"});
        wait(3);
    }

    Game& game() { return *game_; }
    FlightView view() { return game_->view(); }
    State state() { return view().scene.state; }
    Summary summary() { return view().summary.value_or(Summary{}); }
    GamepadState& pad() {
        return raw.gamepads[3] ? *raw.gamepads[3] : raw.gamepads[3].emplace(GamepadState{{0, 0, 0, 0, -1, -1}, {}});
    }

    void wait(int frames = 1, double frame_s = 0.04) {
        for (int i = 0; i < frames; ++i) {
            game_->update(raw, frame_s);
            raw.pressed.reset();
            raw.typed.clear();
        }
    }
    void key(std::size_t code) {
        raw.pressed[code] = true;
        wait(4);
    }
    void button(std::size_t code) {
        pad().buttons[code] = true;
        wait();
        pad().buttons[code] = false;
        wait(3);
    }
    void press(std::size_t key_code, std::size_t button_code) { raw.gamepads[3] ? button(button_code) : key(key_code); }

    /// A key that types something.
    void type(char32_t character, std::size_t place) {
        raw.typed = {{character, place}};
        key(place);
    }
    /// From the title or a flight, to the mission's card.
    void open_mission(const std::string& title) {
        press(GLFW_KEY_M, GLFW_GAMEPAD_BUTTON_START);
        choose("Missions");
        choose(title);
    }
    void wait_for_debrief() {
        while (!view().summary) wait(5, kLongestFrame_s);
        wait(25);
    }
    std::vector<std::string> menu_labels() {
        std::vector<std::string> labels;
        for (const MenuItem& item : game_->menu().page().items) labels.push_back(item.label);
        return labels;
    }

    /// With the gamepad if there is one, and otherwise the keys.
    void choose(const std::string& label) {
        const auto is_selected = [&] {
            return contains(game_->menu().page().items[game_->menu().selected()].label, label);
        };
        REQUIRE(game_->menu().is_open());
        for (int i = 0; i < 60 && !is_selected(); ++i) press(GLFW_KEY_DOWN, GLFW_GAMEPAD_BUTTON_DPAD_DOWN);
        REQUIRE(is_selected());
        press(GLFW_KEY_ENTER, GLFW_GAMEPAD_BUTTON_A);
    }

    void land_by_trigger(double touchdown_mps) {
        for (int frame = 0; frame < 5000 && !view().summary; ++frame) {
            pad().axes[GLFW_GAMEPAD_AXIS_RIGHT_TRIGGER] =
                static_cast<float>(2 * gentle_throttle(view().scene, touchdown_mps) - 1);
            wait();
        }
        pad().axes[GLFW_GAMEPAD_AXIS_RIGHT_TRIGGER] = -1;
    }

    /// As a person would: faster when higher.
    static double gentle_throttle(const Scene& scene, double touchdown_mps) {
        const double wanted_mps = -touchdown_mps - 0.15 * height_over_ground_m(*scene.scenario, scene.state);
        return std::clamp(0.3 + 0.2 * (wanted_mps - scene.state.velocity_mps.y), 0.0, 1.0);
    }

    TemporaryFolder folder;
    RawInput raw;
    std::vector<std::string> warnings;

private:
    std::unique_ptr<Game> game_;
};

}  // namespace lander::test

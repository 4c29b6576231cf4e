#include "app/menu/menu.hpp"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace lander {
namespace {

constexpr double kFirstRepeat_s = 0.45;
constexpr double kNextRepeat_s = 0.1;
constexpr double kListening_s = 6;  // the way out for someone who lacks the device that is asked for
constexpr float kMenuStickPush = 0.6F;

bool any_pad_holds(const RawInput& raw, std::size_t button) {
    return std::any_of(raw.gamepads.begin(), raw.gamepads.end(),
                       [&](const std::optional<GamepadState>& pad) { return pad && pad->buttons[button]; });
}

/// Right and down.
glm::ivec2 way_held(const RawInput& raw, bool by_sticks) {
    const auto is_held = [&](std::size_t key, std::size_t button, std::size_t axis, float sign) {
        const auto is_pushed = [&](const std::optional<GamepadState>& pad) {
            return by_sticks && pad && pad->axes[axis] * sign > kMenuStickPush;
        };
        const bool held = raw.held[key] || raw.pressed[key] || any_pad_holds(raw, button) ||
                          std::any_of(raw.gamepads.begin(), raw.gamepads.end(), is_pushed);
        return held ? 1 : 0;
    };
    const int down = is_held(GLFW_KEY_DOWN, GLFW_GAMEPAD_BUTTON_DPAD_DOWN, GLFW_GAMEPAD_AXIS_LEFT_Y, 1) -
                     is_held(GLFW_KEY_UP, GLFW_GAMEPAD_BUTTON_DPAD_UP, GLFW_GAMEPAD_AXIS_LEFT_Y, -1);
    const int right = is_held(GLFW_KEY_RIGHT, GLFW_GAMEPAD_BUTTON_DPAD_RIGHT, GLFW_GAMEPAD_AXIS_LEFT_X, 1) -
                      is_held(GLFW_KEY_LEFT, GLFW_GAMEPAD_BUTTON_DPAD_LEFT, GLFW_GAMEPAD_AXIS_LEFT_X, -1);
    return {down == 0 ? right : 0, down};
}

}  // namespace

void Menu::open(PageMaker page, std::size_t selected) {
    levels_.push_back({std::move(page), selected, selected < kVisibleRows ? 0 : selected + 1 - kVisibleRows});
    rows_ = {{0, 0}, {0, 0}};
}

void Menu::back() {
    levels_.pop_back();
    rows_ = {{0, 0}, {0, 0}};
}

void Menu::close() {
    levels_.clear();
    listener_.reset();
}

void Menu::listen(Listener listener) {
    listener_ = std::move(listener);
    listening_left_s_ = kListening_s;
}

MenuPage Menu::page() {
    Level& level = levels_.back();
    MenuPage shown = level.make();
    if (levels_.size() > 1) shown.items.push_back({"Back", "", [this] { back(); }});
    level.selected = std::min(level.selected, shown.items.size() - 1);
    return shown;
}

MenuSteps Menu::read_steps(const RawInput& raw, double elapsed_s) {
    const auto went_down = [&](std::size_t button) {
        return any_pad_holds(raw, button) && !any_pad_holds(latest_, button);
    };
    MenuSteps steps;
    steps.choose = raw.pressed[GLFW_KEY_ENTER] || raw.pressed[GLFW_KEY_KP_ENTER] || raw.pressed[GLFW_KEY_SPACE] ||
                   went_down(GLFW_GAMEPAD_BUTTON_A);
    steps.back = raw.pressed[GLFW_KEY_ESCAPE] || raw.pressed[GLFW_KEY_BACKSPACE] || went_down(GLFW_GAMEPAD_BUTTON_B) ||
                 raw.mouse_pressed[GLFW_MOUSE_BUTTON_RIGHT];

    const glm::ivec2 way = way_held(raw, sticks_steer_);
    const bool is_new = std::exchange(held_way_, way) != way || raw.pressed[GLFW_KEY_UP] ||
                        raw.pressed[GLFW_KEY_DOWN] || raw.pressed[GLFW_KEY_LEFT] || raw.pressed[GLFW_KEY_RIGHT];
    repeat_in_s_ -= std::min(elapsed_s, kNextRepeat_s);
    if (is_new || repeat_in_s_ <= 0) {
        repeat_in_s_ = is_new ? kFirstRepeat_s : kNextRepeat_s;
        steps.right = way.x;
        steps.down = way.y;
    }
    // A flight control that was held when the menu opened does not run down it.
    if (!is_open() || listener_) repeat_in_s_ = 1e9;
    return steps;
}

void Menu::follow_mouse(const RawInput& raw, const MenuPage& shown, MenuSteps& steps) {
    Level& level = levels_.back();
    const std::size_t rows = std::min(shown.items.size(), kVisibleRows);
    wheel_steps_ += raw.wheel_steps;
    const double scrolled = std::trunc(wheel_steps_);
    wheel_steps_ -= scrolled;
    level.first_row = static_cast<std::size_t>(std::clamp(static_cast<double>(level.first_row) - scrolled, 0.0,
                                                          static_cast<double>(shown.items.size() - rows)));
    level.selected = std::clamp(level.selected, level.first_row, level.first_row + rows - 1);

    const bool clicked = raw.mouse_pressed[GLFW_MOUSE_BUTTON_LEFT];
    if (!raw.cursor || !rows_.holds(*raw.cursor) || !(clicked || scrolled != 0 || raw.cursor != latest_.cursor)) return;
    const Point place = (Point(*raw.cursor) - rows_.min) / rows_.size();
    level.selected = level.first_row + std::min(static_cast<std::size_t>(place.y * static_cast<float>(rows)), rows - 1);
    if (!clicked) return;
    // The arrows stand at either end of the right half.
    if (shown.items[level.selected].adjust && place.x > 0.48F && (place.x < 0.6F || place.x > 0.9F)) {
        steps.right = place.x < 0.75F ? -1 : 1;
    } else {
        steps.choose = true;
    }
}

void Menu::take(const MenuSteps& steps, const MenuPage& shown) {
    if (steps.back) return back();
    Level& level = levels_.back();
    const std::size_t count = shown.items.size();
    level.selected = (level.selected + static_cast<std::size_t>(std::ssize(shown.items) + steps.down)) % count;
    level.first_row =
        std::clamp(level.first_row, std::max(level.selected + 1, kVisibleRows) - kVisibleRows, level.selected);
    const MenuItem& item = shown.items[level.selected];
    if (steps.choose && item.choose) return item.choose();
    if (item.adjust && (steps.choose || steps.right != 0)) item.adjust(steps.right < 0 ? -1 : 1);
}

bool Menu::update(const RawInput& raw, double elapsed_s) {
    MenuSteps steps = read_steps(raw, elapsed_s);
    std::optional<MenuPage> shown;
    if (is_open() && !listener_) follow_mouse(raw, shown.emplace(page()), steps);
    latest_ = raw;
    if (listener_) {
        listening_left_s_ -= elapsed_s;
        if (raw.pressed[GLFW_KEY_ESCAPE] || listener_->hear(raw) || listening_left_s_ <= 0) listener_.reset();
        return true;
    }
    if (!shown) return false;
    sticks_steer_ = !shown->watches_sticks;
    take(steps, *shown);
    return steps.any();
}

}  // namespace lander

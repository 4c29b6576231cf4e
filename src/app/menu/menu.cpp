#include "app/menu/menu.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace lander {
namespace {

// A held direction repeats as a held key does: after a wait that a tap never outlasts, and then quickly.
constexpr double kFirstRepeat_s = 0.45;
constexpr double kNextRepeat_s = 0.1;
constexpr double kListening_s = 6;      // the way out for someone who lacks the device that is asked for
constexpr float kMenuStickPush = 0.6F;  // so far over that a stick's drift never moves the selection

/// -1 or 1 for a click on one of the arrows, which stand at either end of a row's right half; otherwise 0.
int arrow_at(float share_across) {
    if (share_across > 0.48F && share_across < 0.6F) return -1;
    return share_across > 0.9F ? 1 : 0;
}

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
    const int down =
        is_held(kKeyDown, kPadButtonDpadDown, kPadAxisLeftY, 1) - is_held(kKeyUp, kPadButtonDpadUp, kPadAxisLeftY, -1);
    const int right = is_held(kKeyRight, kPadButtonDpadRight, kPadAxisLeftX, 1) -
                      is_held(kKeyLeft, kPadButtonDpadLeft, kPadAxisLeftX, -1);
    return {down == 0 ? right : 0, down};
}

}  // namespace

void Menu::open(PageMaker page, std::size_t selected) {
    levels_.push_back({std::move(page), selected, selected < kVisibleRows ? 0 : selected + 1 - kVisibleRows});
    rows_ = {};
}

void Menu::open_title(PageMaker page) {
    close();
    open(std::move(page));
    has_title_ = true;
}

void Menu::back() {
    levels_.pop_back();
    rows_ = {};
}

void Menu::close() {
    levels_.clear();
    has_title_ = false;
    listener_.reset();
}

void Menu::listen(Listener listener) {
    listener_ = std::move(listener);
    listening_left_s_ = kListening_s;
}

void Menu::refresh() {
    Level& level = levels_.back();
    page_ = level.make();
    if (levels_.size() > 1) page_.items.push_back({"Back", "", [this] { back(); }});
    level.selected = std::min(level.selected, page_.items.size() - 1);
}

MenuSteps Menu::read_steps(const RawInput& raw, double elapsed_s) {
    const auto went_down = [&](std::size_t button) {
        return any_pad_holds(raw, button) && !any_pad_holds(latest_, button);
    };
    MenuSteps steps;
    steps.choose =
        raw.pressed[kKeyEnter] || raw.pressed[kKeypadEnter] || raw.pressed[kKeySpace] || went_down(kPadButtonA);
    steps.back = raw.pressed[kKeyEscape] || raw.pressed[kKeyBackspace] || went_down(kPadButtonB) ||
                 raw.mouse_pressed[kMouseButtonRight];
    // By place, since a French keyboard types other signs there.
    for (const TypedCharacter& typed : raw.typed) {
        for (const std::size_t zero : {kKey0, kKeypad0}) {
            if (typed.place >= zero && typed.place < zero + 10)
                steps.digits.push_back(static_cast<int>(typed.place - zero));
        }
    }

    const glm::ivec2 way = way_held(raw, sticks_steer_);
    const bool is_new = std::exchange(held_way_, way) != way || raw.pressed[kKeyUp] || raw.pressed[kKeyDown] ||
                        raw.pressed[kKeyLeft] || raw.pressed[kKeyRight];
    repeat_in_s_ -= std::min(elapsed_s, kNextRepeat_s);
    if (is_new || repeat_in_s_ <= 0) {
        repeat_in_s_ = is_new ? kFirstRepeat_s : kNextRepeat_s;
        steps.right = way.x;
        steps.down = way.y;
    }
    // A flight control that was held when the menu opened does not run down it.
    if (!is_open() || listener_) repeat_in_s_ = std::numeric_limits<double>::infinity();
    return steps;
}

void Menu::follow_mouse(const RawInput& raw, MenuSteps& steps) {
    Level& level = levels_.back();
    const std::size_t rows = std::min(page_.items.size(), kVisibleRows);
    wheel_steps_ += raw.wheel_steps;
    const double scrolled = std::trunc(wheel_steps_);
    wheel_steps_ -= scrolled;
    level.first_row = static_cast<std::size_t>(std::clamp(static_cast<double>(level.first_row) - scrolled, 0.0,
                                                          static_cast<double>(page_.items.size() - rows)));
    level.selected = std::clamp(level.selected, level.first_row, level.first_row + rows - 1);

    const bool clicked = raw.mouse_pressed[kMouseButtonLeft];
    if (!raw.cursor || !rows_.holds(*raw.cursor) || !(clicked || scrolled != 0 || raw.cursor != latest_.cursor)) return;
    const Point place = (Point(*raw.cursor) - rows_.min) / rows_.size();
    level.selected = level.first_row + std::min(static_cast<std::size_t>(place.y * static_cast<float>(rows)), rows - 1);
    if (!clicked) return;
    if (const int arrow = arrow_at(place.x); arrow != 0 && page_.items[level.selected].adjust) {
        steps.right = arrow;
    } else {
        steps.choose = true;
    }
}

void Menu::take(const MenuSteps& steps) {
    if (steps.back) return back();
    Level& level = levels_.back();
    const std::size_t count = page_.items.size();
    level.selected = (level.selected + static_cast<std::size_t>(std::ssize(page_.items) + steps.down)) % count;
    level.first_row =
        std::clamp(level.first_row, std::max(level.selected + 1, kVisibleRows) - kVisibleRows, level.selected);
    const MenuItem& item = page_.items[level.selected];
    if (item.type) std::ranges::for_each(steps.digits, item.type);
    if (steps.choose && item.choose) return item.choose();
    if (item.adjust && (steps.choose || steps.right != 0)) item.adjust(steps.right < 0 ? -1 : 1);
}

bool Menu::update(const RawInput& raw, double elapsed_s) {
    MenuSteps steps = read_steps(raw, elapsed_s);
    if (is_open() && !listener_) {
        refresh();
        follow_mouse(raw, steps);
    }
    latest_ = raw;
    if (listener_) {
        listening_left_s_ -= elapsed_s;
        if (raw.pressed[kKeyEscape] || listener_->hear(raw) || listening_left_s_ <= 0) listener_.reset();
        return true;
    }
    if (!is_open()) return false;
    sticks_steer_ = !page_.watches_sticks;
    if (is_at_title()) {
        steps.back = false;
        steps.right = 0;
    }
    take(steps);
    return steps.any();
}

}  // namespace lander

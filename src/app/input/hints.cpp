#include "app/input/hints.hpp"

#include <algorithm>

#include "lander/io/text.hpp"

namespace lander {

namespace {

Action gamepad_stand_in(Action action) {
    switch (action) {
        case Action::TakeOver: return Action::Simplex;
        case Action::Replay: return Action::Vertical;
        case Action::Retry: return Action::Hold;
        default: return action;
    }
}

/// The screen's buttons say for themselves what they do.
std::string name_on_screen(const std::vector<Action>& actions) {
    if (std::ranges::count(actions, Action::Throttle) > 0) return "Right lever:";
    if (std::ranges::count(actions, Action::ThrottleUp) > 0) return "Up/Down:";
    return std::ranges::count(actions, Action::LeanLeft) > 0 ? "Left slider:" : "";
}

}  // namespace

std::string Hints::label_of(Layer layer, const Source& source) const {
    if (source.kind != Source::Kind::Key) return name_of(source);
    return layout_->label_at(goes_by_place(layer) ? source.code : layout_->place_of(source.code));
}

std::string Hints::name_in(Layer layer, const std::vector<Action>& actions) const {
    std::vector<std::string> names;
    for (const Action action : actions) {
        Source source = bindings_->source(layer, action);
        if (source == Source{} && layer == Layer::Gamepad) source = bindings_->source(layer, gamepad_stand_in(action));
        if (source == Source{}) continue;
        std::string name = label_of(layer, source);
        // Names that differ only in their last word are merged: "D-pad up/down", and "Left stick" for both its ways.
        const std::string stem = name.substr(0, name.rfind(' '));
        if (names.empty() || stem == name || !names.back().starts_with(stem)) {
            names.push_back(name);
        } else if (source.is_axis()) {
            names.back() = source.code == kMouseAcross ? "Mouse across" : stem;
        } else {
            names.push_back(name.substr(stem.size() + 1));
        }
    }
    return joined(names, "/");
}

std::string Hints::name(const std::vector<Action>& actions) const {
    if (device_ == Device::Touch) return name_on_screen(actions);
    if (device_ == Device::Gamepad) return name_in(Layer::Gamepad, actions);
    const std::string mouse = device_ == Device::Mouse ? name_in(Layer::Mouse, actions) : "";
    return mouse.empty() ? name_in(Layer::Keyboard, actions) : mouse;
}

std::string Hints::line(const std::vector<Hint>& hints) const {
    std::vector<std::string> parts;
    for (const Hint& hint : hints) {
        if (const std::string keys = name(hint.actions); !keys.empty()) parts.push_back(keys + " " + hint.does);
    }
    return joined(parts, "  ·  ");
}

std::string Hints::labelled(const std::string& label, Action action) const {
    const std::string key = name({action});
    return key.empty() ? label : label + " (" + key + ")";
}

std::string Hints::to_start() const {
    if (device_ == Device::Mouse) return "Click";
    if (device_ == Device::Touch) return "Tap";
    const std::string key = name({Action::TakeOver});
    return "Press " + (key.empty() ? name(kThrottleActions) : key);
}

bool Hints::means(Action asked, Action wanted) const {
    return asked == wanted || (device_ == Device::Gamepad && asked == gamepad_stand_in(wanted));
}

}  // namespace lander

#include "app/input/hints.hpp"

#include "lander/io/text.hpp"

namespace lander {

std::string sources_text(const Bindings& bindings, Layer layer, const std::vector<Action>& actions) {
    std::vector<std::string> names;
    for (const Action action : actions) {
        const Source source = bindings.source(layer, action);
        if (source == Source{}) continue;
        std::string name = name_of(source);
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
    if (device_ == Device::Gamepad) return sources_text(*bindings_, Layer::Gamepad, actions);
    const std::string mouse = device_ == Device::Mouse ? sources_text(*bindings_, Layer::Mouse, actions) : "";
    return mouse.empty() ? sources_text(*bindings_, Layer::Keyboard, actions) : mouse;
}

std::string Hints::line(const std::vector<Hint>& hints) const {
    std::vector<std::string> parts;
    for (const Hint& hint : hints) {
        if (const std::string keys = name(hint.actions); !keys.empty()) parts.push_back(keys + " " + hint.does);
    }
    return joined(parts, "  ·  ");
}

std::string Hints::to_start() const {
    if (device_ == Device::Mouse) return "Click";
    const std::string key = name({device_ == Device::Gamepad ? Action::Simplex : Action::TakeOver});
    return "Press " + (key.empty() ? name(kThrottleActions) : key);
}

}  // namespace lander

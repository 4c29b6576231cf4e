// Names the keys or buttons for an action, as they are bound on the device in use.
#pragma once

#include "app/input/bindings.hpp"

namespace lander {

struct Hint {
    std::vector<Action> actions;
    std::string does;
};

class Hints {
public:
    Hints(const Bindings& bindings, Device device, const KeyLayout& layout)
        : bindings_(&bindings), layout_(&layout), device_(device) {}

    Device device() const { return device_; }
    /// As printed on it. Empty for no source.
    std::string label_of(Layer layer, const Source& source) const;
    /// Such as "Up/Down", or "Left stick" for both its ways. Empty if none of them is bound in the layer.
    std::string name_in(Layer layer, const std::vector<Action>& actions) const;
    /// Someone with a mouse has a keyboard too, so that serves for what the mouse lacks.
    std::string name(const std::vector<Action>& actions) const;
    /// Leaves out what is not bound.
    std::string line(const std::vector<Hint>& hints) const;
    /// For a button, as in "Kick (B)".
    std::string labelled(const std::string& label, Action action) const;
    /// What starts a flight that is waiting, as in "Press Enter".
    std::string to_start() const;
    /// Whether `asked` is the `wanted` action, or stands in for it. A gamepad has too few buttons, so when there is no
    /// flight to hand over, those of the autopilots do other things.
    bool means(Action asked, Action wanted) const;

private:
    const Bindings* bindings_;
    const KeyLayout* layout_;
    Device device_;
};

inline const std::vector<Action> kThrottleActions{Action::ThrottleUp, Action::ThrottleDown, Action::Throttle};
inline const std::vector<Action> kTurnActions{Action::TurnLeft, Action::TurnRight, Action::LeanLeft, Action::LeanRight};

}  // namespace lander

// Names the keys or buttons for an action, as they are bound on the device in use.
#pragma once

#include "app/input/bindings.hpp"

namespace lander {

struct Hint {
    std::vector<Action> actions;
    std::string does;
};

/// Such as "Up/Down", or "Left stick" for both its ways. Empty if none of them is bound in the layer.
std::string sources_text(const Bindings& bindings, Layer layer, const std::vector<Action>& actions);

class Hints {
public:
    Hints(const Bindings& bindings, Device device) : bindings_(&bindings), device_(device) {}

    Device device() const { return device_; }
    const Bindings& bindings() const { return *bindings_; }
    /// Someone with a mouse has a keyboard too, so that serves for what the mouse lacks.
    std::string name(const std::vector<Action>& actions) const;
    /// Leaves out what is not bound.
    std::string line(const std::vector<Hint>& hints) const;
    /// What starts a flight that is waiting, as in "Press Enter".
    std::string to_start() const;

private:
    const Bindings* bindings_;
    Device device_;
};

inline const std::vector<Action> kThrottleActions{Action::ThrottleUp, Action::ThrottleDown, Action::Throttle};
inline const std::vector<Action> kTurnActions{Action::TurnLeft, Action::TurnRight, Action::LeanLeft, Action::LeanRight};

}  // namespace lander

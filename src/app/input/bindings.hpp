// Everything that a player can ask for, and which key, button or axis asks for it.
#pragma once

#include <map>
#include <span>

#include "app/input/input_source.hpp"

namespace lander {

/// Each has a line in the table in bindings.cpp.
enum class Action {
    ThrottleUp,
    ThrottleDown,
    Throttle,
    ThrottleFull,
    ThrottleCut,
    TurnLeft,
    TurnRight,
    LeanLeft,
    LeanRight,
    Afterburner,
    PushForward,
    PushBack,
    PitchUp,
    PitchDown,
    YawLeft,
    YawRight,
    Warp,
    ZoomIn,
    ZoomOut,
    SwingLeft,
    SwingRight,
    SwingUp,
    SwingDown,
    Simplex,
    Vertical,
    Hold,
    Optimal,
    Rendezvous,
    Apollo,
    Stage,
    PreviousPad,
    NextPad,
    RateHold,
    LevelOut,
    Director,
    Camera,
    Menu,
    Pause,
    Restart,
    NewTerrain,
    TakeOver,
    Replay,
    Retry,
    Help,
    Charts,
    Search,
    Tuning,
    Faults,
    Kick,
    SaveScenario,
    Save,
    Report,
    Screenshot,
    Fullscreen,
    Mute,
    Quit
};

/// A set of bindings. The last two are the halves of the keyboard in a two-player game.
enum class Layer { Keyboard, Gamepad, Mouse, LeftKeys, RightKeys };

inline constexpr std::array kLayers{Layer::Keyboard, Layer::Gamepad, Layer::Mouse, Layer::LeftKeys, Layer::RightKeys};

Device device_of(Layer layer);

/// The halves of the keyboard are shapes for a hand, so their keys go by place. The rest go by what is printed on them.
constexpr bool goes_by_place(Layer layer) {
    return layer >= Layer::LeftKeys;
}

struct ActionInfo {
    /// A flight control and a held action are read for as long as they are down; the others act once.
    enum class Kind { Flight, Held, Once };
    Action action;
    Kind kind;
    std::string_view name;  ///< In the settings file.
    std::string_view label;
    std::array<std::string_view, kLayers.size()> defaults;  ///< By Layer.

    bool is_in(Layer layer) const { return kind == Kind::Flight || layer < Layer::LeftKeys; }
};

std::span<const ActionInfo> all_actions();
const ActionInfo& info_of(Action action);

class Bindings {
public:
    /// The defaults.
    Bindings();

    Source source(Layer layer, Action action) const;
    std::optional<Action> action_on(Layer layer, const Source& source) const;
    /// An action that had the source gets this one's old source in exchange, and is returned.
    std::optional<Action> bind(Layer layer, Action action, const Source& source);
    void reset(Layer layer);
    /// For keyboard bindings that were chosen by place: each that is not a default gets its key's name in the layout.
    void rename_chosen_keys(const KeyLayout& layout);

    bool operator==(const Bindings&) const = default;

private:
    std::map<std::pair<Layer, Action>, Source> sources_;
};

// A wider dead zone hides more of a control's drift at rest, and wastes more of its travel. The pointer does not spring
// back to the middle, so its lean is made finer there.
inline constexpr AxisShape kStickShape{0.18};
inline constexpr AxisShape kTriggerShape{0.04};
inline constexpr AxisShape kMouseAcrossShape{0.08, 1.5};
inline constexpr AxisShape kMouseHeightShape{0.02};

/// All that the user can set about the controls.
struct InputMap {
    Bindings bindings;
    AxisShapes shapes{kStickShape,   kStickShape,   kStickShape,       kStickShape,
                      kTriggerShape, kTriggerShape, kMouseAcrossShape, kMouseHeightShape};
    bool mouse_flying = false;

    bool operator==(const InputMap&) const = default;
};

}  // namespace lander

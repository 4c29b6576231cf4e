// From what the keyboard, mouse and gamepads report to what the player wants.
#pragma once

#include "app/input/bindings.hpp"
#include "lander/pilots/manual_pilot.hpp"

namespace lander {

/// What one of two players holds. The gamepads are numbered as they were plugged in.
enum class Seat { LeftKeys, RightKeys, FirstPad, SecondPad };

inline constexpr std::array<std::string_view, 4> kSeatNames{"left", "right", "pad1", "pad2"};

/// The bit of Intent::touched that is set while the mouse has the controls.
inline constexpr unsigned kMouseTouch = 1U << 16U;

/// Those of the throttle and the turn.
inline constexpr unsigned kMainTouches = (1U << 8U) - 1;

/// For `touched_before`, when whatever is held already is not to count as new.
inline constexpr unsigned kEveryTouch = ~0U;

/// What the player wants in one frame.
struct Intent {
    Controls controls;
    /// One bit for each flight control that is being worked.
    unsigned touched = 0;
    std::vector<Action> actions;
    bool warp = false;
    glm::dvec2 camera_turn_rad{0};
    double zoom_steps = 0;
    std::array<Controls, kSeatNames.size()> seats{};  ///< By Seat, in a two-player game.
    bool clicked = false;                             ///< The left mouse button went down, anywhere.
    bool pressed_b = false;                           ///< A gamepad's button for going back, however it is bound.
    bool unplugged = false;                           ///< A gamepad that was in use has just gone.

    /// Whether the player has clicked, or is working one of `among` that was not in `touched_before`. By default
    /// that is any but a moving mouse.
    bool has_new_touch(unsigned touched_before, unsigned among = ~kMouseTouch) const {
        return clicked || (touched & ~touched_before & among) != 0;
    }
};

class InputMapper {
public:
    /// With two players, a key that is in either half of the keyboard does nothing else.
    Intent read(const RawInput& raw, double elapsed_s, const InputMap& map = {}, bool two_players = false);

    /// The one that was touched last.
    Device device() const { return device_; }
    const KeyLayout& layout() const { return layout_; }
    bool has_pad(Seat seat) const;
    /// The mouse lets go of the controls until it is moved again.
    void release_mouse() { mouse_has_controls_ = false; }
    /// So that a lean which was let go in one flight does not hold the next one upright.
    void forget_lean();
    bool mouse_has_controls() const { return mouse_has_controls_; }

private:
    /// What a set of controls remembers between frames: an analogue control that was in use goes on being in force
    /// when it returns to rest, until a key takes over.
    struct Grip {
        bool lever_has_throttle = false;
        bool stick_has_lean = false;

        void apply_to(Controls& controls, bool keys_touched);
    };
    struct PadMemory {
        std::optional<GamepadState> last;
        /// A trigger rests at -1. One that has only ever read 0 is missing or has not reported yet, and is not half
        /// pulled.
        std::array<bool, 6> axis_has_reported{};
        bool used = false;
        Grip grip;
    };

    void read_keyboard(const RawInput& raw, const InputMap& map, bool two_players, double elapsed_s, Intent& intent);

    void read_gamepad(std::size_t slot, const GamepadState& pad, const InputMap& map, double elapsed_s, Intent& intent);
    void read_mouse(const RawInput& raw, const InputMap& map, double elapsed_s, Intent& intent);
    void read_touch(const RawInput& raw, bool two_players, double elapsed_s, Intent& intent);
    void note_plugging(std::size_t slot, bool is_there, bool two_players, Intent& intent);

    std::array<PadMemory, 16> pads_{};
    std::array<std::optional<std::size_t>, 2> seated_slots_;
    std::optional<std::size_t> slot_in_use_;
    std::array<Grip, 2> key_grips_{};
    Grip grip_;
    std::optional<glm::dvec2> resting_cursor_;
    bool mouse_has_controls_ = false;
    Device device_ = Device::Keyboard;
    KeyLayout layout_;
};

}  // namespace lander

#include "lander/app/bindings.hpp"

#include <algorithm>

namespace lander {
namespace {

using enum ActionInfo::Kind;

// clang-format off
constexpr auto kActions = std::to_array<ActionInfo>({
    // The defaults are for the keyboard, a gamepad, the mouse, and the left and right players' keys.
    {Action::ThrottleUp,   Flight, "throttle_up",   "Throttle up",         {"Up", "", "", "W", "Up"}},
    {Action::ThrottleDown, Flight, "throttle_down", "Throttle down",       {"Down", "", "", "S", "Down"}},
    {Action::Throttle,     Flight, "throttle",      "Throttle lever",      {"", "Right trigger", "Mouse height"}},
    {Action::TurnLeft,     Flight, "turn_left",     "Turn left",           {"Left", "Left stick left", "", "A", "Left"}},
    {Action::TurnRight,    Flight, "turn_right",    "Turn right",          {"Right", "Left stick right", "", "D", "Right"}},
    {Action::LeanLeft,     Flight, "lean_left",     "Lean left, up to 45°",  {"", "", "Mouse left"}},
    {Action::LeanRight,    Flight, "lean_right",    "Lean right, up to 45°", {"", "", "Mouse right"}},
    {Action::Afterburner,  Flight, "afterburner",   "Afterburner",         {"X", "B", "Left click", "Q", "Right Shift"}},
    {Action::PitchUp,      Flight, "pitch_up",      "Pitch forward",       {"K"}},
    {Action::PitchDown,    Flight, "pitch_down",    "Pitch back",          {"I"}},
    {Action::YawLeft,      Flight, "yaw_left",      "Yaw left",            {"J"}},
    {Action::YawRight,     Flight, "yaw_right",     "Yaw right",           {"L"}},
    {Action::Warp,         Held,   "warp",          "Time warp",           {"Tab", "Right bumper", "Middle click"}},
    {Action::ZoomIn,       Held,   "zoom_in",       "Zoom in",             {"+", "D-pad up"}},
    {Action::ZoomOut,      Held,   "zoom_out",      "Zoom out",            {"-", "D-pad down"}},
    {Action::SwingLeft,    Held,   "swing_left",    "Swing the camera left",  {"", "Right stick left"}},
    {Action::SwingRight,   Held,   "swing_right",   "Swing the camera right", {"", "Right stick right"}},
    {Action::SwingUp,      Held,   "swing_up",      "Swing the camera up",    {"", "Right stick up"}},
    {Action::SwingDown,    Held,   "swing_down",    "Swing the camera down",  {"", "Right stick down"}},
    {Action::Simplex,      Once,   "simplex",       "Autopilot: to a pad",      {"1", "A"}},
    {Action::Vertical,     Once,   "vertical",      "Autopilot: straight down", {"Space", "X"}},
    {Action::Hold,         Once,   "hold",          "Autopilot: hold the rate", {"2", "Left bumper"}},
    {Action::Optimal,      Once,   "optimal",       "Autopilot: least fuel",    {"3", "Left trigger"}},
    {Action::Rendezvous,   Once,   "rendezvous",    "Autopilot: rendezvous",    {"4", "Guide"}},
    {Action::PreviousPad,  Once,   "previous_pad",  "Aim for the pad to the left",  {"["}},
    {Action::NextPad,      Once,   "next_pad",      "Aim for the pad to the right", {"]"}},
    {Action::RateHold,     Once,   "rate_hold",     "Assist: descent-rate hold", {"H", "Left stick click"}},
    {Action::LevelOut,     Once,   "level_out",     "Assist: level out",   {"U", "Right stick click"}},
    {Action::Camera,       Once,   "camera",        "Next camera",         {"C", "Y"}},
    {Action::Menu,         Once,   "menu",          "Menu",                {"M", "Start", "Right click"}},
    {Action::Pause,        Once,   "pause",         "Pause",               {"P"}},
    {Action::Restart,      Once,   "restart",       "Restart",             {"R", "Back"}},
    {Action::NewTerrain,   Once,   "new_terrain",   "New terrain, or next mission", {"N", "D-pad right"}},
    {Action::TakeOver,     Once,   "take_over",     "Start, or fly on from a replay", {"Enter"}},
    {Action::Help,         Once,   "help",          "Help",                {"F1", "D-pad left"}},
    {Action::Charts,       Once,   "charts",        "Charts",              {"G"}},
    {Action::Search,       Once,   "search",        "Search panel",        {"O"}},
    {Action::Tuning,       Once,   "tuning",        "Tuning panel",        {"T"}},
    {Action::Kick,         Once,   "kick",          "Tuning: kick",        {"B"}},
    {Action::SaveScenario, Once,   "save_scenario", "Tuning: save as a scenario", {}},
    {Action::Save,         Once,   "save",          "Save the flight",     {"S"}},
    {Action::Report,       Once,   "report",        "Write its report",    {"W"}},
    {Action::Screenshot,   Once,   "screenshot",    "Screenshot",          {"F12"}},
    {Action::Fullscreen,   Once,   "fullscreen",    "Fullscreen",          {"F11"}},
    {Action::Mute,         Once,   "mute",          "Mute",                {"F9"}},
    {Action::Quit,         Once,   "quit",          "Quit",                {"Esc"}},
});
// clang-format on

}  // namespace

Device device_of(Layer layer) {
    if (layer == Layer::Gamepad) return Device::Gamepad;
    return layer == Layer::Mouse ? Device::Mouse : Device::Keyboard;
}

std::span<const ActionInfo> all_actions() {
    return kActions;
}

const ActionInfo& info_of(Action action) {
    return *std::find_if(kActions.begin(), kActions.end(),
                         [&](const ActionInfo& info) { return info.action == action; });
}

Bindings::Bindings() {
    for (const Layer layer : kLayers) reset(layer);
}

void Bindings::reset(Layer layer) {
    for (const ActionInfo& info : kActions) {
        sources_[{layer, info.action}] =
            source_named(device_of(layer), info.defaults[static_cast<std::size_t>(layer)]).value_or(Source{});
    }
}

Source Bindings::source(Layer layer, Action action) const {
    return sources_.at({layer, action});
}

std::optional<Action> Bindings::action_on(Layer layer, const Source& source) const {
    for (const auto& [place, bound] : sources_) {
        if (place.first == layer && bound == source && source != Source{}) return place.second;
    }
    return std::nullopt;
}

std::optional<Action> Bindings::bind(Layer layer, Action action, const Source& source) {
    const std::optional<Action> holder = action_on(layer, source);
    if (holder == action) return std::nullopt;
    if (holder) sources_[{layer, *holder}] = sources_[{layer, action}];
    sources_[{layer, action}] = source;
    return holder;
}

}  // namespace lander

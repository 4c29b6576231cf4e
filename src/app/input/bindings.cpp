#include "app/input/bindings.hpp"

#include <algorithm>

namespace lander {
namespace {

constexpr auto kFlight = ActionInfo::Kind::Flight;
constexpr auto kHeld = ActionInfo::Kind::Held;
constexpr auto kOnce = ActionInfo::Kind::Once;

// clang-format off
constexpr auto kActions = std::to_array<ActionInfo>({
    // The defaults are for the keyboard, a gamepad, the mouse, and the left and right players' keys.
    {Action::ThrottleUp,   kFlight, "throttle_up",   "Throttle up",         {"Up", "", "", "W", "Up"}},
    {Action::ThrottleDown, kFlight, "throttle_down", "Throttle down",       {"Down", "", "", "S", "Down"}},
    {Action::Throttle,     kFlight, "throttle",      "Throttle lever",      {"", "Right trigger", "Mouse height"}},
    {Action::ThrottleFull, kFlight, "throttle_full", "Full throttle",       {"F", "", "", "F", "Page Up"}},
    {Action::ThrottleCut,  kFlight, "throttle_cut",  "Cut the engine",      {"Z", "", "", "Z", "Page Down"}},
    {Action::TurnLeft,     kFlight, "turn_left",     "Turn left",           {"Left", "Left stick left", "", "A", "Left"}},
    {Action::TurnRight,    kFlight, "turn_right",    "Turn right",          {"Right", "Left stick right", "", "D", "Right"}},
    {Action::LeanLeft,     kFlight, "lean_left",     "Lean left, up to 45°",  {"", "", "Mouse left"}},
    {Action::LeanRight,    kFlight, "lean_right",    "Lean right, up to 45°", {"", "", "Mouse right"}},
    {Action::Afterburner,  kFlight, "afterburner",   "Afterburner, or jets", {"X", "B", "Left click", "Q", "Right Shift"}},
    {Action::PushForward,  kFlight, "push_forward",  "Apollo: click up",    {"", "Left stick up"}},
    {Action::PushBack,     kFlight, "push_back",     "Apollo: click down",  {"", "Left stick down"}},
    {Action::PitchUp,      kFlight, "pitch_up",      "Pitch forward",       {"K"}},
    {Action::PitchDown,    kFlight, "pitch_down",    "Pitch back",          {"I"}},
    {Action::YawLeft,      kFlight, "yaw_left",      "Yaw left",            {"J"}},
    {Action::YawRight,     kFlight, "yaw_right",     "Yaw right",           {"L"}},
    {Action::Warp,         kHeld,   "warp",          "Time warp",           {"Tab", "Right bumper", "Middle click"}},
    {Action::ZoomIn,       kHeld,   "zoom_in",       "Zoom in",             {"+", "D-pad up"}},
    {Action::ZoomOut,      kHeld,   "zoom_out",      "Zoom out",            {"-", "D-pad down"}},
    {Action::SwingLeft,    kHeld,   "swing_left",    "Swing the camera left",  {"", "Right stick left"}},
    {Action::SwingRight,   kHeld,   "swing_right",   "Swing the camera right", {"", "Right stick right"}},
    {Action::SwingUp,      kHeld,   "swing_up",      "Swing the camera up",    {"", "Right stick up"}},
    {Action::SwingDown,    kHeld,   "swing_down",    "Swing the camera down",  {"", "Right stick down"}},
    {Action::Simplex,      kOnce,   "simplex",       "Autopilot: to a pad",      {"1", "A"}},
    {Action::Vertical,     kOnce,   "vertical",      "Autopilot: straight down", {"Space", "X"}},
    {Action::Hold,         kOnce,   "hold",          "Autopilot: hold the rate", {"2", "Left bumper"}},
    {Action::Optimal,      kOnce,   "optimal",       "Autopilot: least fuel",    {"3", "Left trigger"}},
    {Action::Rendezvous,   kOnce,   "rendezvous",    "Autopilot: rendezvous",    {"4", "Guide"}},
    {Action::Apollo,       kOnce,   "apollo",        "Autopilot: Apollo's own",  {"5"}},
    {Action::Stage,        kOnce,   "stage",         "Stage: abort, or lift off", {"A"}},
    {Action::PreviousPad,  kOnce,   "previous_pad",  "Aim for the pad to the left",  {"["}},
    {Action::NextPad,      kOnce,   "next_pad",      "Aim for the pad to the right", {"]"}},
    {Action::RateHold,     kOnce,   "rate_hold",     "Assist: descent-rate hold", {"H", "Left stick click"}},
    {Action::LevelOut,     kOnce,   "level_out",     "Assist: level out",   {"U", "Right stick click"}},
    {Action::Director,     kOnce,   "director",      "Assist: flight director", {"D"}},
    {Action::Camera,       kOnce,   "camera",        "Next camera",         {"C", "Y"}},
    {Action::Menu,         kOnce,   "menu",          "Menu",                {"M", "Start", "Right click"}},
    {Action::Pause,        kOnce,   "pause",         "Pause",               {"P"}},
    {Action::Restart,      kOnce,   "restart",       "Restart",             {"R", "Back"}},
    {Action::NewTerrain,   kOnce,   "new_terrain",   "New terrain, or next mission", {"N", "D-pad right"}},
    {Action::TakeOver,     kOnce,   "take_over",     "Start, or go on", {"Enter"}},
    {Action::Replay,       kOnce,   "replay",        "Watch the replay",    {"V"}},
    {Action::Retry,        kOnce,   "retry",         "Retry the last 10 seconds", {"Backspace"}},
    {Action::Help,         kOnce,   "help",          "Help",                {"F1", "D-pad left"}},
    {Action::Charts,       kOnce,   "charts",        "Charts",              {"G"}},
    {Action::Search,       kOnce,   "search",        "Search panel",        {"O"}},
    {Action::Tuning,       kOnce,   "tuning",        "Tuning panel",        {"T"}},
    {Action::Faults,       kOnce,   "faults",        "Faults panel",        {"E"}},
    {Action::Kick,         kOnce,   "kick",          "Tuning: kick",        {"B"}},
    {Action::SaveScenario, kOnce,   "save_scenario", "Tuning: save as a scenario", {}},
    {Action::Save,         kOnce,   "save",          "Save the flight",     {"S"}},
    {Action::Report,       kOnce,   "report",        "Write its report",    {"W"}},
    {Action::Screenshot,   kOnce,   "screenshot",    "Screenshot",          {"F12"}},
    {Action::Fullscreen,   kOnce,   "fullscreen",    "Fullscreen",          {"F11"}},
    {Action::Mute,         kOnce,   "mute",          "Mute",                {"F9"}},
    {Action::Quit,         kOnce,   "quit",          "Close, or quit",      {"Esc"}},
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

void Bindings::rename_chosen_keys(const KeyLayout& layout) {
    const Bindings by_place = *this;
    const Bindings defaults;
    reset(Layer::Keyboard);
    for (const ActionInfo& info : kActions) {
        Source chosen = by_place.source(Layer::Keyboard, info.action);
        if (chosen == defaults.source(Layer::Keyboard, info.action)) continue;
        chosen.code = layout.name_at(chosen.code);
        bind(Layer::Keyboard, info.action, chosen);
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

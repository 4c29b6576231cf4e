#include "app/platform/web/page.hpp"

#include <imgui.h>

#include <algorithm>
#include <cfloat>

#include "app/input/bindings.hpp"

namespace lander {
namespace {

/// 0 for a key that the game does not know.
std::size_t place_named(const Json& name) {
    return source_named(Device::Keyboard, name.get<std::string>()).value_or(Source{}).code;
}

Keys keys_named(const Json& names) {
    Keys keys;
    for (const Json& name : names) keys[place_named(name)] = true;
    return keys.reset(0);
}

glm::dvec2 pair_in(const Json& pair) {
    return {pair.at(0).get<double>(), pair.at(1).get<double>()};
}

std::optional<GamepadState> gamepad_in(const Json& pad) {
    if (pad.is_null()) return std::nullopt;
    GamepadState state;
    pad.at("axes").get_to(state.axes);
    pad.at("buttons").get_to(state.buttons);
    return state;
}

std::vector<TouchedControl> touched_controls_in(const Json& controls) {
    std::vector<TouchedControl> touched;
    for (const Json& control : controls) {
        const auto info = std::ranges::find(all_actions(), control.at("action").get<std::string>(), &ActionInfo::name);
        if (info != all_actions().end()) touched.push_back({info->action, control.at("level"), control.at("began")});
    }
    return touched;
}

}  // namespace

void Page::take(const Json& frame) {
    elapsed_s_ = frame.at("elapsed_s");
    is_hidden_ = frame.at("hidden");
    size_px_ = pair_in(frame.at("size_px"));
    pixel_ratio_ = frame.at("pixel_ratio");
    input_ = {};
    take_keys(frame.at("keys"));
    take_pointer(frame.at("pointer"));
    const Json& pads = frame.at("gamepads");
    for (std::size_t slot = 0; slot < std::min(pads.size(), input_.gamepads.size()); ++slot)
        input_.gamepads[slot] = gamepad_in(pads[slot]);
    input_.touched_controls = touched_controls_in(frame.at("controls"));
    input_.has_finger = input_.has_finger || !input_.touched_controls.empty();
    frame.at("dropped").get_to(input_.dropped_files);
}

void Page::take_keys(const Json& keys) {
    input_.held = keys_named(keys.at("held"));
    input_.pressed = keys_named(keys.at("pressed"));
    for (const Json& key : keys.at("typed")) input_.typed.push_back({key.at(1), place_named(key.at(0))});
    for (const Json& key : keys.at("printed")) {
        const std::size_t place = place_named(key.at(0));
        if (place > 0 && place < characters_.size()) characters_[place] = key.at(1);
    }
    input_.layout = KeyLayout(characters_);
}

void Page::take_pointer(const Json& pointer) {
    if (!pointer.at("place").is_null()) input_.cursor = pair_in(pointer.at("place"));
    input_.mouse_held = pointer.at("held").get<unsigned>();
    input_.mouse_pressed = pointer.at("clicked").get<unsigned>();
    input_.wheel_steps = pointer.at("wheel_steps");
    input_.mouse_drag = pair_in(pointer.at("drag"));
    input_.has_finger = pointer.at("is_finger");
}

RawInput Page::poll(bool ui_has_mouse) {
    // Here, because the fonts are made for it before the UI is fed.
    if (ImGui::GetCurrentContext() != nullptr) ImGui::GetIO().DisplayFramebufferScale = {pixel_ratio_, pixel_ratio_};
    input_.ui_has_mouse = ui_has_mouse;
    if (ui_has_mouse) input_.mouse_drag = {0, 0};
    return input_;
}

void Page::feed_ui() {
    ImGuiIO& io = ImGui::GetIO();
    const glm::vec2 size = glm::vec2(size_px_) / pixel_ratio_;
    const glm::vec2 cursor = input_.cursor ? glm::vec2(*input_.cursor) * size : glm::vec2(-FLT_MAX);
    io.DisplaySize = {size.x, size.y};
    io.DeltaTime = std::max(elapsed_s_, FLT_EPSILON);  // a browser's clock is coarse, and ImGui refuses zero
#if IMGUI_VERSION_NUM >= 18700
    io.AddMousePosEvent(cursor.x, cursor.y);
    io.AddMouseButtonEvent(ImGuiMouseButton_Left, input_.mouse_held[kMouseButtonLeft]);
#else
    io.MousePos = {cursor.x, cursor.y};
    io.MouseDown[ImGuiMouseButton_Left] = input_.mouse_held[kMouseButtonLeft];
#endif
}

std::span<const float> Page::sound(std::size_t count) {
    samples_.resize(count);
    synth_.render(sounds_, samples_);
    return samples_;
}

}  // namespace lander

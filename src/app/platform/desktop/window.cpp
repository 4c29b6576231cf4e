#include "app/platform/desktop/window.hpp"

#include <glad/gl.h>

#include <GLFW/glfw3.h>
#include <backends/imgui_impl_glfw.h>
#include <imgui_internal.h>

#include <algorithm>
#include <string>
#include <thread>
#include <utility>

namespace lander {
namespace {

static_assert(kKeySpace == GLFW_KEY_SPACE && kKeyApostrophe == GLFW_KEY_APOSTROPHE && kKeyComma == GLFW_KEY_COMMA &&
              kKey0 == GLFW_KEY_0 && kKeySemicolon == GLFW_KEY_SEMICOLON && kKeyEqual == GLFW_KEY_EQUAL &&
              kKeyA == GLFW_KEY_A && kKeyGraveAccent == GLFW_KEY_GRAVE_ACCENT && kKeyWorld1 == GLFW_KEY_WORLD_1 &&
              kKeyEscape == GLFW_KEY_ESCAPE && kKeyEnter == GLFW_KEY_ENTER && kKeyTab == GLFW_KEY_TAB &&
              kKeyBackspace == GLFW_KEY_BACKSPACE && kKeyRight == GLFW_KEY_RIGHT && kKeyLeft == GLFW_KEY_LEFT &&
              kKeyDown == GLFW_KEY_DOWN && kKeyUp == GLFW_KEY_UP && kKeyCapsLock == GLFW_KEY_CAPS_LOCK &&
              kKeyF1 == GLFW_KEY_F1 && kKeypad0 == GLFW_KEY_KP_0 && kKeypadDecimal == GLFW_KEY_KP_DECIMAL &&
              kKeypadEnter == GLFW_KEY_KP_ENTER && kKeyLeftShift == GLFW_KEY_LEFT_SHIFT &&
              kKeyLeftAlt == GLFW_KEY_LEFT_ALT);
static_assert(kKeyMinus == GLFW_KEY_MINUS && kKeyLeftBracket == GLFW_KEY_LEFT_BRACKET &&
              kKeyRightBracket == GLFW_KEY_RIGHT_BRACKET && kKeyWorld2 == GLFW_KEY_WORLD_2 &&
              kKeypadSubtract == GLFW_KEY_KP_SUBTRACT && kKeypadAdd == GLFW_KEY_KP_ADD);
static_assert(kMouseButtonLeft == GLFW_MOUSE_BUTTON_LEFT && kMouseButtonRight == GLFW_MOUSE_BUTTON_RIGHT);
static_assert(kPadButtonA == GLFW_GAMEPAD_BUTTON_A && kPadButtonB == GLFW_GAMEPAD_BUTTON_B &&
              kPadButtonDpadUp == GLFW_GAMEPAD_BUTTON_DPAD_UP &&
              kPadButtonDpadRight == GLFW_GAMEPAD_BUTTON_DPAD_RIGHT &&
              kPadButtonDpadDown == GLFW_GAMEPAD_BUTTON_DPAD_DOWN &&
              kPadButtonDpadLeft == GLFW_GAMEPAD_BUTTON_DPAD_LEFT);
static_assert(kPadAxisLeftX == GLFW_GAMEPAD_AXIS_LEFT_X && kPadAxisLeftY == GLFW_GAMEPAD_AXIS_LEFT_Y &&
              kPadAxisLeftTrigger == GLFW_GAMEPAD_AXIS_LEFT_TRIGGER &&
              kPadAxisRightTrigger == GLFW_GAMEPAD_AXIS_RIGHT_TRIGGER);

constexpr auto kShortestFrame = std::chrono::milliseconds(6);  // for displays that do not wait for a refresh
constexpr double kHiddenWait_s = 0.05;  // nothing is drawn then, so nothing else would slow the loop

std::string glfw_error() {
    const char* description = nullptr;
    glfwGetError(&description);
    return description != nullptr ? description : "no reason given";
}

Window& window_of(GLFWwindow* handle) {
    return *static_cast<Window*>(glfwGetWindowUserPointer(handle));
}

template <class Value>
std::span<const Value> list_from(const Value* (*get)(int, int*), int slot) {
    int count = 0;
    const Value* values = get(slot, &count);
    return {values, static_cast<std::size_t>(count)};
}

/// Read in every frame, since the user may switch layouts at any time and GLFW does not say when.
KeyLayout present_layout() {
    KeyLayout::Characters characters{};
    for (const NamedSource& key : sources_of(Device::Keyboard)) {
        const std::size_t place = key.source.code;
        const char* name = place < characters.size() ? glfwGetKeyName(static_cast<int>(place), 0) : nullptr;
        if (name == nullptr) continue;
        unsigned character = 0;
        ImTextCharFromUtf8(&character, name, nullptr);
        characters[place] = character;
    }
    return KeyLayout(characters);
}

std::string guid_in(int slot) {
    const char* guid = glfwGetJoystickGUID(slot);
    return guid != nullptr ? guid : "";
}

std::optional<GamepadState> gamepad_in(int slot, const HalfAxes& half_axes) {
    GLFWgamepadstate reported{};
    if (glfwGetGamepadState(slot, &reported) != GLFW_TRUE) return std::nullopt;
    GamepadState pad;
    std::copy_n(std::begin(reported.axes), pad.axes.size(), pad.axes.begin());
    std::copy_n(std::begin(reported.buttons), pad.buttons.size(), pad.buttons.begin());
    half_axes.apply(guid_in(slot),
                    {list_from(glfwGetJoystickAxes, slot), list_from(glfwGetJoystickButtons, slot),
                     list_from(glfwGetJoystickHats, slot)},
                    pad);
    return pad;
}

}  // namespace

Window::Window(const glm::ivec2& size_px) {
    if (glfwInit() != GLFW_TRUE) {
        throw NoDisplay("cannot open a window (" + glfw_error() + "); 'lander run' flies without one");
    }
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHint(GLFW_AUTO_ICONIFY, GLFW_FALSE);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    handle_ = glfwCreateWindow(size_px.x, size_px.y, "Lunar Lander", nullptr, nullptr);
    if (handle_ != nullptr) glfwMakeContextCurrent(handle_);
    if (handle_ == nullptr || gladLoadGL(glfwGetProcAddress) < GLAD_MAKE_VERSION(3, 3)) {
        const std::string cause = glfw_error();
        glfwTerminate();
        throw std::runtime_error("the window needs OpenGL 3.3 (" + cause + "); 'lander run' flies without it");
    }
    glfwSwapInterval(1);
    listen();
    speaker_ = std::make_unique<Speaker>();
    last_frame_ = std::chrono::steady_clock::now();
}

Window::~Window() {
    glfwTerminate();
}

void Window::attach_ui() {
    ImGui_ImplGlfw_InitForOpenGL(handle_, true);
}

void Window::detach_ui() {
    ImGui_ImplGlfw_Shutdown();
}

void Window::feed_ui() {
    ImGui_ImplGlfw_NewFrame();
}

double Window::wait_for_frame() {
    if (is_hidden()) glfwWaitEventsTimeout(kHiddenWait_s);
    std::this_thread::sleep_until(last_frame_ + kShortestFrame);
    const auto now = std::chrono::steady_clock::now();
    return std::chrono::duration<double>(now - std::exchange(last_frame_, now)).count();
}

void Window::listen() {
    glfwSetWindowUserPointer(handle_, this);
    glfwSetKeyCallback(handle_, [](GLFWwindow* handle, int key, int /*scancode*/, int action, int /*modifiers*/) {
        window_of(handle).on_key(key, action);
    });
    glfwSetCharCallback(handle_, [](GLFWwindow* handle, unsigned character) {
        window_of(handle).input_.typed.push_back({character, window_of(handle).last_key_});
    });
    glfwSetScrollCallback(
        handle_, [](GLFWwindow* handle, double /*x*/, double y) { window_of(handle).input_.wheel_steps += y; });
    glfwSetDropCallback(handle_, [](GLFWwindow* handle, int count, const char** paths) {
        window_of(handle).input_.dropped_files.assign(paths, paths + count);
    });
    glfwSetMouseButtonCallback(handle_, [](GLFWwindow* handle, int button, int action, int /*modifiers*/) {
        window_of(handle).on_mouse_button(button, action);
    });
}

void Window::on_key(int key, int action) {
    const auto code = static_cast<std::size_t>(key);
    if (action != GLFW_RELEASE) last_key_ = code < input_.held.size() ? code : 0;
    if (code >= input_.held.size()) return;
    input_.held[code] = action != GLFW_RELEASE;
    if (action == GLFW_PRESS) input_.pressed[code] = true;
}

void Window::on_mouse_button(int button, int action) {
    const auto code = static_cast<std::size_t>(button);
    if (code >= input_.mouse_held.size()) return;
    input_.mouse_held[code] = action != GLFW_RELEASE;
    if (action == GLFW_PRESS) input_.mouse_pressed[code] = true;
}

RawInput Window::poll(bool ui_has_mouse) {
    glfwPollEvents();
    RawInput input = std::exchange(input_, {});
    input_.held = input.held;
    input_.mouse_held = input.mouse_held;
    input.ui_has_mouse = ui_has_mouse;
    input.layout = present_layout();
    read_cursor(input);
    for (std::size_t slot = 0; slot < input.gamepads.size(); ++slot) {
        const int joystick = static_cast<int>(slot);
        input.gamepads[slot] = gamepad_in(joystick, half_axes_);
        const char* name = input.gamepads[slot] ? nullptr : glfwGetJoystickName(joystick);
        if (name != nullptr) input.unmapped_joystick = {name, guid_in(joystick)};
    }
    return input;
}

void Window::read_cursor(RawInput& input) {
    glm::dvec2 cursor;
    glfwGetCursorPos(handle_, &cursor.x, &cursor.y);
    glm::ivec2 size;
    glfwGetWindowSize(handle_, &size.x, &size.y);
    const glm::dvec2 extent(std::max(size.x, 1), std::max(size.y, 1));
    input.cursor = cursor / extent;
    const std::optional<glm::dvec2> last_cursor = std::exchange(drag_cursor_, std::nullopt);
    if (input.mouse_held[GLFW_MOUSE_BUTTON_LEFT] && !input.ui_has_mouse) {
        input.mouse_drag = (cursor - last_cursor.value_or(cursor)) / extent.y;
        drag_cursor_ = cursor;
    }
}

/// The one that holds the middle of the window, or else the primary.
GLFWmonitor* Window::monitor_under() const {
    glm::ivec2 middle{0};
    glm::ivec2 size{0};
    glfwGetWindowPos(handle_, &middle.x, &middle.y);
    glfwGetWindowSize(handle_, &size.x, &size.y);
    middle += size / 2;
    int count = 0;
    GLFWmonitor** monitors = glfwGetMonitors(&count);
    for (int i = 0; i < count; ++i) {
        glm::ivec2 corner{0};
        glfwGetMonitorPos(monitors[i], &corner.x, &corner.y);
        const glm::ivec2 at = middle - corner;
        const GLFWvidmode* mode = glfwGetVideoMode(monitors[i]);
        if (mode != nullptr && at.x >= 0 && at.y >= 0 && at.x < mode->width && at.y < mode->height) return monitors[i];
    }
    return glfwGetPrimaryMonitor();
}

void Window::set_fullscreen(bool fullscreen) {
    if (fullscreen == windowed_.has_value()) return;
    if (const std::optional<glm::ivec4> was = std::exchange(windowed_, std::nullopt)) {
        glfwSetWindowMonitor(handle_, nullptr, was->x, was->y, was->z, was->w, GLFW_DONT_CARE);
    } else {
        GLFWmonitor* monitor = monitor_under();
        const GLFWvidmode* mode = monitor != nullptr ? glfwGetVideoMode(monitor) : nullptr;
        if (mode == nullptr) return;
        glm::ivec4& place = windowed_.emplace(0);
        glfwGetWindowPos(handle_, &place.x, &place.y);
        glfwGetWindowSize(handle_, &place.z, &place.w);
        glfwSetWindowMonitor(handle_, monitor, 0, 0, mode->width, mode->height, mode->refreshRate);
    }
    glfwSwapInterval(1);
}

void Window::add_gamepad_mappings(const std::string& mappings) {
    if (!mappings.empty()) glfwUpdateGamepadMappings(mappings.c_str());
    half_axes_ = HalfAxes(mappings);
}

void Window::present() {
    glfwSwapBuffers(handle_);
}

bool Window::was_closed() const {
    return glfwWindowShouldClose(handle_) != 0;
}

bool Window::is_hidden() const {
    const glm::ivec2 size = size_px();
    return size.x <= 0 || size.y <= 0 || glfwGetWindowAttrib(handle_, GLFW_ICONIFIED) != 0;
}

glm::ivec2 Window::size_px() const {
    glm::ivec2 size;
    glfwGetFramebufferSize(handle_, &size.x, &size.y);
    return size;
}

}  // namespace lander

#include "lander/app/window.hpp"

#include <glad/gl.h>

#include <GLFW/glfw3.h>

#include <algorithm>
#include <string>
#include <utility>

namespace lander {
namespace {

std::string glfw_error() {
    const char* description = nullptr;
    glfwGetError(&description);
    return description != nullptr ? description : "no reason given";
}

Window& window_of(GLFWwindow* handle) {
    return *static_cast<Window*>(glfwGetWindowUserPointer(handle));
}

std::optional<GamepadState> gamepad_in(int slot) {
    GLFWgamepadstate reported{};
    if (glfwGetGamepadState(slot, &reported) != GLFW_TRUE) return std::nullopt;
    GamepadState pad;
    std::copy_n(std::begin(reported.axes), pad.axes.size(), pad.axes.begin());
    std::copy_n(std::begin(reported.buttons), pad.buttons.size(), pad.buttons.begin());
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
}

Window::~Window() {
    glfwTerminate();
}

void Window::listen() {
    glfwSetWindowUserPointer(handle_, this);
    glfwSetKeyCallback(handle_, [](GLFWwindow* handle, int key, int /*scancode*/, int action, int /*modifiers*/) {
        window_of(handle).on_key(key, action);
    });
    glfwSetCharCallback(handle_,
                        [](GLFWwindow* handle, unsigned character) { window_of(handle).on_character(character); });
    glfwSetScrollCallback(handle_,
                          [](GLFWwindow* handle, double /*x*/, double y) { window_of(handle).wheel_steps_ += y; });
}

void Window::on_key(int key, int action) {
    last_key_ = key;
    const auto code = static_cast<std::size_t>(key);
    if (code >= input_.held.size()) return;
    input_.held[code] = action != GLFW_RELEASE;
    if (action == GLFW_PRESS) input_.pressed[code] = true;
    if (action != GLFW_RELEASE && key == GLFW_KEY_KP_ADD) ++input_.zoom_steps;
    if (action != GLFW_RELEASE && key == GLFW_KEY_KP_SUBTRACT) --input_.zoom_steps;
}

/// Zoom goes by the character typed, because + and - are on different keys in every layout.
void Window::on_character(unsigned character) {
    const bool closer = character == '+' || character == '=';
    if ((!closer && character != '-') || last_key_ == GLFW_KEY_KP_ADD || last_key_ == GLFW_KEY_KP_SUBTRACT) return;
    input_.zoom_steps += closer ? 1 : -1;
    if (last_key_ == GLFW_KEY_1) input_.pressed[GLFW_KEY_1] = false;  // Swiss and Czech keyboards have + there
}

RawInput Window::poll(bool ui_has_mouse) {
    constexpr double kHiddenWait_s = 0.05;
    if (is_hidden()) glfwWaitEventsTimeout(kHiddenWait_s);
    glfwPollEvents();
    RawInput input = input_;
    input_ = {};
    input_.held = input.held;
    if (const double wheel_steps = std::exchange(wheel_steps_, 0); !ui_has_mouse) input.zoom_steps += wheel_steps;

    const std::optional<glm::dvec2> last_cursor = std::exchange(drag_cursor_, std::nullopt);
    if (glfwGetMouseButton(handle_, GLFW_MOUSE_BUTTON_LEFT) == GLFW_PRESS && !ui_has_mouse) {
        glm::dvec2 cursor;
        glfwGetCursorPos(handle_, &cursor.x, &cursor.y);
        int height = 0;
        glfwGetWindowSize(handle_, nullptr, &height);
        input.mouse_drag = (cursor - last_cursor.value_or(cursor)) / static_cast<double>(std::max(height, 1));
        drag_cursor_ = cursor;
    }
    for (std::size_t slot = 0; slot < input.gamepads.size(); ++slot) {
        input.gamepads[slot] = gamepad_in(static_cast<int>(slot));
    }
    return input;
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

// The GLFW window, with its OpenGL context and its events.
#pragma once

#include <glm/vec4.hpp>

#include <memory>
#include <stdexcept>

#include "app/input/input_source.hpp"

struct GLFWmonitor;
struct GLFWwindow;

namespace lander {

class NoDisplay : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

class Window {
public:
    /// Throws NoDisplay, or std::runtime_error when there is no OpenGL 3.3.
    explicit Window(const glm::ivec2& size_px);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    /// What has happened since the last call. A drag is left out while the UI has the mouse.
    RawInput poll(bool ui_has_mouse);
    void present();
    void set_fullscreen(bool fullscreen);
    /// Lines in SDL's format.
    static void add_gamepad_mappings(const std::string& mappings);

    bool was_closed() const;
    /// Minimised, or with no pixels to draw.
    bool is_hidden() const;
    glm::ivec2 size_px() const;
    GLFWwindow* handle() const { return handle_; }

private:
    void listen();
    void on_key(int key, int action);
    void on_character(unsigned character);
    void on_mouse_button(int button, int action);
    void read_cursor(RawInput& input);
    GLFWmonitor* monitor_under() const;

    GLFWwindow* handle_ = nullptr;
    RawInput input_;
    int last_key_ = 0;
    std::optional<glm::ivec4> windowed_;  ///< Its position and size, while it is fullscreen.
    std::optional<glm::dvec2> drag_cursor_;
};

}  // namespace lander

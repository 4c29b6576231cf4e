// The GLFW window, with its OpenGL context and its events.
#pragma once

#include <memory>
#include <stdexcept>

#include "lander/app/input.hpp"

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

    /// What has happened since the last call. The mouse is left out while the UI has it.
    RawInput poll(bool ui_has_mouse);
    void present();

    bool was_closed() const;
    /// Minimised, or with no pixels to draw.
    bool is_hidden() const;
    glm::ivec2 size_px() const;
    GLFWwindow* handle() const { return handle_; }

private:
    void listen();
    void on_key(int key, int action);
    void on_character(unsigned character);

    GLFWwindow* handle_ = nullptr;
    RawInput input_;
    int last_key_ = 0;
    double wheel_steps_ = 0;
    std::optional<glm::dvec2> drag_cursor_;
};

}  // namespace lander

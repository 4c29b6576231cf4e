// The desktop: a GLFW window with its OpenGL context and its events, and a speaker.
#pragma once

#include <glm/vec4.hpp>

#include <chrono>
#include <memory>
#include <stdexcept>

#include "app/input/half_axes.hpp"
#include "app/platform/desktop/speaker.hpp"
#include "app/platform/platform.hpp"

struct GLFWmonitor;
struct GLFWwindow;

namespace lander {

class NoDisplay : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

class Window final : public Platform {
public:
    /// Throws NoDisplay, or std::runtime_error when there is no OpenGL 3.3.
    explicit Window(const glm::ivec2& size_px);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window() override;

    RawInput poll(bool ui_has_mouse) override;
    bool is_hidden() const override;
    glm::ivec2 size_px() const override;
    unsigned framebuffer() const override { return 0; }
    void present() override;
    void set_fullscreen(bool fullscreen) override;
    void play(const Sounds& sounds) override { speaker_->play(sounds); }
    void attach_ui() override;
    void detach_ui() override;
    void feed_ui() override;

    /// Sleeps until the next frame is due, and returns the seconds since the last.
    double wait_for_frame();
    bool was_closed() const;
    /// As usable_mappings gives them.
    void add_gamepad_mappings(const std::string& mappings);

private:
    void listen();
    void on_key(int key, int action);
    void on_mouse_button(int button, int action);
    void read_cursor(RawInput& input);
    GLFWmonitor* monitor_under() const;

    GLFWwindow* handle_ = nullptr;
    std::unique_ptr<Speaker> speaker_;
    std::chrono::steady_clock::time_point last_frame_;
    RawInput input_;
    HalfAxes half_axes_;
    std::size_t last_key_ = 0;
    std::optional<glm::ivec4> windowed_;  ///< Its position and size, while it is fullscreen.
    std::optional<glm::dvec2> drag_cursor_;
};

}  // namespace lander

// Dear ImGui's context, with the fonts and style that suit the window's size.
#pragma once

#include "app/hud/canvas.hpp"

namespace lander {

class Platform;

class Ui {
public:
    /// Needs a current OpenGL context. With no platform there is no mouse.
    explicit Ui(Platform* platform);
    Ui(const Ui&) = delete;
    Ui& operator=(const Ui&) = delete;
    ~Ui();

    /// The canvas lies behind every ImGui window.
    Canvas begin_frame(const glm::ivec2& size_px);
    /// Draws into the bound framebuffer.
    static void end_frame();
    static bool has_mouse();

private:
    void rescale(float scale, float pixel_ratio);

    Platform* platform_;
    Fonts fonts_{};
    float scale_px_ = 0;
};

}  // namespace lander

// All that a frame needs from the machine. The desktop's window is one platform.
#pragma once

#include "app/input/input_source.hpp"
#include "app/sound/synth.hpp"

namespace lander {

class Platform {
public:
    virtual ~Platform() = default;

    /// What has happened since the last call. A drag is left out while the UI has the mouse.
    virtual RawInput poll(bool ui_has_mouse) = 0;
    /// Minimised, or with no pixels to draw.
    virtual bool is_hidden() const = 0;
    virtual glm::ivec2 size_px() const = 0;
    /// OpenGL's name for what to draw into.
    virtual unsigned framebuffer() const = 0;
    virtual void present() = 0;
    virtual void set_fullscreen(bool fullscreen) = 0;
    /// From now until the next call.
    virtual void play(const Sounds& sounds) = 0;

    // Dear ImGui reads the mouse for itself. The first two are called just after its context is made and just before it
    // is destroyed, and the third before each of its frames.
    virtual void attach_ui() = 0;
    virtual void detach_ui() = 0;
    virtual void feed_ui() = 0;
};

}  // namespace lander

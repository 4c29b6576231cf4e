// Opens a frame for drawing and closes it again, with multisampling if that is wanted.
#pragma once

#include <optional>

#include "render/frame.hpp"
#include "render/gl.hpp"

namespace lander {

class FrameTarget {
public:
    /// With 0 samples, drawing goes straight to the frame's framebuffer.
    explicit FrameTarget(int samples) : samples_(samples) {}

    /// Binds what is to be drawn into, and clears it.
    void begin(const Frame& frame);
    /// At the near plane, so that the depth test rejects whatever is drawn behind them afterwards.
    void draw_covers(const Frame& frame) const;
    /// Leaves the picture in the frame's framebuffer, and that bound.
    void finish(const Frame& frame) const;

private:
    struct Buffers {
        gl::Target multisampled;
        gl::Target resolved;
    };

    int samples_;
    std::optional<Buffers> buffers_;
    gl::Program cover_program_{"cover"};
    gl::Mesh square_ = gl::unit_square();
};

}  // namespace lander

#include "render/frame_target.hpp"

namespace lander {
namespace {

/// From the bound framebuffer, which `framebuffer` then replaces.
void copy_picture_to(GLuint framebuffer, const glm::ivec2& at_px, const glm::ivec2& size_px) {
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    glBlitFramebuffer(0, 0, size_px.x, size_px.y, at_px.x, at_px.y, at_px.x + size_px.x, at_px.y + size_px.y,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
}

}  // namespace

void FrameTarget::begin(const Frame& frame) {
    if (samples_ > 0 && (!buffers_ || buffers_->multisampled.size_px() != frame.size_px)) {
        buffers_.reset();  // first, so that two sets are never held at once
        buffers_ = Buffers{gl::Target(frame.size_px, samples_, frame.is_floating),
                           gl::Target(frame.size_px, 0, frame.is_floating)};
    }
    const glm::ivec2 origin_px = buffers_ ? glm::ivec2(0) : frame.origin_px;
    glBindFramebuffer(GL_FRAMEBUFFER, buffers_ ? buffers_->multisampled.id() : frame.framebuffer);
    glViewport(origin_px.x, origin_px.y, frame.size_px.x, frame.size_px.y);
    glScissor(origin_px.x, origin_px.y, frame.size_px.x, frame.size_px.y);
    glEnable(GL_SCISSOR_TEST);
    glClearColor(0, 0, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glDisable(GL_SCISSOR_TEST);
}

void FrameTarget::draw_covers(const Frame& frame) const {
    const auto to_clip = [&](const glm::vec2& at_px) {
        return (at_px / glm::vec2(frame.size_px) - 0.5F) * glm::vec2(2, -2);
    };
    cover_program_.use();
    for (const Cover& cover : frame.covers) {
        cover_program_.set("corners", glm::vec4(to_clip(cover.min_px), to_clip(cover.max_px)));
        cover_program_.set("paint", cover.color);
        square_.draw();
    }
}

void FrameTarget::finish(const Frame& frame) const {
    if (!buffers_) return;
    // In two steps, because a resolve needs the same format on both sides, and the window's is not ours to choose.
    copy_picture_to(buffers_->resolved.id(), {0, 0}, frame.size_px);
    copy_picture_to(frame.framebuffer, frame.origin_px, frame.size_px);
}

}  // namespace lander

#include "app/platform/desktop/offscreen.hpp"

#include <glad/gl.h>

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <fmt/core.h>

#include <stdexcept>

#include "render/gl.hpp"

namespace lander {
namespace {

class Context {
public:
    Context() {
        // Mesa has a platform that needs no display at all; other drivers' default one often does not either.
        if (!open(eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr)) &&
            !open(eglGetDisplay(nullptr))) {
            throw std::runtime_error(
                "drawing without a window needs OpenGL 3.3 through EGL (on Debian: libegl-mesa0 and libgl1-mesa-dri)");
        }
    }
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;
    ~Context() {
        eglMakeCurrent(display_, nullptr, nullptr, nullptr);
        eglDestroyContext(display_, context_);
    }

private:
    bool open(EGLDisplay display) {
        display_ = display;
        if (display == nullptr || eglInitialize(display, nullptr, nullptr) == EGL_FALSE ||
            eglBindAPI(EGL_OPENGL_API) == EGL_FALSE) {
            return false;
        }
        const std::array<EGLint, 7> attributes{
            EGL_CONTEXT_MAJOR_VERSION,           3,       EGL_CONTEXT_MINOR_VERSION, 3, EGL_CONTEXT_OPENGL_PROFILE_MASK,
            EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, EGL_NONE};
        context_ = eglCreateContext(display, nullptr, nullptr, attributes.data());
        return context_ != nullptr && eglMakeCurrent(display, nullptr, nullptr, context_) == EGL_TRUE &&
               gladLoadGL(eglGetProcAddress) >= GLAD_MAKE_VERSION(3, 3);
    }

    EGLDisplay display_ = nullptr;
    EGLContext context_ = nullptr;
};

}  // namespace

struct OffscreenTarget::Parts {
    explicit Parts(const glm::ivec2& size_px) : target(size_px, 0) {}

    Context context;
    gl::Target target;
};

OffscreenTarget::OffscreenTarget(const glm::ivec2& size_px) : parts_(std::make_unique<Parts>(size_px)) {}

OffscreenTarget::~OffscreenTarget() = default;

glm::ivec2 OffscreenTarget::size_px() const {
    return parts_->target.size_px();
}

unsigned OffscreenTarget::framebuffer() const {
    return parts_->target.id();
}

void OffscreenTarget::finish() {
    glFinish();
    if (const GLenum error = glGetError(); error != GL_NO_ERROR) {
        throw std::runtime_error(fmt::format("OpenGL error {:#x} while drawing", error));
    }
}

Viewpoint Offscreen::draw(const FlightView& view, double elapsed_s, const std::function<void(const Canvas&)>& overlay) {
    const Viewpoint seen = display_.draw(view, cameras_, elapsed_s, target_.size_px(), target_.framebuffer(), overlay);
    OffscreenTarget::finish();
    return seen;
}

}  // namespace lander

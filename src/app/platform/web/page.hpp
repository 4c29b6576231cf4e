// The browser: a canvas and its events, as the page's script reports them for each frame.
#pragma once

#include "app/platform/platform.hpp"
#include "io/base/json.hpp"

namespace lander {

class Page final : public Platform {
public:
    /// A `Frame` of page/types.js.
    void take(const Json& frame);
    /// The next samples of what is playing. They last until the next call.
    std::span<const float> sound(std::size_t count);

    RawInput poll(bool ui_has_mouse) override;
    bool is_hidden() const override { return is_hidden_ || size_px_.x <= 0 || size_px_.y <= 0; }
    glm::ivec2 size_px() const override { return size_px_; }
    unsigned framebuffer() const override { return 0; }
    void present() override {}
    void set_fullscreen(bool /*fullscreen*/) override {}  // the script follows the game, even with no picture
    void play(const Sounds& sounds) override { sounds_ = sounds; }
    void attach_ui() override {}
    void detach_ui() override {}
    void feed_ui() override;

private:
    void take_keys(const Json& frame);
    void take_pointer(const Json& pointer);

    RawInput input_;
    KeyLayout::Characters characters_{};
    glm::ivec2 size_px_{0};
    float pixel_ratio_ = 1;
    float elapsed_s_ = 0;
    bool is_hidden_ = false;
    Sounds sounds_;
    Synth synth_;
    std::vector<float> samples_;
};

}  // namespace lander

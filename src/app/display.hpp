// One whole picture: the scene, the HUD, and whatever goes on top. The window and `lander shot` both draw with this.
#pragma once

#include <functional>

#include "app/panels/ui.hpp"
#include "app/quality_governor.hpp"
#include "app/view/flight_view.hpp"
#include "app/window_options.hpp"
#include "render/renderer.hpp"

namespace lander {

/// The second camera is for the second player, while the picture is split.
struct Cameras {
    explicit Cameras(CameraMode mode) : each{Camera(mode), Camera(mode)} {}

    std::array<Camera, 2> each;
    bool split = false;
};

class Display {
public:
    /// Needs a current OpenGL context for as long as it lives. With no platform there is no mouse.
    Display(const ViewOptions& options, Platform* platform);

    /// With none, it is the options' `first_quality`, for as long as that is quick enough.
    void set_quality(std::optional<Quality> chosen);
    Quality quality() const { return options_.quality.value_or(governor_.quality()); }
    /// Says how long the last frame took to draw and show. True if the quality has been lowered for it.
    bool note_frame(double drawing_s);

    /// Eases the cameras on by `elapsed_s`, which is done here because they must keep clear of the ground that the
    /// renderer holds. Leaves the framebuffer bound, and returns what the first camera saw.
    Viewpoint draw(const FlightView& view, Cameras& cameras, double elapsed_s, const glm::ivec2& size_px,
                   unsigned framebuffer, const std::function<void(const Canvas&)>& overlay = {});

private:
    Renderer& renderer(std::size_t pane);

    ViewOptions options_;
    QualityGovernor governor_;
    std::array<std::unique_ptr<Renderer>, 2> renderers_;  ///< One to a pane, since each keeps the ground that it sees.
    Ui ui_;
};

}  // namespace lander

// Draws one ship, whole or in pieces, with its plume, and the map of its shadow.
#pragma once

#include "render/gl.hpp"
#include "render/stage.hpp"

namespace lander {

class ShipRenderer {
public:
    explicit ShipRenderer(int shadow_size_px);

    void set_model(const ShipModel& model);
    /// For a small change to the model, which leaves the shade in its corners as it is.
    void set_shape(const ShipModel& model);
    /// Changes the framebuffer and viewport.
    void draw_shadow_map(const Stage& stage);
    /// To kShadowMapUnit, where `draw` and the ground look for it.
    void bind_shadow_map() const;
    void draw(const Stage& stage) const;
    /// Seen through. Needs blending on, and leaves depth writing off.
    void draw_ghost(const Stage& stage, double opacity) const;
    /// Needs blending on.
    void draw_plume(const Stage& stage) const;

private:
    /// A `ghost_opacity` of 0 draws it solid.
    void draw_body(const Stage& stage, double ghost_opacity) const;

    gl::Object crowding_ = gl::linear_texture(GL_TEXTURE_3D);
    int shadow_size_px_;
    std::optional<glm::mat4x3> shadowed_;  ///< The ship's axes and the light that the shadow map shows.
    gl::Program program_{"ships/lander"};
    gl::Program shadow_program_{"ships/shadow"};
    gl::Program plume_program_{"ships/plume"};
    gl::Mesh mesh_{3, 3, 3, 2};
    gl::Mesh square_ = gl::unit_square();
    gl::Object shadow_map_;
    gl::Object shadow_framebuffer_{gl::Kind::Framebuffer};
};

}  // namespace lander

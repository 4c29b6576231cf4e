#include "render/ships/ship_renderer.hpp"

#include <glm/ext/matrix_relational.hpp>

#include "render/effects/particles.hpp"
#include "render/math.hpp"
#include "render/ships/crowding.hpp"

namespace lander {
namespace {

// Chosen by eye.
constexpr double kMostSoot = 0.6;  // the share of its light that a wreck loses
constexpr double kSootTime_s = 0.5;
constexpr double kShortestPlume_radii = 4;  // of the bell
constexpr double kPlumeGrowth_radii = 13;   // from no thrust to full

}  // namespace

ShipRenderer::ShipRenderer(int shadow_size_px) : shadow_size_px_(shadow_size_px), shadow_map_(gl::linear_texture()) {
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT16, shadow_size_px, shadow_size_px, 0, GL_DEPTH_COMPONENT,
                 GL_UNSIGNED_SHORT, nullptr);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glBindFramebuffer(GL_FRAMEBUFFER, shadow_framebuffer_.id());
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, shadow_map_.id(), 0);
    const GLenum no_color = GL_NONE;
    glDrawBuffers(1, &no_color);
    glReadBuffer(GL_NONE);
}

void ShipRenderer::set_model(const ShipModel& model) {
    set_shape(model);
    glBindTexture(GL_TEXTURE_3D, crowding_.id());
    glTexImage3D(GL_TEXTURE_3D, 0, GL_R8, kCrowdingCells, kCrowdingCells, kCrowdingCells, 0, GL_RED, GL_UNSIGNED_BYTE,
                 crowding_of(model).data());
}

void ShipRenderer::set_shape(const ShipModel& model) {
    mesh_.upload(model.vertices);
    shadowed_.reset();
}

void ShipRenderer::draw_shadow_map(const Stage& stage) {
    const bool casts = !stage.scene.crashed && stage.casts_shadow();
    const glm::mat4x3 pose =
        casts ? glm::mat4x3(stage.lander_axes[0], stage.lander_axes[1], stage.lander_axes[2], stage.light)
              : glm::mat4x3(0);
    // The last one will do while nothing in it would move by a tenth of a texel.
    if (shadowed_ && glm::all(glm::equal(pose, *shadowed_, 0.2F / static_cast<float>(shadow_size_px_)))) return;
    shadowed_ = pose;
    glBindFramebuffer(GL_FRAMEBUFFER, shadow_framebuffer_.id());
    glViewport(0, 0, shadow_size_px_, shadow_size_px_);
    glClear(GL_DEPTH_BUFFER_BIT);
    if (casts) {
        stage.use(shadow_program_);
        shadow_program_.set("axes", glm::mat3(stage.lander_axes));
        mesh_.draw(0, stage.model.solid_vertices());
    }
}

void ShipRenderer::bind_shadow_map() const {
    glActiveTexture(GL_TEXTURE0 + kShadowMapUnit);
    glBindTexture(GL_TEXTURE_2D, shadow_map_.id());
    glActiveTexture(GL_TEXTURE0);
}

void ShipRenderer::draw(const Stage& stage) const {
    draw_body(stage, 0);
}

void ShipRenderer::draw_ghost(const Stage& stage, double opacity) const {
    // Depth first, so that only its nearest surface shows.
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    glDepthMask(GL_TRUE);
    draw_body(stage, opacity);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glDepthMask(GL_FALSE);
    draw_body(stage, opacity);
}

void ShipRenderer::draw_body(const Stage& stage, double ghost_opacity) const {
    stage.use(program_);
    glActiveTexture(GL_TEXTURE0 + kCrowdingUnit);
    glBindTexture(GL_TEXTURE_3D, crowding_.id());
    glActiveTexture(GL_TEXTURE0);
    program_.set("crowding", kCrowdingUnit);
    program_.set("ghost", ghost_opacity);
    program_.set("blue", stage.scene.livery == Livery::Blue ? 1.0 : 0.0);
    program_.set("shadow_map", kShadowMapUnit);
    program_.set("magnification", stage.magnification);
    program_.set("sunlight", stage.sunlight);
    program_.set("earthshine", stage.earthshine);
    program_.set("soot",
                 stage.scene.crashed ? kMostSoot * smooth_step(0.0, kSootTime_s, stage.scene.since_contact_s) : 0);
    const auto place = [&](const Placement& placement) {
        program_.set("axes", glm::mat3(placement.axes));
        program_.set("origin", stage.view.from_eye(placement.origin_m));
    };
    if (!stage.scene.crashed) {
        place({stage.lander_m, stage.lander_axes});
        mesh_.draw();
        return;
    }
    for (std::size_t i = 0; i < stage.model.parts.size(); ++i) {
        place(debris_placement(stage, i));
        mesh_.draw(stage.model.parts[i].first_vertex, stage.model.parts[i].vertex_count);
    }
}

void ShipRenderer::draw_plume(const Stage& stage) const {
    if (stage.engine_power <= 0) return;
    const double bell_radius_m = stage.model.bell_radius_m * stage.magnification;
    const double length_m = bell_radius_m * (kShortestPlume_radii + kPlumeGrowth_radii * stage.engine_power);
    stage.use(plume_program_);
    plume_program_.set("bell", stage.view.from_eye(stage.to_world(stage.model.bell_m)));
    plume_program_.set("exhaust", glm::vec3(-stage.lander_axes[1] * length_m));
    plume_program_.set("bell_radius", bell_radius_m);
    plume_program_.set("power", stage.engine_power);
    plume_program_.set("afterburner", stage.scene.state.actuation.afterburner ? 1.0 : 0.0);
    plume_program_.set("time", stage.shader_clock_s());
    square_.draw();
}

}  // namespace lander

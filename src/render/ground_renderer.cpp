#include "lander/render/ground_renderer.hpp"

#include "lander/render/ground.hpp"
#include "lander/render/pad_markings.hpp"
#include "lander/render/scenery.hpp"

namespace lander {
namespace {

constexpr double kShadowReach_radii = 150;  // the Sun's width has blurred the lander's shadow away by then

constexpr double kCrater_radii = 1.1;

/// Whether the lander's shadow, or its crater, can fall on the tile.
bool is_near_lander(const GroundTile& tile, const Stage& stage) {
    const double size_m = tile.key.size_m();
    const glm::dvec3 low_m = tile.origin_m - stage.lander_m;
    const glm::dvec3 high_m = low_m + glm::dvec3(size_m, tile.highest_m - tile.lowest_m, size_m);
    const double radius_m = stage.model.radius_m;
    if (stage.scene.has_crater()) {
        return std::hypot(distance_to_span(low_m.x, high_m.x), distance_to_span(low_m.z, high_m.z)) <
               3.7 * kCrater_radii * radius_m;
    }
    if (stage.sunlight == 0) return false;
    const glm::dvec3 ray = -toward_sun();
    double enter_m = 0;
    double leave_m = kShadowReach_radii * radius_m;
    for (int axis = 0; axis < 3; ++axis) {
        const double a_m = (low_m[axis] - 1.5 * radius_m) / ray[axis];
        const double b_m = (high_m[axis] + 1.5 * radius_m) / ray[axis];
        enter_m = std::max(enter_m, std::min(a_m, b_m));
        leave_m = std::min(leave_m, std::max(a_m, b_m));
    }
    return enter_m <= leave_m;
}

}  // namespace

GroundRenderer::Uploaded::Uploaded(const GroundTile& tile) : texture(gl::linear_texture()) {
    mesh.upload(tile.vertices, tile.indices);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, kGridSize, kGridSize, 0, GL_RGBA, GL_UNSIGNED_BYTE, tile.texels.data());
}

void GroundRenderer::draw(const Stage& stage, const std::vector<const GroundTile*>& tiles, double spread_rad) {
    std::erase_if(uploaded_, [&](const auto& entry) { return !stage.ground.has_tile(entry.first); });

    for (const bool near_lander : {true, false}) draw_tiles(stage, tiles, spread_rad, near_lander);
}

void GroundRenderer::darken(const Stage& stage, const std::vector<const GroundTile*>& tiles, double spread_rad) {
    glEnable(GL_BLEND);
    glBlendEquation(GL_MIN);
    draw_tiles(stage, tiles, spread_rad, true);
    glBlendEquation(GL_FUNC_ADD);
    glDisable(GL_BLEND);
}

void GroundRenderer::draw_tiles(const Stage& stage, const std::vector<const GroundTile*>& tiles, double spread_rad,
                                bool near_lander) {
    const gl::Program& near_program = stage.scene.has_crater() ? scarred_program_ : shadowed_program_;
    const gl::Program& program = near_lander ? near_program : plain_program_;
    stage.use(program);
    program.set("detail", glm::vec2(spread_rad, kLeastSteepness));
    program.set("texture_layout", glm::vec2(1.0 / kGridSize, 1.0 * kTileApron / kGridSize));
    program.set("sunlight", stage.sunlight);
    program.set("brightest", glm::vec2(kBrightestSunlight, kBrightestFill));
    program.set("shadow_map", 1);
    program.set("shadow_reach", kShadowReach_radii);
    program.set("crater_radius",
                kCrater_radii * stage.model.radius_m * (0.01 + smooth_step(0.0, 0.25, stage.scene.since_contact_s)));
    for (const GroundTile* tile : tiles) {
        if (is_near_lander(*tile, stage) != near_lander) continue;
        const Uploaded& uploaded = uploaded_.try_emplace(tile->key, *tile).first->second;
        program.set("tile", glm::vec4(stage.view.from_eye(tile->origin_m), tile->key.texel_m()));
        glBindTexture(GL_TEXTURE_2D, uploaded.texture.id());
        uploaded.mesh.draw();
    }
}

void GroundRenderer::draw_pads(const Stage& stage) const {
    stage.use(pad_program_);
    pad_program_.set("shadow_map", 1);
    pad_program_.set("shadow_reach", stage.scene.crashed ? 0 : kShadowReach_radii);
    for (const PadMarking& pad : pad_markings(stage.scene, stage.view)) {
        pad_program_.set("center", stage.view.from_eye(pad.center_m));
        pad_program_.set("half_size", glm::vec2(pad.half_size_m));
        pad_program_.set("multiplier", stage.scene.scenario->terrain->pad(pad.number).multiplier);
        pad_program_.set("ends", glm::vec2(pad.has_left_end ? 1 : 0, pad.has_right_end ? 1 : 0));
        pad_program_.set("paint", pad.color);
        pad_program_.set("crater_radius", stage.scene.has_crater() ? kCrater_radii * stage.model.radius_m : 0);
        square_.draw();
    }
}

}  // namespace lander

#include "render/ground/ground_renderer.hpp"

#include <glm/common.hpp>

#include "render/ground/pad_markings.hpp"
#include "render/ground/tile_sight.hpp"
#include "render/land/scenery.hpp"

namespace lander {
namespace {

constexpr double kShadowReach_radii = 150;  // the Sun's width has blurred the lander's shadow away by then

constexpr double kCrater_radii = 1.1;

/// Whether the lander's shadow, or its crater, can fall on the tile.
bool is_near_lander(const GroundTile& tile, const Stage& stage) {
    const Box3 box = stage.view.curvature.bent(tile_box(tile.key, tile.lowest_m, tile.highest_m));
    const glm::dvec3 low_m = box.low_m - stage.lander_m;
    const glm::dvec3 high_m = box.high_m - stage.lander_m;
    const double radius_m = stage.model.radius_m;
    if (stage.scene.has_crater()) {
        if (stage.view.curvature.is_round() && high_m.y < -stage.view.curvature.radius_m) return false;  // the far side
        return std::hypot(distance_to_span(low_m.x, high_m.x), distance_to_span(low_m.z, high_m.z)) <
               3.7 * kCrater_radii * radius_m;
    }
    if (stage.sunlight + stage.earthshine == 0) return false;
    const glm::dvec3 ray = -stage.light;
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

/// Shadows are all but black, until the lander is in one and the eye adapts. From dusk to dawn it adapts further, to
/// the Earth's bluish light, unless it is so far off that it sees the day side too.
void set_fill(const gl::Program& program, const Stage& stage) {
    const Viewpoint& view = stage.view;
    double fill = std::lerp(0.05, 0.009, stage.sunlight);
    double night = 0;
    if (view.curvature.is_round()) {
        const double height_radii = view.curvature.unbent(view.eye_m).y / view.curvature.radius_m;
        const double near = 1 - smooth_step(0.2, 1.5, height_radii);
        night = near * (1 - smooth_step(-0.1, 0.25, stage.sun.y));
        fill = std::lerp(std::lerp(0.011, fill, near), 0.15, night);
    }
    program.set("fill", fill);
    program.set("grey", glm::mix(glm::vec3(1, 0.98F, 0.95F), glm::vec3(0.84F, 0.96F, 1.14F), night * night));
}

/// For `bent` in common.glsl. Returns the place from the eye.
glm::vec3 set_anchor(const gl::Program& program, const Viewpoint& view, const glm::dvec3& place_m) {
    const Curvature& curvature = view.curvature;
    if (curvature.is_round()) {
        const SinCos round = sin_cos(curvature.longitude_rad(place_m.x));
        const SinCos aside = sin_cos(place_m.z / curvature.radius_m);
        program.set("anchor", glm::vec4(round.sin, round.cos, aside.sin, aside.cos));
        program.set("anchor_radius", curvature.radius_m + place_m.y);
    }
    return view.from_eye(curvature.bent(place_m));
}

}  // namespace

GroundRenderer::GroundRenderer() {
    constexpr int kColumns = 32;
    constexpr int kRows = 8;
    std::vector<glm::vec2> corners;
    for (int cell = 0; cell < kColumns * kRows; ++cell) {
        for (const glm::ivec2& corner : {glm::ivec2(0, 0), {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}}) {
            const glm::ivec2 place = glm::ivec2(cell % kColumns, cell / kColumns) + corner;
            corners.push_back(2.0F * glm::vec2(place) / glm::vec2(kColumns, kRows) - 1.0F);
        }
    }
    bendable_square_.upload(corners);
}

GroundRenderer::Uploaded::Uploaded(const GroundTile& tile) : texture(gl::linear_texture()) {
    mesh.upload(tile.vertices, tile.indices);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, kGridSize, kGridSize, 0, GL_RGBA, GL_UNSIGNED_BYTE, tile.texels.data());
}

void GroundRenderer::draw(const Stage& stage, const std::vector<const GroundTile*>& tiles, const GroundDetail& detail) {
    std::erase_if(uploaded_, [&](const auto& entry) { return !stage.ground.has_tile(entry.first); });

    for (const bool near_lander : {true, false}) draw_tiles(stage, tiles, detail, near_lander);
}

void GroundRenderer::darken(const Stage& stage, const std::vector<const GroundTile*>& tiles,
                            const GroundDetail& detail) {
    glEnable(GL_BLEND);
    glBlendEquation(GL_MIN);
    draw_tiles(stage, tiles, detail, true);
    glBlendEquation(GL_FUNC_ADD);
    glDisable(GL_BLEND);
}

void GroundRenderer::draw_tiles(const Stage& stage, const std::vector<const GroundTile*>& tiles,
                                const GroundDetail& detail, bool near_lander) {
    const gl::Program& near_program = stage.scene.has_crater() ? scarred_program_ : shadowed_program_;
    const gl::Program& program = near_lander ? near_program : plain_program_;
    stage.use(program);
    program.set("detail", glm::vec3(detail.spread_rad, kLeastSteepness, detail.least_texel_m));
    program.set("texture_layout", glm::vec2(1.0 / kGridSize, 1.0 * kTileApron / kGridSize));
    set_fill(program, stage);
    program.set("true_sun", glm::vec3(stage.sun));
    program.set("earthshine", stage.earthshine);
    program.set("brightest", glm::vec2(kBrightestSunlight, kBrightestFill));
    program.set("shadow_map", 1);
    program.set("shadow_reach", kShadowReach_radii);
    program.set("crater_radius",
                kCrater_radii * stage.model.radius_m * (0.01 + smooth_step(0.0, 0.25, stage.scene.since_contact_s)));
    for (const GroundTile* tile : tiles) {
        if (is_near_lander(*tile, stage) != near_lander) continue;
        const Uploaded& uploaded = uploaded_.try_emplace(tile->key, *tile).first->second;
        program.set("tile", glm::vec4(set_anchor(program, stage.view, tile->origin_m), tile->key.texel_m()));
        glBindTexture(GL_TEXTURE_2D, uploaded.texture.id());
        uploaded.mesh.draw();
    }
}

void GroundRenderer::draw_pads(const Stage& stage) const {
    stage.use(pad_program_);
    pad_program_.set("shadow_map", 1);
    pad_program_.set("shadow_reach", stage.scene.crashed ? 0 : kShadowReach_radii);
    for (const PadMarking& pad : pad_markings(stage.scene, stage.view)) {
        pad_program_.set("center", set_anchor(pad_program_, stage.view, pad.center_m));
        pad_program_.set("half_size", glm::vec2(pad.half_size_m));
        pad_program_.set("multiplier", stage.scene.scenario->terrain->pad(pad.number).multiplier);
        pad_program_.set("ends", glm::vec2(pad.has_left_end ? 1 : 0, pad.has_right_end ? 1 : 0));
        pad_program_.set("paint", pad.color);
        pad_program_.set("crater_radius", stage.scene.has_crater() ? kCrater_radii * stage.model.radius_m : 0);
        // Unless it bends by less than a centimetre.
        const double radius_m = stage.view.curvature.radius_m;
        (radius_m > 0 && square(pad.half_size_m.x) > 0.02 * radius_m ? bendable_square_ : square_).draw();
    }
}

}  // namespace lander

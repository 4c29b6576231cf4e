#include "render/ground/ground_renderer.hpp"

#include <glm/common.hpp>

#include "render/ground/pad_markings.hpp"
#include "render/math.hpp"
#include "render/view/daylight.hpp"

namespace lander {
namespace {

constexpr double kCraterOpeningTime_s = 0.25;

void set_dust(const gl::Program& program, const Stage& stage) {
    const Blast blast = stage.blast.value_or(Blast());
    const glm::dvec3 offset_m = stage.view.curvature.bent(blast.place_m) - stage.lander_m;
    program.set("blast_offset", stage.blast ? glm::vec3(offset_m) : glm::vec3(0));
    program.set("dust_strength", blast.dust);
    program.set("dust_cleared", blast.cleared_radii);
    program.set("scour_strength", blast.scour);
    program.set("dust_time", stage.shader_clock_s());
    program.set("dust_sunlight", stage.sunlight);
}

/// Shadows are all but black, until the lander is in one and the eye adapts. From dusk to dawn it adapts further, to
/// the Earth's bluish light, unless it is so far off that it sees the day side too.
void set_fill(const gl::Program& program, const Stage& stage) {
    // Against a sunlight of 1. They are chosen by eye, and the night's is enough to land by.
    constexpr double kSunlitFill = 0.028;
    constexpr double kHillFill = 0.055;
    constexpr double kShadedFill = 0.085;
    constexpr double kWholeGlobeFill = 0.04;
    constexpr double kNightFill = 0.2;
    constexpr glm::vec3 kDayGrey(1, 0.98F, 0.95F);
    constexpr glm::vec3 kNightGrey(0.84F, 0.96F, 1.14F);
    const Viewpoint& view = stage.view;
    // Among steep hills much of the ground is in shadow, and the sunlit slopes throw light into it.
    const double sunlit_fill = std::lerp(kSunlitFill, kHillFill, stage.ground.landform().steepness());
    double fill = std::lerp(kShadedFill, sunlit_fill, stage.sunlight);
    double night = 0;
    if (view.curvature.is_round()) {
        const double height_radii = view.curvature.unbent(view.eye_m).y / view.curvature.radius_m;
        const double near = 1 - smooth_step(0.2, 1.5, height_radii);
        night = near * (1 - smooth_step(-0.1, 0.25, stage.sun.y));
        fill = std::lerp(std::lerp(kWholeGlobeFill, fill, near), kNightFill, night);
    }
    program.set("fill", fill);
    program.set("grey", glm::mix(kDayGrey, kNightGrey, night * night));
}

/// Makes a place in the scene the anchor of `bent` in common.glsl. Returns that place from the eye.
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

/// The unit square, in enough pieces to bend with the ground.
gl::Mesh divided_square() {
    constexpr int kColumns = 32;
    constexpr int kRows = 8;
    std::vector<glm::vec2> corners;
    for (int cell = 0; cell < kColumns * kRows; ++cell) {
        for (const glm::ivec2& corner : {glm::ivec2(0, 0), {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}}) {
            const glm::ivec2 place = glm::ivec2(cell % kColumns, cell / kColumns) + corner;
            corners.push_back(2.0F * glm::vec2(place) / glm::vec2(kColumns, kRows) - 1.0F);
        }
    }
    gl::Mesh mesh{2};
    mesh.upload(corners);
    return mesh;
}

/// Whether a flat pad would leave a globe by more than a centimetre. Its ends stand off by half_length² / 2R.
bool needs_bending(const PadMarking& pad, const Curvature& curvature) {
    constexpr double kMostGap_m = 0.01;
    return curvature.is_round() && square(pad.half_size_m.x) > 2 * kMostGap_m * curvature.radius_m;
}

}  // namespace

GroundRenderer::GroundRenderer() : bendable_square_(divided_square()) {
    using Names = std::vector<std::string>;
    for (const Names& mark :
         {Names{"shadow", "dust", "ground_dusty"}, Names{"no_shadow", "dust", "ground_dusty"}, Names{"ground_scarred"},
          Names{"shadow", "ground_calm"}, Names{"no_shadow", "ground_calm"}}) {
        for (const char* material : {"ground/regolith", "ground/rock"}) {
            Names names{"ground/ground", material};
            for (const std::string& name : mark) names.push_back("ground/" + name);
            programs_.emplace_back("ground/ground", names);
        }
    }
}

GroundRenderer::Uploaded::Uploaded(const GroundTile& tile) : texture(gl::linear_texture()) {
    mesh.upload(tile.vertices);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, kGridSize, kGridSize, 0, GL_RGBA, GL_UNSIGNED_BYTE, tile.texels.data());
}

void GroundRenderer::Uploaded::cut_as(const TileInView& shown, const TileMarks& marked) {
    if (cut == shown.cut && marks == marked) return;
    cut = shown.cut;
    marks = marked;
    std::array<std::vector<std::uint16_t>, kPrograms> by_program;
    const auto add = [&](const Triangles& triangles) {
        for (const GroundTriangle& triangle : triangles) {
            const std::size_t program =
                2 * static_cast<std::size_t>(marks[triangle.patch]) + (triangle.may_be_rock ? 1 : 0);
            std::ranges::copy(triangle.corners, std::back_inserter(by_program[program]));
        }
    };
    for (std::size_t number = 0; number < cut.size(); ++number) {
        const std::optional<SideSet>& skirts = cut[number];
        if (!skirts) continue;
        const TileQuarter& quarter = shown.tile->quarters[number];
        add(quarter.surface);
        for (std::size_t side = 0; side < kTileSides.size(); ++side) {
            if ((*skirts)[side]) add(quarter.skirts[side]);
        }
    }
    std::vector<std::uint16_t> indices;
    for (std::size_t program = 0; program < kPrograms; ++program) {
        std::ranges::copy(by_program[program], std::back_inserter(indices));
        first_indices[program + 1] = indices.size();
    }
    mesh.upload_indices(indices);
}

void GroundRenderer::draw(const Stage& stage, const GroundInView& in_view) {
    std::erase_if(uploaded_, [&](const auto& entry) { return !stage.ground.has_tile(entry.first); });

    draw_marks(stage, in_view, {Mark::DustAndShadow, Mark::Dust, Mark::Crater, Mark::Shadow, Mark::None});
}

void GroundRenderer::darken(const Stage& stage, const GroundInView& in_view) {
    glEnable(GL_BLEND);
    glBlendEquation(GL_MIN);
    draw_marks(stage, in_view, {Mark::DustAndShadow, Mark::Crater, Mark::Shadow});
    glBlendEquation(GL_FUNC_ADD);
    glDisable(GL_BLEND);
}

void GroundRenderer::draw_marks(const Stage& stage, const GroundInView& in_view, std::initializer_list<Mark> marks) {
    Tiles tiles;
    for (const TileInView& shown : in_view.tiles) {
        Uploaded& uploaded = uploaded_.try_emplace(shown.tile->key, *shown.tile).first->second;
        uploaded.cut_as(shown, marks_on(*shown.tile, stage));
        tiles.emplace_back(shown.tile, &uploaded);
    }
    for (const Mark mark : marks) {
        for (const std::size_t material : {0U, 1U})
            draw_with(2 * static_cast<std::size_t>(mark) + material, stage, tiles, in_view.detail);
    }
}

void GroundRenderer::draw_with(std::size_t program_number, const Stage& stage, const Tiles& tiles,
                               const GroundDetail& detail) {
    constexpr double kRockPeriod_m = 32768;  // within it, a float holds a place to a few millimetres
    // A software renderer shades nothing until a flush, and would leave a core idle while this thread sets up the rest.
    constexpr int kTilesBetweenFlushes = 24;
    const auto count_in = [&](const Uploaded* uploaded) {
        return uploaded->first_indices[program_number + 1] - uploaded->first_indices[program_number];
    };
    if (std::ranges::none_of(tiles, count_in, &Tiles::value_type::second)) return;
    const gl::Program& program = programs_[program_number];
    stage.use(program);
    set_dust(program, stage);
    program.set("spread", detail.spread_rad);
    program.set("least_steepness", kLeastSteepness);
    program.set("least_texel", detail.least_texel_m);
    program.set("texel_share", 1.0 / kGridSize);
    program.set("apron_share", 1.0 * kTileApron / kGridSize);
    set_fill(program, stage);
    program.set("true_sun", glm::vec3(stage.sun));
    program.set("earthshine", stage.earthshine);
    program.set("brightest", glm::vec2(kBrightestSunlight, kBrightestFill));
    program.set("shadow_map", kShadowMapUnit);
    program.set("shadow_reach", kShadowReach_radii);
    // Never quite 0, since the shader divides by it.
    const double opening = 0.01 + smooth_step(0.0, kCraterOpeningTime_s, stage.scene.since_contact_s);
    program.set("crater_radius", kCrashCrater_radii * stage.model.radius_m * opening);
    for (const auto& [tile, uploaded] : tiles) {
        if (count_in(uploaded) == 0) continue;
        if (++unflushed_tiles_ % kTilesBetweenFlushes == 0) glFlush();
        const glm::dvec3& origin_m = tile->origin_m;
        program.set("tile", glm::vec4(set_anchor(program, stage.view, origin_m), tile->key.texel_m()));
        if (program_number % 2 == 1) {
            program.set("tile_place", glm::vec3(origin_m - glm::round(origin_m / kRockPeriod_m) * kRockPeriod_m));
            program.set("tile_sun", glm::vec3(sun_at(stage.ground.landform().sky(), origin_m.x, origin_m.z)));
        }
        glBindTexture(GL_TEXTURE_2D, uploaded->texture.id());
        uploaded->mesh.draw(uploaded->first_indices[program_number], count_in(uploaded));
    }
}

void GroundRenderer::draw_pads(const Stage& stage) const {
    stage.use(pad_program_);
    set_dust(pad_program_, stage);
    pad_program_.set("shadow_map", kShadowMapUnit);
    pad_program_.set("shadow_reach", stage.scene.crashed ? 0 : kShadowReach_radii);
    pad_program_.set("crater_radius", stage.scene.has_crater() ? kCrashCrater_radii * stage.model.radius_m : 0);
    for (const PadMarking& pad : pad_markings(stage.scene, stage.view)) {
        pad_program_.set("center", set_anchor(pad_program_, stage.view, pad.center_m));
        pad_program_.set("half_size", glm::vec2(pad.half_size_m));
        pad_program_.set("multiplier", stage.scene.scenario->terrain->pad(pad.number).multiplier);
        pad_program_.set("ends", glm::vec2(pad.has_left_end ? 1 : 0, pad.has_right_end ? 1 : 0));
        pad_program_.set("paint", pad.color);
        (needs_bending(pad, stage.view.curvature) ? bendable_square_ : square_).draw();
    }
}

}  // namespace lander

#include "lander/render/renderer.hpp"

#include <future>

#include "lander/render/effects.hpp"
#include "lander/render/ground.hpp"
#include "lander/render/ground_renderer.hpp"
#include "lander/render/lander_renderer.hpp"
#include "lander/render/scenery.hpp"
#include "lander/render/sky.hpp"

namespace lander {
namespace {

struct QualityLevel {
    int samples;
    int tile_cells;
    int shadow_size_px;
    double texel_px;
    double tallest_px;  ///< A taller picture gets no finer ground, which bounds the memory.
};

constexpr QualityLevel kLow{0, 8, 320, 2.4, 720};
constexpr QualityLevel kHigh{4, 32, 1536, 1.9, 900};

}  // namespace

struct Renderer::Parts {
    explicit Parts(const QualityLevel& chosen) : level(chosen), lander_renderer(chosen.shadow_size_px) {}

    /// Builds the ground and the model, unless the scenario is the one they were built for.
    void prepare(const Scenario& scenario) {
        if (scenario.terrain == terrain) return;
        terrain = scenario.terrain;
        ground_renderer.forget_tiles();
        ground.reset();
        ground = std::make_unique<Ground>(scenario, level.tile_cells);
        model = make_lander_model(scenario.vehicle);
        lander_renderer.set_model(model);
        if (other_renderer) other_renderer->set_model(model);
    }

    void draw_covers(const Frame& frame) const {
        const auto to_clip = [&](const glm::vec2& at_px) {
            return (at_px / glm::vec2(frame.size_px) - 0.5F) * glm::vec2(2, -2);
        };
        cover_program.use();
        for (const Cover& cover : frame.covers) {
            cover_program.set("corners", glm::vec4(to_clip(cover.min_px), to_clip(cover.max_px)));
            cover_program.set("paint", cover.color);
            square.draw();
        }
    }

    void clear(const Frame& frame) const {
        const glm::ivec2 origin_px = multisampled ? glm::ivec2(0) : frame.origin_px;
        glBindFramebuffer(GL_FRAMEBUFFER, multisampled ? multisampled->id() : frame.framebuffer);
        glViewport(origin_px.x, origin_px.y, frame.size_px.x, frame.size_px.y);
        glScissor(origin_px.x, origin_px.y, frame.size_px.x, frame.size_px.y);
        glEnable(GL_SCISSOR_TEST);
        glClearColor(0, 0, 0, 1);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        glDisable(GL_SCISSOR_TEST);
    }

    /// The second player's lander has a shadow map of its own.
    const LanderRenderer& rival_renderer() {
        if (!other_renderer) {
            other_renderer = std::make_unique<LanderRenderer>(level.shadow_size_px);
            other_renderer->set_model(model);
        }
        return *other_renderer;
    }

    void draw_rival_shadow(const Stage& stage, Stage rival, const std::vector<const GroundTile*>& tiles,
                           double spread_rad) {
        // In the light that the ground was drawn in, so that only the shadow differs.
        rival.glow_m = stage.glow_m;
        rival.glow = stage.glow;
        rival.sunlight = stage.sunlight;
        rival_renderer().bind_shadow_map();
        ground_renderer.darken(rival, tiles, spread_rad);
        lander_renderer.bind_shadow_map();
    }

    void draw_ghost(const Stage& stage, const Stage& ghost) const {
        // It fades as it nears the lander, which it would otherwise hide.
        const double apart = glm::distance(stage.lander_m, ghost.lander_m) / (model.radius_m * stage.magnification);
        const double opacity = 0.5 * smooth_step(0.1, 1.2, apart);
        if (opacity > 0.01) lander_renderer.draw_ghost(ghost, opacity);
    }

    void draw(const Stage& stage, const Frame& frame) {
        std::optional<Stage> rival;
        std::optional<Stage> ghost;
        if (const Scene* other = stage.scene.other.get()) {
            (other->livery == Livery::Ghost ? ghost : rival).emplace(*other, stage.view, model, *ground);
        }
        // New tiles are made on another core meanwhile. Nothing else may touch the ground until they are ready.
        const double spread_rad =
            level.texel_px * 2 * kTanHalfFieldOfView / std::min(stage.view.size_px.y, level.tallest_px);
        auto tiles = std::async(std::launch::async,
                                [&] { return ground->visible_tiles(stage.view, stage.lander_m, spread_rad); });

        glEnable(GL_DEPTH_TEST);
        glDepthFunc(GL_LEQUAL);
        lander_renderer.draw_shadow_map(stage);
        if (rival) rival_renderer().draw_shadow_map(*rival);
        lander_renderer.bind_shadow_map();
        clear(frame);
        glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
        const auto set_solid = [](bool solid) {
            (solid ? glDisable : glEnable)(GL_BLEND);
            glDepthMask(solid ? GL_TRUE : GL_FALSE);
        };
        set_solid(false);
        glDisable(GL_DEPTH_TEST);
        sky.draw(stage);
        glEnable(GL_DEPTH_TEST);

        set_solid(true);
        draw_covers(frame);
        glEnable(GL_CULL_FACE);
        const std::vector<const GroundTile*> visible = tiles.get();
        ground_renderer.draw(stage, visible, spread_rad);
        if (rival) draw_rival_shadow(stage, *rival, visible, spread_rad);
        glDisable(GL_CULL_FACE);
        // The paint is drawn nearer than it is, so it must go before the feet that stand on it.
        set_solid(false);
        ground_renderer.draw_pads(stage);
        set_solid(true);
        lander_renderer.draw(stage);
        if (rival) {
            rival_renderer().bind_shadow_map();
            rival_renderer().draw(*rival);
        }

        set_solid(false);
        stroke_renderer.draw(stage, pad_light_strokes(stage));
        stroke_renderer.draw(stage, effect_strokes(stage));
        lander_renderer.draw_plume(stage);
        if (rival) {
            stroke_renderer.draw(*rival, effect_strokes(*rival));
            lander_renderer.draw_plume(*rival);
        }
        if (ghost) draw_ghost(stage, *ghost);
        set_solid(true);
    }

    QualityLevel level;
    std::shared_ptr<const Terrain> terrain;
    std::unique_ptr<Ground> ground;
    LanderModel model;
    Sky sky;
    GroundRenderer ground_renderer;
    LanderRenderer lander_renderer;
    std::unique_ptr<LanderRenderer> other_renderer;
    StrokeRenderer stroke_renderer;
    gl::Program cover_program{"cover"};
    gl::Mesh square = gl::unit_square();
    std::optional<gl::Target> multisampled;
    std::optional<gl::Target> resolved;
};

Renderer::Renderer(std::optional<Quality> quality)
    : parts_(std::make_unique<Parts>(
          quality.value_or(gl::is_software_renderer() ? Quality::Low : Quality::High) == Quality::Low ? kLow : kHigh)) {
}

Renderer::~Renderer() = default;

Viewpoint Renderer::draw(const Scene& scene, Camera& camera, double elapsed_s, const Frame& frame) {
    const glm::ivec2& size_px = frame.size_px;
    Parts& parts = *parts_;
    parts.prepare(*scene.scenario);
    const Viewpoint view = camera.update(scene, *parts.ground, size_px, elapsed_s);
    const Stage stage(scene, view, parts.model, *parts.ground);
    if (parts.level.samples > 0 && (!parts.multisampled || parts.multisampled->size_px() != size_px)) {
        parts.multisampled.emplace(size_px, parts.level.samples);
        parts.resolved.emplace(size_px, 0);
    }

    parts.draw(stage, frame);

    if (parts.multisampled && parts.resolved) {
        // In two steps, because a resolve needs the same format on both sides, and the window's is not ours to choose.
        for (const GLuint next : {parts.resolved->id(), frame.framebuffer}) {
            const glm::ivec2 at_px = next == frame.framebuffer ? frame.origin_px : glm::ivec2(0);
            glBindFramebuffer(GL_DRAW_FRAMEBUFFER, next);
            glBlitFramebuffer(0, 0, size_px.x, size_px.y, at_px.x, at_px.y, at_px.x + size_px.x, at_px.y + size_px.y,
                              GL_COLOR_BUFFER_BIT, GL_NEAREST);
            glBindFramebuffer(GL_FRAMEBUFFER, next);
        }
    }
    return view;
}

}  // namespace lander

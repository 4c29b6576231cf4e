#include "render/renderer.hpp"

#include <future>

#include "lander/sim/target.hpp"
#include "render/effects/effects.hpp"
#include "render/effects/map_signs.hpp"
#include "render/effects/sky.hpp"
#include "render/ground/ground.hpp"
#include "render/ground/ground_pace.hpp"
#include "render/ground/ground_renderer.hpp"
#include "render/land/scenery.hpp"
#include "render/ships/lander_renderer.hpp"
#include "render/view/daylight.hpp"

namespace lander {

struct QualityLevel {
    int samples;
    int tile_cells;
    int shadow_size_px;
    double texel_px;
    double tallest_px;  ///< A taller picture gets no finer ground, which bounds the memory.
};

namespace {

constexpr QualityLevel kLow{0, 8, 320, 2.4, 720};
constexpr QualityLevel kHigh{4, 32, 1536, 1.9, 900};

void set_solid(bool solid) {
    (solid ? glDisable : glEnable)(GL_BLEND);
    glDepthMask(solid ? GL_TRUE : GL_FALSE);
}

/// From orbit, one range of depths cannot serve both the lander and the horizon, so the ground gets its own, with a
/// near plane beyond the lander. On the map, that also puts the lander in front of the globe.
std::optional<Viewpoint> far_view_of(const Stage& stage) {
    Viewpoint view = stage.view;
    if (!view.curvature.is_round()) return std::nullopt;
    view.near_m = 0.3 * (view.curvature.unbent(view.eye_m).y - stage.ground.ceiling_m());
    if (view.near_m > 100 * stage.view.near_m) return view;
    view.near_m = stage.view.near_m;
    return view.map_share > 0.6 ? std::optional(view) : std::nullopt;
}

/// Takes out the strokes that lie wholly beyond a view's near plane.
std::vector<Stroke> take_far_strokes(std::vector<Stroke>& strokes, const Viewpoint& view) {
    const auto far = std::stable_partition(strokes.begin(), strokes.end(), [&](const Stroke& stroke) {
        return std::min(glm::dot(stroke.from_m - view.eye_m, view.forward),
                        glm::dot(stroke.to_m - view.eye_m, view.forward)) < view.near_m;
    });
    std::vector<Stroke> taken(far, strokes.end());
    strokes.erase(far, strokes.end());
    return taken;
}

}  // namespace

struct Renderer::Parts {
    explicit Parts(const QualityLevel& chosen) : level(chosen), lander_renderer(chosen.shadow_size_px) {}

    /// Builds the ground and the model, unless the scenario is the one they were built for.
    void prepare(const Scenario& scenario) {
        const Curvature wanted_sky = sky_frame(scenario);
        if (scenario.terrain == terrain && scenario.scenery == scenery && wanted_sky == ground->landform().sky()) {
            return;
        }
        scenery = scenario.scenery;
        pace = {};
        terrain = scenario.terrain;
        ground_renderer.forget_tiles();
        ground.reset();
        ground = std::make_unique<Ground>(scenario, level.tile_cells);
        model = make_flown_model(scenario);
        lander_renderer.set_model(model);
        if (other_renderer) other_renderer->set_model(model);
        target_renderer.reset();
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

    void prepare_target(const Scenario& scenario) {
        if (target_renderer) return;
        target_model = make_command_module(scenario.vehicle);
        target_renderer = std::make_unique<LanderRenderer>(level.shadow_size_px);
        target_renderer->set_model(target_model);
    }

    void draw_rival_shadow(const Stage& stage, Stage rival, const std::vector<const GroundTile*>& tiles,
                           const GroundDetail& detail) {
        // In the light that the ground was drawn in, so that only the shadow differs.
        rival.glow_m = stage.glow_m;
        rival.glow = stage.glow;
        rival.sunlight = stage.sunlight;
        rival_renderer().bind_shadow_map();
        ground_renderer.darken(rival, tiles, detail);
        lander_renderer.bind_shadow_map();
    }

    void draw_ghost(const Stage& stage, const Stage& ghost) const {
        // It fades as it nears the lander, which it would otherwise hide.
        const double apart = glm::distance(stage.lander_m, ghost.lander_m) / (model.radius_m * stage.magnification);
        const double opacity = 0.5 * smooth_step(0.1, 1.2, apart);
        if (opacity > 0.01) lander_renderer.draw_ghost(ghost, opacity);
    }

    /// The other ships in a scene.
    struct Company {
        std::optional<Stage> rival;
        std::optional<Stage> ghost;
        std::optional<Scene> target_scene;
        std::optional<Stage> target;
    };

    void gather(Company& company, const Stage& stage) {
        const auto is_hidden = [&](const glm::dvec3& place_m) {
            return stage.view.is_behind_globe(stage.view.curvature.bent(place_m));
        };
        if (const Scene* other = stage.scene.other.get(); other != nullptr && !is_hidden(other->lander_m())) {
            (other->livery == Livery::Ghost ? company.ghost : company.rival)
                .emplace(*other, stage.view, model, *ground);
        }
        if (!has_target(*stage.scene.scenario) || is_hidden(stage.scene.target_m())) return;
        prepare_target(*stage.scene.scenario);
        Stage& target = company.target.emplace(company.target_scene.emplace(target_scene(stage.scene)), stage.view,
                                               target_model, *ground);
        target.magnification = target_magnification(stage);
        target.glow_m = stage.glow_m;
        target.glow = stage.glow;
    }

    void draw_ground(const Stage& stage, const Company& company, const std::vector<const GroundTile*>& tiles,
                     const GroundDetail& detail) {
        glEnable(GL_CULL_FACE);
        ground_renderer.draw(stage, tiles, detail);
        if (company.rival) draw_rival_shadow(stage, company.rival->seen_from(stage.view), tiles, detail);
        glDisable(GL_CULL_FACE);
        // The paint is drawn nearer than it is, so it must go before the feet that stand on it.
        set_solid(false);
        ground_renderer.draw_pads(stage);
    }

    void draw_ships(const Stage& stage, const Company& company) {
        set_solid(true);
        lander_renderer.draw(stage);
        if (company.rival) {
            rival_renderer().bind_shadow_map();
            rival_renderer().draw(*company.rival);
        }
        if (company.target) {
            target_renderer->bind_shadow_map();
            target_renderer->draw(*company.target);
        }
        set_solid(false);
    }

    void draw(const Stage& stage, const Frame& frame, double elapsed_s) {
        Company company;
        gather(company, stage);
        const std::optional<Viewpoint> far_view = far_view_of(stage);
        // New tiles are made on another core meanwhile. Nothing else may touch the ground until they are ready.
        const GroundDetail detail = pace.detail(
            stage.scene,
            level.texel_px * 2 * stage.view.tan_half_field / std::min(stage.view.size_px.y, level.tallest_px),
            elapsed_s);
        auto tiles =
            std::async(std::launch::async, [&] { return ground->visible_tiles(stage.view, stage.lander_m, detail); });

        glEnable(GL_DEPTH_TEST);
        glDepthFunc(GL_LEQUAL);
        lander_renderer.draw_shadow_map(stage);
        if (company.rival) rival_renderer().draw_shadow_map(*company.rival);
        if (company.target) target_renderer->draw_shadow_map(*company.target);
        lander_renderer.bind_shadow_map();
        clear(frame);
        glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
        set_solid(false);
        glDisable(GL_DEPTH_TEST);
        sky.draw(stage);
        glEnable(GL_DEPTH_TEST);
        set_solid(true);
        draw_covers(frame);

        std::vector<Stroke> strokes = pad_light_strokes(stage);
        const std::vector<Stroke> effects = effect_strokes(stage);
        strokes.insert(strokes.end(), effects.begin(), effects.end());
        if (far_view) {
            const Stage far_stage = stage.seen_from(*far_view);
            glDepthRange(0.5, 1);
            draw_ground(far_stage, company, tiles.get(), detail);
            stroke_renderer.draw(far_stage, take_far_strokes(strokes, *far_view));
            glDepthRange(0, 0.5);
        } else {
            draw_ground(stage, company, tiles.get(), detail);
        }
        stroke_renderer.draw(stage, map_sign_strokes(stage));
        draw_ships(stage, company);
        stroke_renderer.draw(stage, strokes);
        lander_renderer.draw_plume(stage);
        if (company.rival) {
            stroke_renderer.draw(*company.rival, effect_strokes(*company.rival));
            lander_renderer.draw_plume(*company.rival);
        }
        if (company.ghost) draw_ghost(stage, *company.ghost);
        glDepthRange(0, 1);
        set_solid(true);
    }

    QualityLevel level;
    std::shared_ptr<const Terrain> terrain;
    std::shared_ptr<const SceneryMap> scenery;
    std::unique_ptr<Ground> ground;
    GroundPace pace;
    LanderModel model;
    LanderModel target_model;
    Sky sky;
    GroundRenderer ground_renderer;
    LanderRenderer lander_renderer;
    std::unique_ptr<LanderRenderer> other_renderer;
    std::unique_ptr<LanderRenderer> target_renderer;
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

    parts.draw(stage, frame, elapsed_s);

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

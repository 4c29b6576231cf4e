#include "render/renderer.hpp"

#include "render/effects/flight_line.hpp"
#include "render/effects/map_signs.hpp"
#include "render/effects/pad_lights.hpp"
#include "render/effects/particles.hpp"
#include "render/effects/paths.hpp"
#include "render/effects/sky.hpp"
#include "render/frame_target.hpp"
#include "render/ground/ground.hpp"
#include "render/ground/ground_pace.hpp"
#include "render/ground/ground_renderer.hpp"
#include "render/ships/fleet.hpp"
#include "render/view/daylight.hpp"

namespace lander {

struct QualityLevel {
    int samples;     ///< For each pixel; 0 is no multisampling.
    int tile_cells;  ///< Squares along each side of a tile's mesh.
    int shadow_size_px;
    double texel_px;    ///< How many pixels a texel of the ground may cover.
    double tallest_px;  ///< A taller picture gets no finer ground, which bounds the memory.
};

namespace {

// Low is what a software renderer can draw 30 times a second. Triangles and multisampling cost it most.
constexpr QualityLevel kLowQuality{
    .samples = 0, .tile_cells = 8, .shadow_size_px = 320, .texel_px = 2.4, .tallest_px = 720};
constexpr QualityLevel kHighQuality{
    .samples = 4, .tile_cells = 32, .shadow_size_px = 1536, .texel_px = 1.9, .tallest_px = 900};

/// What is drawn next hides what is behind it.
void use_solid_paint() {
    glDisable(GL_BLEND);
    glDepthMask(GL_TRUE);
}

/// What is drawn next is blended over the picture, and hides nothing.
void use_clear_paint() {
    glEnable(GL_BLEND);
    glDepthMask(GL_FALSE);
}

/// From orbit, one range of depths cannot serve both the lander and the horizon, so the ground gets its own, with a
/// near plane beyond the lander. On the map, that also puts the lander in front of the globe.
std::optional<Viewpoint> far_view_of(const Stage& stage) {
    constexpr double kNearShareOfHeight = 0.3;  // leaves room for ground in the picture's corners, which is less deep
    constexpr double kLeastGain = 100;          // at twice the lander's distance, since the usual plane is at a 50th
    Viewpoint view = stage.view;
    if (!view.curvature.is_round()) return std::nullopt;
    const double near_m = kNearShareOfHeight * (view.curvature.unbent(view.eye_m).y - stage.ground.ceiling_m());
    if (near_m > kLeastGain * view.near_m) {
        view.near_m = near_m;
        return view;
    }
    return view.shows_map() ? std::optional(view) : std::nullopt;
}

/// Takes out the strokes that lie wholly beyond a view's near plane.
Strokes take_far_strokes(Strokes& strokes, const Viewpoint& view) {
    const auto far = std::stable_partition(strokes.begin(), strokes.end(), [&](const Stroke& stroke) {
        return std::min(glm::dot(stroke.from_m - view.eye_m, view.forward),
                        glm::dot(stroke.to_m - view.eye_m, view.forward)) < view.near_m;
    });
    Strokes taken(far, strokes.end());
    strokes.erase(far, strokes.end());
    return taken;
}

/// All the strokes that belong to one lander.
void add_lander_strokes(Strokes& strokes, const Stage& stage) {
    if (!stage.view.is_inside) {
        add_trail(strokes, stage);
        add_paths(strokes, stage);
        add_plumb_line(strokes, stage);
    }
    add_particles(strokes, stage);
}

}  // namespace

struct Renderer::Parts {
    explicit Parts(const QualityLevel& chosen)
        : level(chosen), fleet(chosen.shadow_size_px), frame_target(chosen.samples) {}

    /// Builds the ground and the models again when the scenario's terrain, scenery or sky is another one.
    void prepare(const Scenario& scenario) {
        if (scenario.terrain == terrain && scenario.scenery == scenery &&
            sky_frame(scenario) == ground->landform().sky()) {
            return;
        }
        terrain = scenario.terrain;
        scenery = scenario.scenery;
        pace = {};
        ground_renderer.forget_tiles();
        ground.reset();  // first, so that two are never held at once
        ground = std::make_unique<Ground>(scenario, level.tile_cells);
        fleet.forget_models();
    }

    void draw_sky(const Stage& stage) const {
        use_clear_paint();
        glDisable(GL_DEPTH_TEST);
        sky.draw(stage);
        glEnable(GL_DEPTH_TEST);
    }

    /// Its shadow map must be bound.
    void draw_other_shadow(const Stage& stage, Stage rival, const GroundInView& in_view) {
        // In the light that the ground was drawn in, so that only the shadow differs.
        rival.glow_m = stage.glow_m;
        rival.glow = stage.glow;
        rival.sunlight = stage.sunlight;
        rival.blast = stage.blast;
        ground_renderer.darken(rival, in_view);
        fleet.bind_lander_shadow_map();
    }

    /// Leaves the paint clear.
    void draw_ground(const Stage& stage, const OtherShips& others, const GroundInView& in_view) {
        use_solid_paint();
        glEnable(GL_CULL_FACE);
        ground_renderer.draw(stage, in_view);
        if (others.rival) {
            fleet.bind_rival_shadow_map();
            draw_other_shadow(stage, others.rival->seen_from(stage.view), in_view);
        }
        if (others.descent_stage) {
            fleet.bind_descent_shadow_map();
            draw_other_shadow(stage, others.descent_stage->seen_from(stage.view), in_view);
        }
        glDisable(GL_CULL_FACE);
        // A pad's markings are drawn nearer than they are, so they must go before the feet that stand on them.
        use_clear_paint();
        ground_renderer.draw_pads(stage);
        stroke_renderer.draw(stage, flight_line_strokes(stage));
    }

    /// `strokes` go over the solid ships, and under the plumes.
    void draw_ships(const Stage& stage, const OtherShips& others, const Strokes& strokes) {
        use_solid_paint();
        fleet.draw_solid_ships(stage, others);
        use_clear_paint();
        stroke_renderer.draw(stage, strokes);
        if (!stage.view.is_inside) fleet.draw_plume(stage);
        if (others.rival) {
            Strokes rivals_strokes;
            add_lander_strokes(rivals_strokes, *others.rival);
            stroke_renderer.draw(*others.rival, rivals_strokes);
            fleet.draw_plume(*others.rival);
        }
        if (others.ghost) fleet.draw_ghost(stage, *others.ghost);
    }

    void draw(const Stage& stage, const Frame& frame, double elapsed_s) {
        const OtherShips others = fleet.other_ships(stage);
        const std::optional<Viewpoint> far_view = far_view_of(stage);
        const double texel_rad =
            level.texel_px * 2 * stage.view.tan_half_field / std::min(stage.view.size_px.y, level.tallest_px);
        const GroundDetail detail = pace.detail(stage.scene, texel_rad, elapsed_s);

        glEnable(GL_DEPTH_TEST);
        glDepthFunc(GL_LEQUAL);
        glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);  // colours are premultiplied
        fleet.draw_shadow_maps(stage, others);
        frame_target.begin(frame);
        draw_sky(stage);
        use_solid_paint();
        frame_target.draw_covers(frame);
        glFlush();  // so that a software renderer gets on with that meanwhile
        GroundInView in_view = ground->in_view(stage.view, stage.lander_m, detail);
        if (!pace.may_show(in_view)) in_view.tiles.clear();

        Strokes strokes;
        add_pad_lights(strokes, stage);
        add_lander_strokes(strokes, stage);
        if (far_view) {
            const Stage far_stage = stage.seen_from(*far_view);
            gl::set_depth_range(0.5, 1);
            draw_ground(far_stage, others, in_view);
            stroke_renderer.draw(far_stage, take_far_strokes(strokes, *far_view));
            gl::set_depth_range(0, 0.5);
        } else {
            draw_ground(stage, others, in_view);
        }
        stroke_renderer.draw(stage, map_sign_strokes(stage));
        draw_ships(stage, others, strokes);
        gl::set_depth_range(0, 1);
        use_solid_paint();
        frame_target.finish(frame);
    }

    QualityLevel level;
    std::shared_ptr<const Terrain> terrain;  ///< What `ground` was built for, as is the next.
    std::shared_ptr<const SceneryMap> scenery;
    std::unique_ptr<Ground> ground;
    GroundPace pace;
    Sky sky;
    GroundRenderer ground_renderer;
    Fleet fleet;
    StrokeRenderer stroke_renderer;
    FrameTarget frame_target;
};

Renderer::Renderer(Quality quality)
    : parts_(std::make_unique<Parts>(quality == Quality::Low ? kLowQuality : kHighQuality)) {}

Renderer::~Renderer() = default;

Viewpoint Renderer::draw(const Scene& scene, Camera& camera, double elapsed_s, const Frame& frame) {
    Parts& parts = *parts_;
    parts.prepare(*scene.scenario);
    parts.fleet.fit_models(scene);
    const Viewpoint view = camera.update(scene, *parts.ground, frame.size_px, elapsed_s);
    parts.draw(Stage(scene, view, parts.fleet.lander_model(), *parts.ground), frame, elapsed_s);
    return view;
}

}  // namespace lander

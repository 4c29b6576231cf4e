#include "render/ships/fleet.hpp"

#include "lander/sim/target.hpp"
#include "render/math.hpp"

namespace lander {
namespace {

bool is_hidden_by_globe(const Viewpoint& view, const glm::dvec3& place_m) {
    return view.is_behind_globe(view.curvature.bent(place_m));
}

}  // namespace

void Fleet::fit_models(const Scene& scene) {
    const std::pair shape(scene.scenario->ascent.is_flying, scene.state.gear.stroke_m);
    if (modelled_ == shape) return;
    lander_model_ = make_flown_model(*scene.scenario, shape.second);
    if (modelled_ && modelled_->first == shape.first) {
        lander_.set_shape(lander_model_);
    } else {
        lander_.set_model(lander_model_);
        rival_.reset();
        target_.reset();
        descent_stage_.reset();
    }
    modelled_ = shape;
}

std::unique_ptr<ShipRenderer> Fleet::renderer_for(const ShipModel& model) const {
    auto renderer = std::make_unique<ShipRenderer>(shadow_size_px_);
    renderer->set_model(model);
    return renderer;
}

OtherShips Fleet::other_ships(const Stage& stage) {
    const Scene& scene = stage.scene;
    OtherShips others;
    if (scene.other && !is_hidden_by_globe(stage.view, scene.other->lander_m())) {
        std::optional<Stage>& other = scene.other->livery == Livery::Ghost ? others.ghost : others.rival;
        other.emplace(*scene.other, stage.view, lander_model_, stage.ground);
    }
    if (others.rival && !rival_) rival_ = renderer_for(make_flown_model(*scene.scenario));
    if (const Scene* left = scene.descent_stage.get()) {
        if (!descent_stage_) {
            descent_model_ = make_descent_stage(left->scenario->vehicle, left->state.gear.stroke_m);
            descent_stage_ = renderer_for(descent_model_);
        }
        Stage& shown = others.descent_stage.emplace(*left, stage.view, descent_model_, stage.ground);
        shown.magnification = 1;
        shown.glow_m = stage.glow_m;
        shown.glow = stage.glow;
    }

    if (!has_target(*scene.scenario) || is_hidden_by_globe(stage.view, scene.target_m())) return others;
    if (!target_) {
        target_model_ = make_command_module(scene.scenario->vehicle);
        target_ = renderer_for(target_model_);
    }
    others.target_scene = std::make_unique<const Scene>(target_scene(scene));
    Stage& target = others.target.emplace(*others.target_scene, stage.view, target_model_, stage.ground);
    target.magnification = 1;  // so that its size tells its range
    // The lander's plume lights it.
    target.glow_m = stage.glow_m;
    target.glow = stage.glow;
    return others;
}

void Fleet::draw_shadow_maps(const Stage& stage, const OtherShips& others) {
    lander_.draw_shadow_map(stage);
    if (others.rival) rival_->draw_shadow_map(*others.rival);
    if (others.target) target_->draw_shadow_map(*others.target);
    if (others.descent_stage) descent_stage_->draw_shadow_map(*others.descent_stage);
    lander_.bind_shadow_map();
}

void Fleet::draw_solid_ships(const Stage& stage, const OtherShips& others) const {
    if (!stage.view.is_inside) lander_.draw(stage);
    if (others.descent_stage) {
        descent_stage_->bind_shadow_map();
        descent_stage_->draw(*others.descent_stage);
    }
    if (others.rival) {
        rival_->bind_shadow_map();
        rival_->draw(*others.rival);
    }
    if (others.target) {
        target_->bind_shadow_map();
        target_->draw(*others.target);
    }
}

void Fleet::draw_ghost(const Stage& stage, const Stage& ghost) const {
    constexpr double kFullOpacity = 0.5;
    constexpr double kFaintestOpacity = 0.01;  // that is worth drawing
    // It fades as it nears the lander, which it would otherwise hide.
    const double apart_radii = glm::distance(stage.lander_m, ghost.lander_m) / stage.drawn_radius_m();
    const double opacity = kFullOpacity * smooth_step(0.1, 1.2, apart_radii);
    if (opacity > kFaintestOpacity) lander_.draw_ghost(ghost, opacity);
}

}  // namespace lander

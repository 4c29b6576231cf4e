#include "render/ships/fleet.hpp"

#include "lander/sim/target.hpp"
#include "render/math.hpp"

namespace lander {
namespace {

bool is_hidden_by_globe(const Viewpoint& view, const glm::dvec3& place_m) {
    return view.is_behind_globe(view.curvature.bent(place_m));
}

}  // namespace

void Fleet::build_models(const Scenario& scenario) {
    lander_model_ = make_flown_model(scenario);
    lander_.set_model(lander_model_);
    if (rival_) rival_->set_model(lander_model_);
    target_.reset();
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
    if (others.rival && !rival_) rival_ = renderer_for(lander_model_);

    if (!has_target(*scene.scenario) || is_hidden_by_globe(stage.view, scene.target_m())) return others;
    if (!target_) {
        target_model_ = make_command_module(scene.scenario->vehicle);
        target_ = renderer_for(target_model_);
    }
    others.target_scene = std::make_unique<const Scene>(target_scene(scene));
    Stage& target = others.target.emplace(*others.target_scene, stage.view, target_model_, stage.ground);
    target.magnification = target_magnification(stage);
    // The lander's plume lights it.
    target.glow_m = stage.glow_m;
    target.glow = stage.glow;
    return others;
}

void Fleet::draw_shadow_maps(const Stage& stage, const OtherShips& others) const {
    lander_.draw_shadow_map(stage);
    if (others.rival) rival_->draw_shadow_map(*others.rival);
    if (others.target) target_->draw_shadow_map(*others.target);
    lander_.bind_shadow_map();
}

void Fleet::draw_solid_ships(const Stage& stage, const OtherShips& others) const {
    lander_.draw(stage);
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

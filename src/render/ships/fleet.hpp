// All the ships of a scene: the lander, and any rival, ghost or rendezvous target.
#pragma once

#include <memory>
#include <optional>

#include "render/ships/ship_renderer.hpp"

namespace lander {

/// The ships that one frame shows besides the lander.
struct OtherShips {
    std::optional<Stage> rival;  ///< The second player's.
    std::optional<Stage> ghost;
    std::unique_ptr<const Scene> target_scene;  ///< What `target` refers to.
    std::optional<Stage> target;
    std::optional<Stage> descent_stage;
};

/// Each solid ship has a renderer, and so a shadow map, of its own. A ghost borrows the lander's.
class Fleet {
public:
    explicit Fleet(int shadow_size_px) : shadow_size_px_(shadow_size_px), lander_(shadow_size_px) {}

    void forget_models() { modelled_.reset(); }
    /// Builds the lander again if it has staged, or its legs have been crushed.
    void fit_models(const Scene& scene);
    const ShipModel& lander_model() const { return lander_model_; }

    /// Those that the globe does not hide. Makes their renderers when they first appear.
    OtherShips other_ships(const Stage& stage);

    /// Changes the framebuffer and viewport, and leaves the lander's shadow map bound.
    void draw_shadow_maps(const Stage& stage, const OtherShips& others);
    void bind_lander_shadow_map() const { lander_.bind_shadow_map(); }
    /// Only when the frame has a rival; or a descent stage.
    void bind_rival_shadow_map() const { rival_->bind_shadow_map(); }
    void bind_descent_shadow_map() const { descent_stage_->bind_shadow_map(); }

    /// The lander's shadow map must be bound.
    void draw_solid_ships(const Stage& stage, const OtherShips& others) const;
    /// This and the next need blending on.
    void draw_plume(const Stage& stage) const { lander_.draw_plume(stage); }
    void draw_ghost(const Stage& stage, const Stage& ghost) const;

private:
    std::unique_ptr<ShipRenderer> renderer_for(const ShipModel& model) const;

    int shadow_size_px_;
    ShipModel lander_model_;
    std::optional<std::pair<bool, glm::dvec2>> modelled_;  ///< Whether it is an ascent stage, and its strokes.
    ShipModel target_model_;
    ShipModel descent_model_;
    ShipRenderer lander_;
    std::unique_ptr<ShipRenderer> rival_;
    std::unique_ptr<ShipRenderer> target_;
    std::unique_ptr<ShipRenderer> descent_stage_;
};

}  // namespace lander

// What every part of the renderer needs to know for one frame, worked out once.
#pragma once

#include <glm/mat3x3.hpp>

#include <cmath>

#include "render/effects/blast.hpp"
#include "render/scene.hpp"
#include "render/ships/ship_model.hpp"
#include "render/view/viewpoint.hpp"

namespace lander {

class Ground;

namespace gl {
class Program;
}

/// The texture unit on which the shaders look for a ship's shadow map. Unit 0 is for the ground's tiles.
inline constexpr int kShadowMapUnit = 1;
inline constexpr int kCrowdingUnit = 2;

/// One ship's scene, as seen from one viewpoint.
struct Stage {
    Stage(const Scene& shown, const Viewpoint& seen, const ShipModel& shape, Ground& moon);

    const Scene& scene;
    Viewpoint view;
    const ShipModel& model;
    Ground& ground;

    glm::dvec3 lander_m;  ///< In the view's straight axes, as are all places and directions here.
    glm::dmat3 lander_axes;
    /// A distant lander is drawn larger than life, so that its attitude shows. Near the ground this is 1.
    double magnification;
    double sunlight;      ///< On the lander, 0 to 1.
    double earthshine;    ///< 1 when the Earth has taken over from the Sun, and casts the lander's shadow.
    glm::dvec3 sun;       ///< Towards it.
    glm::dvec3 light;     ///< Towards the Sun, or at night the Earth.
    double engine_power;  ///< Thrust over full thrust: up to 1.5 with the afterburner.
    glm::dvec3 glow_m;    ///< Where the plume, or the flash of a crash, shines from.
    glm::vec3 glow;       ///< Its colour, times square metres.
    std::optional<Blast> blast;

    double drawn_radius_m() const { return model.radius_m * magnification; }
    bool casts_shadow() const { return sunlight + earthshine > 0; }
    /// Where a point of the model is drawn.
    glm::dvec3 to_world(const glm::vec3& body_m) const {
        return lander_m + lander_axes * (glm::dvec3(body_m) * magnification);
    }
    /// A copy for a viewpoint that differs only in its near plane.
    Stage seen_from(const Viewpoint& other) const {
        Stage moved = *this;
        moved.view = other;
        return moved;
    }
    /// The flight's time, running on after contact.
    double clock_s() const { return scene.state.time_s + scene.since_contact_s; }
    /// The same, kept small enough for a float.
    double shader_clock_s() const { return std::fmod(clock_s(), 100.0); }

    /// Puts the program in use, with the uniforms of common.glsl.
    void use(const gl::Program& program) const;
};

/// How many times life size the lander is drawn.
double lander_magnification(const Scene& scene, const Viewpoint& view);

/// The rendezvous target, as a scene of its own. It keeps its nose towards the lander.
Scene target_scene(const Scene& scene);

}  // namespace lander

// Draws the ground's tiles, and the pads painted on them.
#pragma once

#include <map>

#include "render/gl.hpp"
#include "render/ground/ground.hpp"
#include "render/stage.hpp"

namespace lander {

class GroundRenderer {
public:
    GroundRenderer();

    /// The lander's shadow map must be bound.
    void draw(const Stage& stage, const GroundInView& in_view);
    /// After `draw`: darkens the ground where a second lander's shadow or crater falls. Its shadow map must be bound.
    void darken(const Stage& stage, const GroundInView& in_view);
    void draw_pads(const Stage& stage) const;
    /// For when the ground is replaced.
    void forget_tiles() { uploaded_.clear(); }

private:
    /// Those that the lander can shade or scar, or else the rest.
    void draw_tiles(const Stage& stage, const GroundInView& in_view, bool near_lander);

    struct Uploaded {
        explicit Uploaded(const GroundTile& tile);

        gl::Mesh mesh{3, 1, 4, 1};
        gl::Object texture;
    };

    // A software renderer pays for every branch of a shader, taken or not, so each kind of tile has its own.
    gl::Program plain_program_{"ground/ground", {"ground/ground", "ground/ground_plain"}};
    gl::Program shadowed_program_{"ground/ground", {"ground/ground", "ground/ground_shadowed"}};
    gl::Program scarred_program_{"ground/ground", {"ground/ground", "ground/ground_scarred"}};
    gl::Program pad_program_{"ground/pad"};
    gl::Mesh square_ = gl::unit_square();
    gl::Mesh bendable_square_;  ///< For a pad on a small globe.
    std::map<TileKey, Uploaded> uploaded_;
};

}  // namespace lander

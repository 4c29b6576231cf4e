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

    /// `detail` is the one that chose the tiles. The lander's shadow map must be bound to texture unit 1.
    void draw(const Stage& stage, const std::vector<const GroundTile*>& tiles, const GroundDetail& detail);
    /// After `draw`: darkens the ground where a second lander's shadow or crater falls. Its shadow map must be bound.
    void darken(const Stage& stage, const std::vector<const GroundTile*>& tiles, const GroundDetail& detail);
    void draw_pads(const Stage& stage) const;
    /// For when the ground is replaced.
    void forget_tiles() { uploaded_.clear(); }

private:
    void draw_tiles(const Stage& stage, const std::vector<const GroundTile*>& tiles, const GroundDetail& detail,
                    bool near_lander);

    struct Uploaded {
        explicit Uploaded(const GroundTile& tile);

        gl::Mesh mesh{3, 1, 4, 1};
        gl::Object texture;
    };

    // A software renderer pays for every branch of a shader, taken or not, so each kind of tile has its own.
    gl::Program plain_program_{"ground", {"ground", "ground_plain"}};
    gl::Program shadowed_program_{"ground", {"ground", "ground_shadowed"}};
    gl::Program scarred_program_{"ground", {"ground", "ground_scarred"}};
    gl::Program pad_program_{"pad"};
    gl::Mesh square_ = gl::unit_square();
    gl::Mesh bendable_square_{2};
    std::map<TileKey, Uploaded> uploaded_;
};

}  // namespace lander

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
    /// What the lander does to a tile.
    enum class Mark { DustAndShadow, Dust, Crater, Shadow, None };
    static Mark mark_on(const GroundTile& tile, const Stage& stage);
    void draw_tiles(const Stage& stage, const GroundInView& in_view, std::initializer_list<Mark> marks);
    void draw_parts(const Stage& stage, const GroundInView& in_view, Mark mark, bool is_rock);

    struct Uploaded {
        explicit Uploaded(const GroundTile& tile);
        void cut_as(const TileInView& shown);

        gl::Mesh mesh{3, 1, 4, 2};
        gl::Object texture;
        QuarterCut cut;
        std::size_t regolith_indices = 0;
        std::size_t rock_indices = 0;  ///< They come last.
    };
    const Uploaded& uploaded(const TileInView& shown);

    // A software renderer pays for every branch of a shader, taken or not, so each kind of tile has its own.
    std::vector<gl::Program> programs_;  ///< For each mark: regolith, and then rock.
    gl::Program pad_program_{"ground/pad", {"ground/dust", "ground/pad"}};
    gl::Mesh square_ = gl::unit_square();
    gl::Mesh bendable_square_;  ///< For a pad on a small globe.
    std::map<TileKey, Uploaded> uploaded_;
    std::uint64_t unflushed_tiles_ = 0;
};

}  // namespace lander

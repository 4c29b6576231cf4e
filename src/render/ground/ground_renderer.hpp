// Draws the ground's tiles, and the pads painted on them.
#pragma once

#include <map>

#include "render/gl.hpp"
#include "render/ground/ground.hpp"
#include "render/ground/ground_marks.hpp"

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
    static constexpr std::size_t kPrograms = 2 * kMarks;  ///< For each mark: regolith, and then rock.

    struct Uploaded {
        explicit Uploaded(const GroundTile& tile);
        /// Gives the mesh the triangles that are to be drawn, in order of program.
        void cut_as(const TileInView& shown, const TileMarks& marked);

        gl::Mesh mesh{3, 1, 4, 2};
        gl::Object texture;
        QuarterCut cut;
        TileMarks marks{};
        std::array<std::size_t, kPrograms + 1> first_indices{};
    };
    using Tiles = std::vector<std::pair<const GroundTile*, const Uploaded*>>;

    void draw_marks(const Stage& stage, const GroundInView& in_view, std::initializer_list<Mark> marks);
    void draw_with(std::size_t program_number, const Stage& stage, const Tiles& tiles, const GroundDetail& detail);

    std::vector<gl::Program> programs_;
    gl::Program pad_program_{"ground/pad", {"ground/dust", "ground/pad"}};
    gl::Mesh square_ = gl::unit_square();
    gl::Mesh bendable_square_;  ///< For a pad on a small globe.
    std::map<TileKey, Uploaded> uploaded_;
    std::uint64_t unflushed_tiles_ = 0;
};

}  // namespace lander

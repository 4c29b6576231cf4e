// What the nearer ground of a flat world hides. It is kept as the steepest sight line that meets ground, on each of
// many bearings from the eye. No OpenGL.
#pragma once

#include <vector>

#include "render/ground/ground_tile.hpp"
#include "render/view/curvature.hpp"

namespace lander {

class Skyline {
public:
    Skyline(const glm::dvec3& eye_m, const glm::dvec3& lander_m);

    /// Adds a piece that is drawn. They must come nearest first.
    void raise(const GroundPiece& piece);
    /// For a box that lies beyond every piece so far.
    bool hides(const Box3& box) const;

private:
    struct Sighting {
        float bearing;  ///< In rays.
        float slope;
    };
    Sighting sighting_of(const glm::dvec3& place_m) const;
    void raise_between(Sighting from, Sighting to);

    glm::dvec3 eye_m_;
    glm::dvec3 lander_m_;  ///< The world curves away from it.
    std::vector<float> slopes_;
    std::vector<Sighting> last_row_;  ///< Kept to save making it for each piece.
};

}  // namespace lander

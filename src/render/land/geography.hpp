// What makes a globe a map: its dark seas, and the young craters whose bright rays cross them. A world of the Moon's
// size gets the real ones, and any other gets its own from the seed.
#pragma once

#include <glm/vec3.hpp>

#include <cstdint>
#include <vector>

#include "lander/sim/math.hpp"
#include "render/view/curvature.hpp"

namespace lander {

class Geography {
public:
    /// `sky` has the world's radius, and the x of the landing site.
    Geography(const Curvature& sky, std::uint64_t seed);

    /// Towards a place of the scene, in axes that are fixed to the globe.
    static glm::dvec3 direction_of(const SinCos& longitude, const SinCos& latitude) {
        return {latitude.cos * longitude.cos, latitude.cos * longitude.sin, latitude.sin};
    }
    glm::dvec3 direction_at(double x_m, double z_m) const;

    struct Feature {
        glm::dvec2 place_m;  ///< Its x and z.
        glm::dvec3 direction;
        double radius_rad;
        double reach_rad;  ///< Of its rays, or of all that its shore may wander over.
    };
    const std::vector<Feature>& rayed_craters() const { return craters_; }

    /// Only the features that reach within this angle of a direction, which is quicker to ask.
    Geography near(const glm::dvec3& direction, double within_rad) const;

    /// 1 on a sea, and 0 in the highlands.
    double sea_share(const glm::dvec3& direction) const;
    /// 0 where there are no rays, and about 1 beside a crater that threw them.
    double ray_share(const glm::dvec3& direction) const;

private:
    Feature feature_at(double x_m, double z_m, double radius_rad, double reach_rad) const;
    void add_sea(double x_m, double z_m, double radius_rad);
    void copy_the_moon(double site_x_m);
    void make_up();

    double radius_m_;
    std::uint64_t seed_;
    std::vector<Feature> seas_;
    std::vector<Feature> craters_;
};

}  // namespace lander

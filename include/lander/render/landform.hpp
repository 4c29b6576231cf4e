// The terrain's outline, carried out into three dimensions. On the flight line it is exact; further out it blurs and
// wanders, so that it becomes hills and not an extrusion.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "lander/sim/scenario.hpp"

namespace lander {

/// How far a pad reaches to each side of the flight line: enough for the front and back legs.
inline double pad_half_depth_m(const Vehicle& vehicle) {
    return 0.9 * vehicle.foot_span_m;
}

class Landform {
public:
    explicit Landform(const Scenario& scenario);

    // The work that depends on x alone, or on z alone, is done once for a whole column or row of samples.
    struct Column {
        double x_m = 0;
        double exact_m = 0;
        double lane_m = 0;   ///< Out to this |z| the ground has the exact height.
        double grading = 0;  ///< 1 on a pad, and 0 away from one.
        glm::dvec3 wander{0};
    };
    struct Row {
        double z_m = 0;
        glm::dvec3 wander_m{0};
    };
    Column column(double x_m) const;
    Row row(double z_m) const;

    double height_m(const Column& column, const Row& row) const;

    const Terrain& terrain() const { return *terrain_; }
    std::uint64_t seed() const { return seed_; }
    double mean_m() const { return mean_m_; }
    double pad_lane_m() const { return pad_lane_m_; }

private:
    double blurred_m(double x_m, double blur_m) const;

    std::shared_ptr<const Terrain> terrain_;
    std::uint64_t seed_;
    double pad_lane_m_;
    double spacing_m_ = 0;
    double mean_m_ = 0;
    double relief_m_ = 0;
    std::vector<std::vector<float>> blurs_;  ///< Heights over the mean; each is 1.41 times as blurred as the last.
};

}  // namespace lander

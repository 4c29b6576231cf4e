// A repeating outline at any degree of blur. It costs the same for an outline of a kilometre and for one that goes
// round the Moon, since only the stretches that are asked for are worked out.
//
// Level n has 2^n knots to a lap. A knot is the outline's mean over the two spacings round it, which is the difference
// of two running areas. A quadratic B-spline joins the knots, and a blur between two levels blends them.
#pragma once

#include <glm/vec2.hpp>

#include <cstdint>
#include <vector>

namespace lander {

class LineBlur {
public:
    /// Points in order of x, from 0 to the width itself.
    explicit LineBlur(std::vector<glm::dvec2> points_m);

    double mean_m() const { return mean_m_; }
    double height_m(double x_m, double blur_m) const;

private:
    double area_to_m2(double x_m) const;
    double knot_m(int level, std::int64_t number) const;
    double spline_m(int level, double laps) const;

    std::vector<glm::dvec2> points_m_;  ///< Over the mean.
    std::vector<double> areas_m2_;      ///< Up to each point.
    double width_m_;
    double mean_m_ = 0;
    int finest_level_;
    std::uint64_t serial_;  ///< Tells its knots from those of another outline.
};

}  // namespace lander

// How far over the floor a plan must keep, and where along it that is hardest.
#pragma once

#include <cstddef>

#include "lander/pilots/planner/transcription.hpp"

namespace lander::planner {

/// The weights of the cubic through two knots' positions and velocities, at a share `s` of the leg between them. It is
/// much cheaper than flying part of the leg, and is exact for a coast over a flat world.
struct Hermite {
    Hermite(double s, double duration_s)
        : to(s * s * (3 - 2 * s)), from_rate(s * square(1 - s) * duration_s), to_rate(s * s * (s - 1) * duration_s) {}

    glm::dvec2 between(const PathPoint& a, const PathPoint& b) const {
        return a.position_m + (b.position_m - a.position_m) * to + a.velocity_mps * from_rate +
               b.velocity_mps * to_rate;
    }

    double to;
    double from_rate;
    double to_rate;
};

/// The height that the lander's centre must keep over the floor at one moment.
struct Headroom {
    double height_m = 0;
    double m_per_rad = 0;  ///< Its derivative by the lander's angle.
};

/// The headroom of an upright lander this long before touchdown, were it not limited to the clearance.
double taper_height_m(const Problem& problem, double to_go_s);

class Clearance {
public:
    /// The problem and the path must outlive this. `far_m` is a slack so great that no step will use it up.
    Clearance(const Problem& problem, const Trajectory& path, double far_m);

    /// `elapsed_s` is from the path's start.
    Headroom headroom(double elapsed_s, double angle_rad) const;

    /// Of the half leg that begins at `from_share`, in a leg that begins `leg_start_s` after the path. If that is far
    /// over all of the floor, the slack is `far_m`.
    LowPoint low_point(std::size_t leg, double leg_start_s, double from_share) const;

private:
    class HalfLeg;

    const Problem& problem_;
    const Trajectory& path_;
    double far_m_;
    double total_s_;
    double climb_mps2_;
    double start_deficit_m_;  ///< How far under its clearance the lander starts.
};

}  // namespace lander::planner

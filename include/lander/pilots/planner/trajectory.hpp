// A planned flight: legs of constant throttle and constant torque.
#pragma once

#include <glm/vec2.hpp>

#include <vector>

#include "lander/pilots/planner/motion.hpp"

namespace lander::planner {

/// x and the angle are not wrapped. The rate is that of the angle, so on a round world it is not inertial.
struct PathPoint {
    glm::dvec2 position_m{0};
    glm::dvec2 velocity_mps{0};
    double mass_kg = 0;
    double angle_rad = 0;
    double rate_radps = 0;
    double throttle = 0;  ///< What the engine gives, which with a lag is not yet its command.
};

struct Leg {
    double duration_s = 0;
    double throttle = 0;
    /// Where the angle's tangents at the leg's two ends meet: a control point of a quadratic B-spline. The first is
    /// given by the start, and the last is upright.
    double control_rad = 0;
    bool starts_arc = false;  ///< An arc is a run of legs that the search stretches together.
    bool is_tail = false;     ///< It follows the last burn, while a lagging engine dies down for the touchdown.
    bool is_upright = false;  ///< It is part of a vertical descent.
};

struct Turning {
    double angle_rad = 0;
    double rate_radps = 0;
    double acceleration_radps2 = 0;
};

struct Burn {
    double start_s = 0;
    double end_s = 0;
};

struct Trajectory {
    Dynamics dynamics;
    double start_s = 0;  ///< Flight time, as are all times here.
    std::vector<Leg> legs;
    std::vector<PathPoint> knots;  ///< At the start of each leg, and at the end.
    bool is_bang_bang = false;     ///< Each arc is one burn or one coast. Otherwise each leg has its own throttle.
    double idle_throttle = 0;
    double boost = 0;  ///< Its throttles are raised by this share, out of the thrust margin, if it needs that to land.

    double duration_s() const;
    double end_s() const { return start_s + duration_s(); }
    /// The same as the end, if it has no tail.
    double tail_start_s() const;
    /// After the end, it goes on at the last velocity.
    PathPoint point_at(double time_s) const;
    Turning turning_at(double time_s) const;
    /// The mean over a stretch of time. After the end, the throttle is taken to be `otherwise`.
    double mean_throttle(double from_s, double to_s, double otherwise) const;
    bool is_burn(const Leg& leg) const;
    std::vector<Burn> burns() const;

    /// The point that lies `share` of the way through a leg.
    PathPoint point_in(std::size_t leg, double share) const;
};

/// The same flight made bang-bang: each hump of the throttle becomes one burn at `full_throttle`, and a leg begins at
/// each ignition and cutoff. Burns that are nearer than `shortest_coast`, a share of the flight, are joined. It has no
/// knots until it is optimised.
Trajectory sharpened(const Trajectory& smooth, double full_throttle, double shortest_coast);

/// What is left of it at a later time, again without knots. Its longest legs are halved if few are left, so that a
/// search still has something to vary.
Trajectory remainder_of(const Trajectory& trajectory, double time_s);

/// Makes the legs of about the last `tail_s` seconds its tail, unless it has one.
void mark_tail(Trajectory& guess, double tail_s);

}  // namespace lander::planner

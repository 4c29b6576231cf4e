// All that the renderer is told about one moment of a flight.
#pragma once

#include <span>
#include <vector>

#include "lander/sim/state.hpp"

namespace lander {

enum class Quality { Low, High };

struct TrailPoint {
    double time_s = 0;
    glm::dvec2 position_m{0};  ///< In the scene, so x is not wrapped.
    double speed_mps = 0;
};

/// How far panels reach into the picture, in picture heights. The camera works round them.
struct Covered {
    double top = 0;
    double bottom = 0;
    double left = 0;
};

struct Scene {
    const Scenario* scenario = nullptr;
    State state;
    std::optional<int> target_pad;
    std::span<const TrailPoint> trail;
    Covered covered;
    bool crashed = false;
    double since_contact_s = 0;  ///< Debris and dust fly on after the flight has ended.
    double cutoff_thrust_n = 0;  ///< Just before contact.

    glm::dvec3 lander_m() const;
    /// The middle of the copy of a pad that is nearest to the lander, or on an endless pad, the point below it.
    glm::dvec3 pad_m(int pad) const;
    /// True when the lander is coming down on this pad faster than it could land, or stop.
    bool is_approach_too_fast(int pad) const;
};

glm::dvec2 scene_position_m(const Scenario& scenario, const State& state);

/// A state for drawing, `share` of the way from one tick to the next.
State blend(const State& from, const State& to, double share);

/// The path flown. It thins as it grows, so that it is never long to draw.
class Trail {
public:
    void add(const Scenario& scenario, const State& state);
    std::span<const TrailPoint> points() const { return points_; }

private:
    std::vector<TrailPoint> points_;
    double interval_s_ = 0.2;
};

}  // namespace lander

// Where a lander is bound, in one form for a pad, a target and an orbit.
#pragma once

#include "lander/sim/ending.hpp"

namespace lander::learning {

/// What is left to do. All of it is zero at a perfect arrival.
struct Gap {
    glm::dvec2 to_go_m{0};       ///< To the middle of the pad, from the feet; to the target; or up to the orbit.
    glm::dvec2 velocity_mps{0};  ///< The lander's, less the one that it should arrive with.
};

class Course {
public:
    /// The pad is the scenario's, or else the one nearest to where the lander could stop.
    Course(const Scenario& scenario, const State& seen);

    std::optional<int> pad() const { return pad_; }
    /// How far the lander's centre may be from the pad's. It is infinite where any ground will do.
    double room_m() const { return room_m_; }

    /// A lander with two stages is bound for its pad first, whatever comes after.
    static Outcome leg_of(const Scenario& scenario, const State& state);
    Gap gap(const Scenario& scenario, const State& state, Outcome leg) const;

private:
    std::optional<int> pad_;
    glm::dvec2 site_m_{0};
    double room_m_;
};

}  // namespace lander::learning

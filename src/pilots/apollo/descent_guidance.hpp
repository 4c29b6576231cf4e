// Luminary 099's guidance for the powered descent: P63 brakes, P64 approaches, and P65 comes straight down.
#pragma once

#include <optional>

#include "lander/sim/state.hpp"

namespace lander {

/// Straight axes that are fixed at the site: x forward, and y up.
class SiteFrame {
public:
    /// The site is `range_m` ahead over the ground, towards +x if `side` is 1 and -x if it is -1.
    SiteFrame(const Scenario& model, const State& state, double range_m, double side);

    struct Point {
        glm::dvec2 position_m{0};  ///< Of the feet.
        glm::dvec2 velocity_mps{0};
    };
    Point point_of(const State& state) const;
    glm::dvec2 gravity_mps2(const glm::dvec2& position_m) const;
    /// The lander's angle that points its thrust this way.
    double angle_rad(const State& state, const glm::dvec2& way) const;
    double height_over_terrain_m(const glm::dvec2& position_m) const;

    double range_m(const State& state) const { return side_ * (site_downrange_m_ - state.downrange_m); }
    double side() const { return side_; }
    double site_x_m() const { return site_x_m_; }

private:
    /// Up, at the lander.
    glm::dvec2 up_at(const State& state) const;

    World world_;
    std::shared_ptr<const Terrain> terrain_;
    double center_height_m_;
    double side_;
    double site_downrange_m_;
    double site_x_m_;
    double site_y_m_;
};

enum class DescentProgram { Braking, Approach, Vertical };

struct EngineDemand {
    glm::dvec2 way{0, 1};  ///< In the site's axes.
    double throttle = 0;
};

/// The law itself, which a flight and its trials share.
class DescentGuidance {
public:
    explicit DescentGuidance(DescentProgram program);

    /// `full_mps2` is what the engine gives at full throttle, and `elapsed_s` the time since the last call.
    EngineDemand demand(const SiteFrame& frame, const SiteFrame::Point& point, double full_mps2, double elapsed_s);

    DescentProgram program() const { return program_; }
    /// Until the program's target, which is never flown to. P65 has none.
    double time_to_go_s() const { return -target_time_s_; }
    bool is_at_full_thrust() const { return is_at_full_thrust_; }

private:
    DescentProgram program_;
    double target_time_s_;
    bool is_at_full_thrust_;
};

struct DescentTrial {
    bool lands = false;
    /// From the last time that the engine leaves full thrust until high gate. Guidance can correct errors only then.
    double throttled_s = 0;
};

/// Flies a point mass to the site, after `trim_s` at the least thrust.
DescentTrial try_descent(const Scenario& model, const State& state, const SiteFrame& frame, DescentGuidance guidance,
                         double trim_s);

}  // namespace lander

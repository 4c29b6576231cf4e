// What happens after first touch: struts crush, feet grip or slide, and the lander bounces, skids, tips or settles.
// legs.cpp has the method.
#pragma once

#include <vector>

#include "lander/sim/state.hpp"

namespace lander {

/// The strut on one side, which stands for two of a real lander's four. It crushes along body Y, softly at first.
struct Strut {
    explicit Strut(const Scenario& scenario);

    double stroke_m;
    double crush_n;
    double soft_stroke_m;
    double soft_crush_n;
    /// It springs back from this much, and so takes a gentle touch with no stroke.
    double elastic_m;

    double force_n(double crushed_m) const { return crushed_m < soft_stroke_m ? soft_crush_n : crush_n; }
};

/// The tilt at which a lander with whole struts is balanced over one foot.
double tipping_angle_rad(const Vehicle& vehicle);

/// The plane holds no sideways fall, so a lander that touches with half that angle of pitch is taken to go over.
bool topples_out_of_plane(const Vehicle& vehicle, const State& state);

bool has_bottomed(const Scenario& scenario, const State& state);

/// Moves a lander that has touched down, and its clock. It stops early, and sets `contact`, if the lander comes to
/// rest, uses up a strut or touches with its hull.
void settle(const Scenario& scenario, State& state, double duration_s);

/// The motion that would follow the end of a flight on the ground, for drawing: a state for each `period_s`, until it
/// lies still. One that `has_landed` is given level ground and a firm grip, so that it stays on its feet.
std::vector<State> aftermath_of(const Scenario& scenario, State state, bool has_landed, double period_s);

}  // namespace lander

// All that the renderer is told about one moment of a flight.
//
// The scene's x is not wrapped: it is the start's x plus the distance flown, so that nothing jumps at the seam.
#pragma once

#include <glm/vec4.hpp>

#include <memory>
#include <optional>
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

/// A line in the flight plane, such as a predicted path or a planned burn.
struct ScenePath {
    std::vector<glm::dvec2> points_m;  ///< As scene_position_m gives them.
    glm::vec4 color{1};                ///< With its opacity.
    double width = 2;                  ///< To each side, in 720ths of the picture's height.
    bool dashed = false;               ///< Every other segment is left out.
};

/// A ghost is a stored flight: it is seen through, and leaves no mark.
enum class Livery { Gold, Blue, Ghost };

struct Scene {
    const Scenario* scenario = nullptr;
    State state;
    std::optional<int> target_pad;
    /// Where a plan for the target pad ends, which may be on a copy of it that is not the nearest.
    std::optional<double> planned_x_m;
    std::span<const TrailPoint> trail;
    Covered covered;
    bool crashed = false;        ///< So hard that it is in pieces.
    double since_contact_s = 0;  ///< Debris and dust fly on after the flight has ended.
    double cutoff_thrust_n = 0;  ///< Just before contact.
    std::vector<ScenePath> paths;
    std::optional<int> taken_pad;  ///< Another lander stands on it.
    Livery livery = Livery::Gold;
    std::shared_ptr<const Scene> other;  ///< A second lander of the same kind. See set_other.
    bool frames_other = false;           ///< The orbit camera keeps both in the picture.
    double lap_shift_m = 0;              ///< Whole widths of the world, added to every x.
    bool has_flying_aids = false;        ///< The flight line is marked on the ground, with a plumb line down to it.
    std::shared_ptr<const Scene> descent_stage;  ///< Once it has been left behind.

    /// Shows the descent stage of the `whole` lander, which parted from this one in that state.
    void leave_behind(const Scenario& whole, State parting);
    /// Shows the copy of another lander that is nearest to this one.
    void set_other(Scene scene);
    /// True after a crash into the ground, and false after one into another ship high above it.
    bool has_crater() const;
    /// True well above a round world, where whatever comes loose falls along with the lander.
    bool is_in_space() const;

    glm::dvec3 lander_m() const;
    /// The copy of the rendezvous target that is nearest to the lander. Only for a scenario that has one.
    glm::dvec3 target_m() const;
    /// The middle of the copy of a pad that is nearest to the lander, or on an endless pad, the point below it.
    glm::dvec3 pad_m(int pad) const;
    /// True when the lander is coming down on this pad faster than it could land, or stop.
    bool is_approach_too_fast(int pad) const;
};

glm::dvec2 scene_position_m(const Scenario& scenario, const State& state);

/// Whether the scene's two landers need a picture each. `were_apart` is the last frame's answer.
bool are_far_apart(const Scene& scene, bool were_apart);

/// A state for drawing, `share` of the way from one tick to the next.
State blend(const State& from, const State& to, double share);

/// The path flown. It thins as it grows, so that it is never long to draw.
class Trail {
public:
    void add(const Scenario& scenario, const State& state);
    std::span<const TrailPoint> points() const { return points_; }

private:
    std::vector<TrailPoint> points_;
    double interval_s_ = 0.2;  ///< Between points. It doubles each time that the trail is thinned.
};

}  // namespace lander

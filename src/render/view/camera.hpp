// The orbit, overhead, chase and map cameras. All hang from the lander, so it is always in the picture. No OpenGL.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "render/scene.hpp"
#include "render/view/viewpoint.hpp"

namespace lander {

class Ground;

/// The map is for round worlds. On a flat one it is left out of the cycle, and gives way to the orbit camera.
enum class CameraMode { Orbit, Overhead, Chase, Map };

inline constexpr std::array<std::string_view, 4> kCameraNames{"orbit", "overhead", "chase", "map"};

class Camera {
public:
    explicit Camera(CameraMode mode = CameraMode::Orbit) : mode_(mode) {}

    CameraMode mode() const { return mode_; }
    /// Moves there smoothly.
    void set_mode(CameraMode mode);
    void next_mode();
    /// Swings the camera round the lander: x to the right, y upwards.
    void drag(const glm::dvec2& turn_rad);
    /// Positive steps go closer.
    void zoom(double steps);
    /// The next update jumps to its place, as for a new flight.
    void cut() { rig_.reset(); }

    /// Never under the ground, and with no ground between it and the lander.
    Viewpoint update(const Scene& scene, Ground& ground, const glm::dvec2& size_px, double elapsed_s);

    /// Half the height of the picture, at the lander's distance.
    double view_radius_m() const;

private:
    /// In terms that blend well from one camera to another.
    struct Rig {
        glm::dvec2 focus{0};  ///< From the lander, in view radii.
        double log_radius = 0;
        double azimuth_rad = 0;  ///< 0 is side-on, from +Z.
        double elevation_rad = 0;
        glm::dvec2 shift{0};  ///< How far right and up the picture everything is moved, in view radii.
        double roll_rad = 0;  ///< Of the whole rig, about Z.
        double map_share = 0;

        Rig toward(const Rig& goal, double share) const;
        Viewpoint viewpoint(const glm::dvec3& lander_m, double lift_rad) const;
    };

    Rig goal(const Scene& scene);
    Rig map_goal(const Scene& scene, double aspect, double follow);
    static double least_lift_rad(const Rig& rig, const Scene& scene, Ground& ground, double margin);

    CameraMode mode_;
    std::optional<Rig> rig_;
    Rig departed_;  ///< Where the last switch began.
    double switch_progress_ = 1;
    glm::dvec2 drag_rad_{0};
    double log_zoom_ = 0;
    double map_log_zoom_ = 0;  ///< Eased, as the next is; the rest of the map's framing needs no easing.
    Covered map_covered_;
    bool has_map_ = false;
    double chase_side_ = 1;
    double lift_rad_ = 0;
};

}  // namespace lander

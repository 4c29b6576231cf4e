// Keeps the ground from coming between a camera and the lander. No OpenGL.
#pragma once

#include "render/scene.hpp"
#include "render/view/camera_rig.hpp"

namespace lander {

class Ground;

/// How much higher the camera must swing for its line to the lander's legs to clear the ground. The clearance is
/// `margin` metres for each metre along that line.
double least_lift_rad(const CameraRig& rig, const Scene& scene, Ground& ground, double margin);

/// The same for its line to the target pad, as the lander nears that; 0 while it is far off.
double lift_to_see_pad_rad(const CameraRig& rig, const Scene& scene, Ground& ground);

/// Moves the eye up if it is in the ground. Even a camera that looks straight down may be off to one side, in a cliff.
void raise_out_of_ground(Viewpoint& view, const Scene& scene, Ground& ground);

}  // namespace lander

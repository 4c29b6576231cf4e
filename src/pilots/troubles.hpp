// The words of every built-in pilot's troubles. A pilot may add to them, and trouble_code finds them inside the whole.
#pragma once

namespace lander::troubles {

inline constexpr const char* kLittleFuel = "too little fuel";
inline constexpr const char* kEmptyTank = "the tank is empty";
inline constexpr const char* kRunsDry = "the tank will run dry just above the pad";
inline constexpr const char* kWeakEngine = "the engine cannot lift the lander's weight";
inline constexpr const char* kStrongIdle = "gravity is too weak to bring it down, even with the engine at its least";
inline constexpr const char* kThrustersOff = "the thrusters are off";
inline constexpr const char* kTumbling = "it was still tumbling when it reached the ground";
inline constexpr const char* kBadGains = "the attitude gains do not hold it steady";
inline constexpr const char* kFallingFast = "falling too fast to stop above the ground";
inline constexpr const char* kNearTerrain = "too near the terrain to steer clear of it";
inline constexpr const char* kNoWay = "found no way to ";
inline constexpr const char* kNoPad = "the terrain has no pad";
inline constexpr const char* kNarrowPad = " the lander's feet";
inline constexpr const char* kOrbitalSpeed = "it takes the ground to be flat, and is not made for orbital speeds";
inline constexpr const char* kNoPadBelow = "no pad below; simplex can fly to one";
inline constexpr const char* kHoldDoesNotSteer = ", and hold does not steer";
inline constexpr const char* kNoThrottleLands = "no constant throttle touches down within the limits";
inline constexpr const char* kFixedThrottle = "the flight has drifted from its prediction, and the throttle is fixed";
inline constexpr const char* kNoTarget = "there is no target to meet";
inline constexpr const char* kNoLaunch = "it is far from the target's orbit, and rendezvous does not fly a launch";
inline constexpr const char* kNoAscent = "only apollo flies an ascent to orbit";
inline constexpr const char* kCoarsePulse = "one tick of thrust is several times the docking speed";
inline constexpr const char* kNoTime = "too little time";
inline constexpr const char* kOtherLander = "the other lander was in the way";
inline constexpr const char* kAfterFault = "after a fault at ";
inline constexpr const char* kOverpowered = "the disturbing torque is more than the thrusters can hold";
inline constexpr const char* kLost = "its navigation was off by ";
inline constexpr const char* kStrayed = "it strayed from its intended path";

}  // namespace lander::troubles

// A pulse has a fixed size p, but may point any way. So one pulse reaches any velocity on a circle round the present
// one, and two reach any within 2·p: for a change Δ, the first is at the angle acos(|Δ| / 2p) from it, and leaves just
// p.
#include "pilots/guidance/coarse_pulses.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

#include "lander/sim/math.hpp"

namespace lander {
namespace {

// Shares of the docking speed. A pulse aims for the middle one, and may settle for the next two. A drift is let be
// between the outer two.
constexpr double kLeastKeptShare = 0.22;
constexpr double kLeastAimedShare = 0.35;
constexpr double kAimedShare = 0.62;
constexpr double kMostAimedShare = 0.82;
constexpr double kMostKeptShare = 0.92;

// A drift is let be if it passes within this share of the docking range, or while the target is this near its line.
constexpr double kMissShare = 0.75;
constexpr double kMiss_rad = 0.3;
constexpr double kNoseWeight = 0.5;
constexpr double kNearEnoughShare = 0.1;  // of the docking speed, for a pulse that cannot be quite right

}  // namespace

std::optional<glm::dvec2> next_coarse_change_mps(const RelativeMotion& target, double pulse_mps,
                                                 const glm::dvec2& nose) {
    const glm::dvec2 towards = target.position_m / target.range_m();
    const double closing_mps = target.closing_mps();
    const glm::dvec2 across_mps = target.velocity_mps + towards * closing_mps;
    const double across = glm::length(across_mps);
    const bool is_aimed =
        across < target.speed_mps() * std::max(kMiss_rad, kMissShare * kDockingRange_m / target.range_m());
    if (is_aimed && closing_mps > kLeastKeptShare * kDockingSpeed_mps &&
        target.speed_mps() < kMostKeptShare * kDockingSpeed_mps)
        return std::nullopt;

    // One pulse that takes out the speed across, and gives the rest to slowing or to speeding up.
    if (across < pulse_mps) {
        const double along_mps =
            std::copysign(std::sqrt(square(pulse_mps) - square(across)), kAimedShare * kDockingSpeed_mps - closing_mps);
        const double share = (closing_mps + along_mps) / kDockingSpeed_mps;
        if (share > kLeastAimedShare && share < kMostAimedShare) return across_mps + towards * along_mps;
    }
    const glm::dvec2 change_mps = target.velocity_mps + towards * (kAimedShare * kDockingSpeed_mps);
    const double size_mps = glm::length(change_mps);
    const glm::dvec2 along = change_mps / size_mps;
    if (std::abs(size_mps - pulse_mps) < kNearEnoughShare * kDockingSpeed_mps) return along * pulse_mps;
    // Too fast to dock, it may have no time to turn between two pulses. So it stops first, and overdoes that.
    if (closing_mps > kMostKeptShare * kDockingSpeed_mps && size_mps > pulse_mps)
        return along * (pulse_mps * std::ceil(size_mps / pulse_mps));
    if (size_mps > 2 * pulse_mps) return along * (pulse_mps * std::floor(size_mps / pulse_mps - 1));
    // The first of two is the one that points away from the target, so that the lander is safe while it turns. If there
    // is little in it, it is the nearer to the nose, or the choice would flicker.
    glm::dvec2 side(-along.y, along.x);
    if (glm::dot(side, towards - nose * kNoseWeight) > 0) side = -side;
    return change_mps / 2.0 + side * std::sqrt(square(pulse_mps) - square(size_mps / 2));
}

}  // namespace lander

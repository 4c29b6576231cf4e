// Chooses the picture's quality for a user who has not: high, until that proves too slow.
#pragma once

#include "render/scene.hpp"

namespace lander {

class QualityGovernor {
public:
    explicit QualityGovernor(Quality first) : quality_(first) {}

    Quality quality() const { return quality_; }

    /// Call for each frame that was drawn at `quality`. True for the one at which it steps down.
    bool note_frame(double drawing_s) {
        // A little under 30 a second, so that a display which runs at just that rate passes.
        constexpr double kSlowFrame_s = 1.0 / 29;
        // It goes by most of a stretch of frames, since loading and new terrain make a few slow on any machine.
        constexpr double kStretch_s = 3;
        constexpr int kFewestFrames = 8;
        if (quality_ == Quality::Low) return false;
        stretch_s_ += drawing_s;
        ++frames_;
        slow_frames_ += drawing_s > kSlowFrame_s ? 1 : 0;
        if (stretch_s_ < kStretch_s || frames_ < kFewestFrames) return false;
        *this = QualityGovernor(2 * slow_frames_ > frames_ ? Quality::Low : Quality::High);
        return quality_ == Quality::Low;
    }

private:
    Quality quality_;
    double stretch_s_ = 0;
    int frames_ = 0;
    int slow_frames_ = 0;
};

}  // namespace lander

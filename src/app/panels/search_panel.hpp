// The autopilot's latest simplex search: its objective against throttle, and the points that it tried.
#pragma once

#include "app/hud/canvas.hpp"
#include "app/input/hints.hpp"
#include "lander/analysis/chart.hpp"
#include "lander/pilots/pilot.hpp"

namespace lander {

class SearchPanel {
public:
    /// Call it every frame that the panel is on show. `latest` may be null; the last search seen then stays.
    void update(const std::shared_ptr<const ThrottleSearch>& latest);
    void draw(const Canvas& canvas, const Hints& hints) const;

private:
    void adopt(const std::shared_ptr<const ThrottleSearch>& search);
    std::size_t trials_shown() const;
    Chart chart() const;

    std::shared_ptr<const ThrottleSearch> search_;
    Interval throttles_;
    Line objective_;  ///< Each point is a trial flight, so they are added one to a frame.
    std::size_t frames_ = 0;
};

}  // namespace lander

// Finds room for labels over the scene, clear of the ships, the pads and each other.
#pragma once

#include <optional>
#include <vector>

#include "app/hud/canvas.hpp"

namespace lander {

class LabelPlacer {
public:
    /// Labels stay inside `clear`.
    explicit LabelPlacer(const Box& clear) : clear_(clear) {}

    void keep_clear(const Box& box) { taken_.push_back(box); }

    /// The middle of the nearest free place beside `anchor`, by choice in the direction `way`, which is along an axis.
    /// The place is then taken. None if there is no room nearby.
    std::optional<Point> place(const Point& anchor, const Point& size, const Point& way);

private:
    Box clear_;
    std::vector<Box> taken_;
};

}  // namespace lander
